//go:build unix

package files

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"hearth/backend/platform/database"
	"hearth/backend/platform/paths"
	"hearth/backend/tool"
	"hearth/backend/undo"
)

func TestUndoGivesTheTreeBack(t *testing.T) {
	home, scratch := t.TempDir(), paths.Real(t.TempDir())
	db, err := database.Open(t.Context(), home, undo.Schema())
	require.NoError(t, err)
	defer db.Close()
	defer func() { _ = exec.Command("chmod", "-R", "u+rwx", scratch).Run() }()

	path := rapid.SampledFrom([]string{"a", "b.md", "d", "d/a", "d/e", "d/e/c.md", "n/é x", "link", "link/a"})
	script := rapid.SampledFrom([]string{
		`echo "$2" > "$1"`, `printf '\000\377' >> "$1"`, `rm -rf "$1"`, `mv "$1" "$2"`, `cp -R "$1" "$2"`, `mkdir -p "$1"`, `ln -sfn "$2" "$1"`, `ln "$1" "$2"`,
		`rm -rf "$1"; mkdir -p "$1"/in`, `rm -rf "$1"; : > "$1"`, `chmod 555 "$1"`, `chmod 000 "$1"`, `chmod 750 "$1"`, `chmod -R 644 "$1"`, `touch "$1"; exit 1`,
	})
	rapid.Check(t, func(t *rapid.T) {
		workspace, err := os.MkdirTemp(scratch, "")
		require.NoError(t, err)
		d := &desk{TestingT: t, env: tool.Env{Workspace: workspace}, tools: Tools()}
		shell := func(script string, arguments ...string) error {
			command := exec.Command("sh", append([]string{"-c", script, "sh"}, arguments...)...)
			command.Dir = workspace
			return command.Run()
		}
		require.NoError(t, shell(`mkdir -p d/e; echo one > a; printf 'one\351\r\n' > b.md; echo one > d/e/c.md; chmod 755 a; ln -s d link`))
		store := undo.Open(db, filepath.Join(home, "undo"))
		var runs []string
		trees := []map[string]string{d.tree()}
		for i := range rapid.IntRange(1, 2).Draw(t, "runs") {
			origin := undo.Origin{Run: fmt.Sprint(workspace, i), Workspace: workspace}
			for range rapid.IntRange(1, 5).Draw(t, "steps") {
				first, second := path.Draw(t, "path"), path.Draw(t, "other")
				calls := map[string]args{
					"write_file": {"path": first, "content": second}, "edit_file": {"path": first, "old": "one", "new": "1\n2"}, "make_folder": {"path": first},
					"move_files": {"paths": first, "to": second}, "copy_files": {"paths": []string{first, "**/*.md"}, "to": second}, "delete_files": {"paths": first},
				}
				// Many steps fail, some of them half-way. That must be undone too.
				target, change := undo.Target{Workspace: true}, func() {}
				if name := rapid.SampledFrom(strings.Fields("sh sh sh sh write_file edit_file make_folder move_files copy_files delete_files")).Draw(t, "tool"); name == "sh" {
					command := script.Draw(t, "script")
					change = func() { _ = shell(command, first, second) }
				} else if action, err := d.try(name, calls[name]); err == nil {
					target, change = undo.Target{Paths: action.Writes}, func() { _, _ = action.Run(t.Context()) }
				}
				_, err := store.Record(t.Context(), origin, target, func() error { change(); return nil })
				require.NoError(t, err)
			}
			if _, err := store.Get(t.Context(), origin.Run); err == nil {
				runs, trees = append(runs, origin.Run), append(trees, d.tree())
			}
			require.Equal(t, trees[len(trees)-1], d.tree(), "a run with no list has changed nothing")
		}
		for i := len(runs) - 1; i >= 0; i-- {
			conflicts, err := store.Undo(t.Context(), runs[i], false)
			require.NoError(t, err)
			require.Empty(t, conflicts)
			require.Equal(t, trees[i], d.tree())
		}
		for i, run := range runs {
			conflicts, err := store.Redo(t.Context(), run, false)
			require.NoError(t, err)
			require.Empty(t, conflicts)
			require.Equal(t, trees[i+1], d.tree())
		}
	})
}
