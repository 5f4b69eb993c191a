package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hearth/backend/ability/files"
	"hearth/backend/platform/database"
	"hearth/backend/platform/paths"
	"hearth/backend/tool"
	"hearth/backend/undo"
)

// recordingTime takes all that undo adds to a command that changes nothing: the lock, and the scans before and after.
func recordingTime(ctx context.Context, r *rig) ([]figure, error) {
	home := filepath.Join(filepath.Dir(r.workspace), "recordings")
	if err := errors.Join(os.Mkdir(home, 0o700), r.makeProject(ctx)); err != nil {
		return nil, err
	}
	db, err := database.Open(ctx, home, undo.Schema())
	if err != nil {
		return nil, err
	}
	defer db.Close()
	store := undo.Open(db, home)
	result, err := race("Recording an unchanged workspace of 20,000 files, before and after a command", "`git status`", 2, func() error {
		changed, err := store.Record(ctx, undo.Origin{Run: "bench", Workspace: r.workspace}, undo.Target{Workspace: true}, func() error { return nil })
		if changed {
			return errors.Join(errors.New("the workspace was not recorded as unchanged"), err)
		}
		return err
	}, func() error {
		_, err := r.peer(ctx, "git", "status")
		return err
	})
	return []figure{result}, err
}

// searchTime also checks that both find the same lines.
func searchTime(ctx context.Context, r *rig) (figures []figure, err error) {
	if err := r.makeProject(ctx); err != nil {
		return nil, err
	}
	all := files.Tools()
	search := all[slices.IndexFunc(all, func(t *tool.Tool) bool { return t.Name == "search_files" })]
	for _, pattern := range []string{`quokkalib`, `(?i)deprecated`, `^func [A-Z]\w+\d\(`, `\b(TODO|FIXME|XXX)\b`, `\d{3}[-.]\d{4}`} {
		arguments, _ := json.Marshal(map[string]string{"pattern": pattern})
		var ours, theirs string
		what := fmt.Sprintf("Searching 20,000 files for `%s`", strings.ReplaceAll(pattern, "|", `\|`))
		result, err := race(what, "ripgrep", 3, func() error {
			action, err := search.Prepare(ctx, tool.Env{Workspace: paths.Real(r.workspace)}, string(arguments))
			if err != nil {
				return err
			}
			found, err := action.Run(ctx)
			ours = found.Text
			return err
		}, func() (err error) {
			theirs, err = r.peer(ctx, "rg", "--line-number", "--no-heading", "--path-separator=/", pattern, ".")
			return err
		})
		if err != nil {
			return nil, err
		}
		if !slices.Equal(places(ours), places(theirs)) {
			return nil, fmt.Errorf("for %s, Hearth found\n%s\nand ripgrep\n%s", pattern, ours, theirs)
		}
		figures = append(figures, result)
	}
	return figures, nil
}

// places gives the "path:line" of each hit, in order.
func places(hits string) (all []string) {
	for hit := range strings.Lines(hits) {
		path, rest, _ := strings.Cut(strings.TrimPrefix(hit, "./"), ":")
		line, _, _ := strings.Cut(rest, ":")
		all = append(all, path+":"+line)
	}
	slices.Sort(all)
	return all
}
