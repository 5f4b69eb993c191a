//go:build unix

package undo

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"hearth/backend/core"
)

func TestUndoAndRedoAfterARestart(t *testing.T) {
	for _, script := range []string{
		`rm -r sub empty link; mv a moved; touch made`, `rm -r sub; echo file > sub; rm a; mkdir -p a/b; ln -sf sub link`,
		`chmod 755 locked; rm -rf locked`, `chmod 755 locked; touch locked/new; chmod 555 locked`, `chmod 000 a sub/deep/c sub/deep sub`,
		`chmod 644 sub`, `rm -r sub; ln -s empty sub`, `mkfifo pipe; rm pipe; echo new > "$(printf 'caf\303\251\n')"`, `chmod 2750 empty; chmod 500 .`,
	} {
		d := newDesk(t, project)
		before := d.tree()
		require.True(t, d.command("r", script), script)
		after := d.tree()
		d.restart()
		d.reaches(before, d.Undo, "r")
		require.True(t, d.run("r").Undone)
		d.restart()
		d.reaches(after, d.Redo, "r")
		d.reaches(before, d.Undo, "r")
	}
}

func TestARunHasOneList(t *testing.T) {
	d := newDesk(t, project)
	require.False(t, d.command("idle", `cat a; touch a`))
	d.command("r", `mv sub/b b; echo ONE > a; echo y > .git/HEAD; touch .git/index brief`)
	d.record("r", Target{Paths: []string{d.path("new/folder/n"), d.path("brief"), d.path("link")}}, `mkdir -p new/folder; rm brief link`)
	runs, err := d.Runs(t.Context(), "talk")
	require.NoError(t, err)
	require.Len(t, runs, 1)
	require.Equal(t, []Change{
		{Path: d.path(".git"), Kind: Changed, Folder: true}, {Path: d.path("a"), Kind: Changed}, {Path: d.path("b"), Kind: Moved, From: d.path("sub/b")},
		{Path: d.path("link"), Kind: Removed}, {Path: d.path("new"), Kind: Added, Folder: true}, {Path: d.path("new/folder"), Kind: Added, Folder: true},
	}, runs[0].Changes)
	view, err := d.Diff(t.Context(), "r", d.path("a"))
	require.NoError(t, err)
	require.Equal(t, core.View{Kind: "diff", Text: "--- a/a\n+++ b/a\n@@ -1 +1 @@\n-one\n+ONE\n"}, view)
}

func TestNewestGoesBackRunByRun(t *testing.T) {
	d := newDesk(t, project)
	trees := []map[string]string{}
	for i := range 3 {
		trees = append(trees, d.tree())
		// The same size, and the same time of modification.
		d.command(fmt.Sprint(i), fmt.Sprintf(`echo on%d > a; touch -t 202001010000 a`, i))
	}
	for i := 2; i >= 0; i-- {
		run, err := d.Newest(t.Context(), d.work)
		require.NoError(t, err)
		d.reaches(trees[i], d.Undo, run.ID)
	}
	_, err := d.Newest(t.Context(), d.work)
	require.True(t, core.HasCode(err, core.CodeNotFound))
}

func TestTheUsersLaterWorkIsNeverLost(t *testing.T) {
	for later, want := range map[string]string{
		`echo mine > a`: "a", `mkdir made/own; echo mine > made/own/x`: "made/own", `rm a`: "a", `chmod 600 a`: "a",
		`mv sub/deep .git/deep; ln -s ../.git/deep sub/deep`: "sub/deep",
	} {
		d := newDesk(t, project)
		d.command("r", `echo run > a; mkdir made; touch made/m; rm sub/deep/c`)
		d.user(later)
		mine := d.tree()
		conflicts, err := d.Undo(t.Context(), "r", false)
		require.NoError(t, err)
		require.Equal(t, []string{d.path(want)}, conflicts, later)
		require.Equal(t, mine, d.tree())

		_, err = d.Undo(t.Context(), "r", true)
		require.NoError(t, err)
		d.user(`test "$(cat a sub/deep/c)" = "$(printf 'one\nthree')"; test ! -e made; test ! -e .git/deep/c`)
		d.reaches(mine, d.Redo, "r")
	}
}

func TestTheStatCacheMissesNothing(t *testing.T) {
	d := newDesk(t, project+`; touch -t 202001010000 a sub`)
	time.Sleep(2 * fineTick)
	d.command("idle", `true`)
	cache, err := loadTree(d.fileOf(d.work, workspaceTree))
	require.NoError(t, err)
	require.NotZero(t, find(cache[0].children, "a").stamp, "the cache must be in use for this to prove anything")
	before := d.tree()
	d.command("r", `echo eno > a; touch sub/new; touch -t 202001010000 a sub; sleep 0.2`)
	require.Equal(t, 2, d.run("r").Count)
	d.reaches(before, d.Undo, "r")
}
