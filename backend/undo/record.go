package undo

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/dustin/go-humanize"

	"hearth/backend/core"
	"hearth/backend/platform/database"
	"hearth/backend/platform/paths"
)

// The files that hold a recording's before-state. That of a whole workspace stays, as its stat cache.
const (
	workspaceTree = ".workspace"
	namedTree     = ".named"
)

const (
	caveatTooLarge    = "Some changes were too large to record, and cannot be undone."
	caveatUnkept      = "Files that were too large to keep or could not be read stay as they are."
	caveatInterrupted = "Hearth was interrupted, so this list may include changes that were made afterwards."
)

// roots gives the paths to record, in order and none below another. A path whose folder is missing is recorded from
// the first folder that would be made.
func (t Target) roots(workspace string) []string {
	all := map[string]bool{}
	named := t.Paths
	if t.Workspace {
		named = append(slices.Clip(named), workspace)
	}
	for _, path := range named {
		for parent := filepath.Dir(path); parent != path; path, parent = parent, filepath.Dir(parent) {
			if _, err := os.Lstat(parent); !errors.Is(err, fs.ErrNotExist) {
				break
			}
		}
		all[path] = true
	}
	var roots []string
	for path := range all {
		if !slices.ContainsFunc(ancestors(path), func(parent string) bool { return all[parent] }) {
			roots = append(roots, path)
		}
	}
	slices.Sort(roots)
	return roots
}

// ancestors lists the folders above path, the nearest first.
func ancestors(path string) (folders []string) {
	for parent := filepath.Dir(path); parent != path; path, parent = parent, filepath.Dir(parent) {
		folders = append(folders, parent)
	}
	return folders
}

// Obstacle says why a change to target could not be wholly undone, or gives "". It changes nothing.
func (s *Store) Obstacle(ctx context.Context, origin Origin, target Target) string {
	measure := s.newScan(ctx, target.Skip, nil)
	_, err := measure.trees(target.roots(paths.Real(origin.Workspace)), nil)
	switch leftOut := measure.leftOut.Load(); {
	case errors.Is(err, errTooLarge):
		subject := "what it changes"
		if target.Workspace {
			subject = "the workspace"
		}
		return fmt.Sprintf("This cannot be undone: %s is too large to record (over %s files or %s).",
			subject, humanize.Comma(s.Limits.Entries), humanize.IBytes(uint64(s.Limits.Bytes)))
	case err != nil:
		return "Hearth could not tell whether this can be undone. " + core.AsProblem(explain(err)).Message
	case leftOut != nil:
		return fmt.Sprintf("Changes to files that are over %s or cannot be read, such as %s, cannot be undone.",
			humanize.IBytes(uint64(s.Limits.FileBytes)), *leftOut)
	}
	return ""
}

// Record runs change, and adds what that did to target to the run's list, however it ended. changed says whether
// the list gained anything. If the state before cannot be stored, change does not run.
func (s *Store) Record(ctx context.Context, origin Origin, target Target, change func() error) (changed bool, err error) {
	origin.Workspace = paths.Real(origin.Workspace)
	release, err := s.takeTurn(ctx, origin.Workspace)
	if err != nil {
		return false, err
	}
	defer func() {
		release()
		// A failure here leaves the store over its cap until the next recording tries again.
		_ = s.trim(context.WithoutCancel(ctx), origin.Workspace)
	}()

	tree, known := namedTree, []entry(nil)
	if target.Workspace {
		tree = workspaceTree
		// Without its cache, every file is read again.
		known, _ = loadTree(s.fileOf(origin.Workspace, tree))
	}
	before, fresh, err := s.snapshot(ctx, target.roots(origin.Workspace), target.Skip, known, false)
	if errors.Is(err, errTooLarge) {
		run, err := s.begin(ctx, origin, target.Skip, "")
		if err == nil {
			err = s.merge(ctx, run, nil, caveatTooLarge)
		}
		if err != nil {
			return false, err
		}
		return true, change()
	}
	if err == nil && (fresh || tree == namedTree) {
		err = saveTree(s.fileOf(origin.Workspace, tree), before)
	}
	if err != nil {
		return false, err
	}
	run, err := s.begin(ctx, origin, target.Skip, tree)
	if err != nil {
		return false, err
	}
	changeErr := change()
	changed, err = s.complete(context.WithoutCancel(ctx), recording{run, origin.Workspace, tree, target.Skip}, before, "")
	if err != nil && changeErr == nil {
		problem := core.AsProblem(err)
		return true, core.Fail(problem.Code, "It was done, but Hearth has yet to list the changes for undo. %s", problem.Message).
			Try("%s", problem.Remedy).Because(err)
	}
	return changed || err != nil, changeErr
}

// snapshot reads roots into the store. fresh says whether the tree is other than known. After a change, what is
// past the limits is left out rather than refused, so that the rest can be undone.
func (s *Store) snapshot(ctx context.Context, roots, skip []string, known []entry, afterChange bool) (tree []entry, fresh bool, err error) {
	measure := s.newScan(ctx, skip, nil)
	tree, err = measure.trees(roots, known)
	if err == nil && !measure.unread.Load() {
		return tree, len(compare(nil, "", known, tree)) > 0 || len(known) != len(tree), nil
	}
	if err != nil && (!afterChange || !errors.Is(err, errTooLarge)) {
		return nil, false, err
	}
	contents := &batch{Store: s}
	keep := s.newScan(ctx, skip, contents)
	if afterChange {
		keep.limits.Entries, keep.limits.Bytes = 3*s.Limits.Entries, 2*s.Limits.Bytes
	}
	tree, err = keep.trees(roots, known)
	return tree, true, errors.Join(explain(err), contents.close(ctx))
}

func explain(err error) error {
	if failure, ok := errors.AsType[storeFailure](err); ok {
		return failure.error
	}
	return err
}

// recording is a change whose before-state is stored, and whose after-state is not.
type recording struct {
	run             int64
	workspace, tree string
	skip            []string
}

func (s *Store) complete(ctx context.Context, r recording, before []entry, caveat string) (changed bool, err error) {
	roots := make([]string, len(before))
	for i := range before {
		roots[i] = before[i].name
	}
	after, fresh, err := s.snapshot(ctx, roots, r.skip, before, true)
	if errors.Is(err, errTooLarge) {
		return true, s.merge(ctx, r.run, nil, caveatTooLarge)
	} else if err != nil {
		return false, err
	}
	var found []difference
	if fresh {
		found = compare(nil, "", before, after)
	}
	if len(found) == 0 {
		caveat = ""
	}
	if err := s.merge(ctx, r.run, found, caveat); err != nil {
		return false, err
	}
	if fresh && r.tree == workspaceTree {
		// The older cache stays true, only slower.
		_ = saveTree(s.fileOf(r.workspace, r.tree), after)
	}
	return len(found) > 0, nil
}

func (s *Store) recordings(ctx context.Context) ([]recording, error) {
	return database.All(ctx, s.db, func(r *recording) []any { return []any{&r.run, &r.workspace, &r.tree, database.JSON(&r.skip)} },
		`SELECT key, workspace, recording, skip FROM undo_runs WHERE recording != ''`)
}

// completeInterrupted needs the workspace's turn, since only then is an open recording nobody's.
func (s *Store) completeInterrupted(ctx context.Context, workspace string) error {
	open, err := s.recordings(ctx)
	for _, r := range open {
		if err != nil || r.workspace != workspace {
			continue
		}
		before, loadErr := loadTree(s.fileOf(workspace, r.tree))
		if loadErr != nil {
			err = s.merge(ctx, r.run, nil, "Hearth was interrupted and lost its list of the files, so some changes cannot be undone.")
		} else {
			_, err = s.complete(ctx, r, before, caveatInterrupted)
		}
	}
	return err
}
