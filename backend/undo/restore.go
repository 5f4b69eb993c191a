package undo

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"hearth/backend/core"
	"hearth/backend/platform/database"
	"hearth/backend/platform/rooted"
)

// tempName is always the same, so that the next attempt clears away what a crash left.
const tempName = ".hearth-undo.tmp"

// Undo puts back what a run changed. Conflicts are the paths that somebody has changed since: with any, and no
// overwrite, nothing changes. What overwrite replaces is kept, and a Redo brings it back.
func (s *Store) Undo(ctx context.Context, run string, overwrite bool) (conflicts []string, err error) {
	return s.restore(ctx, run, true, overwrite)
}

// Redo takes back an Undo, by the same rules.
func (s *Store) Redo(ctx context.Context, run string, overwrite bool) (conflicts []string, err error) {
	return s.restore(ctx, run, false, overwrite)
}

func (s *Store) restore(ctx context.Context, id string, undo, overwrite bool) ([]string, error) {
	run, err := s.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	release, err := s.takeTurn(ctx, run.Workspace)
	if err != nil {
		return nil, err
	}
	defer release()
	if run, err = s.get(ctx, id); err != nil {
		return nil, err
	}
	if err := run.canRestore(undo); err != nil {
		return nil, err
	}
	all, err := database.All(ctx, s.db, (*difference).columns, selectDifferences, run.key)
	if err != nil {
		return nil, err
	}
	contents := &batch{Store: s}
	look := s.newScan(ctx, run.skip, contents)
	look.limits.Entries, look.limits.Bytes = 1<<62, 1<<62
	p, err := makePlan(look, facing(all, undo), run.restoring)
	if err = errors.Join(explain(err), contents.close(ctx)); err != nil {
		return nil, err
	}
	if len(p.conflicts) > 0 && !overwrite {
		return p.conflicts, nil
	}
	steps := p.ordered()
	if err := s.prepare(ctx, run.key, steps, undo); err != nil {
		return nil, err
	}
	// Once begun it is finished, since half of it is worse than either end.
	ctx = context.WithoutCancel(ctx)
	if err := s.apply(ctx, steps); err != nil {
		problem := core.AsProblem(err)
		return nil, core.Fail(problem.Code, "Only some of the files were put back. %s", problem.Message).Try("%s", problem.Remedy).Because(err)
	}
	return nil, s.db.Write(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `UPDATE undo_runs SET restoring = 0, undone = ? WHERE key = ?`, undo, run.key); err != nil {
			return err
		}
		return summarise(ctx, tx, run.key)
	})
}

func (r Run) canRestore(undo bool) error {
	switch {
	case r.Count == 0:
		return core.Fail(core.CodeTooLarge, "Nothing of this run was recorded. %s", r.Caveat).Try("Restore the files from a backup, if you have one.")
	case r.restoring || r.Undone != undo:
		return r.usable()
	case undo:
		return core.Fail(core.CodeInvalid, "This run is undone already.").Try("Redo it to get its changes back.")
	}
	return core.Fail(core.CodeInvalid, "This run is not undone, so there is nothing to redo.")
}

// facing exchanges before and after, unless it is for an undo.
func facing(all []difference, undo bool) []difference {
	if !undo {
		for i, d := range all {
			all[i].before, all[i].after = d.after, d.before
		}
	}
	return all
}

// prepare checks that every content is at hand, and stores what the steps replace, with the modes of the folders
// that they must open.
func (s *Store) prepare(ctx context.Context, run int64, steps []*step, undo bool) error {
	var replaced []difference
	for _, step := range steps {
		if step.changes() && step.wanted.kind == file {
			if err := s.copyOut(ctx, io.Discard, step.wanted, step.path); err != nil {
				return err
			}
		}
		if (step.changes() || !step.listed && step.mustOpen()) && filepath.Base(step.path) != tempName {
			replaced = append(replaced, difference{step.path, step.wanted, step.expected})
		}
	}
	return s.db.Write(ctx, func(tx *sql.Tx) error {
		if err := putDifferences(ctx, tx, run, facing(replaced, undo), `before = excluded.before, after = excluded.after`); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `UPDATE undo_runs SET restoring = 1 WHERE key = ?`, run)
		return err
	})
}

func (s *step) mustOpen() bool {
	return s.now.kind == folder && (s.now.mode&0o500 != 0o500 || s.holdsChange && s.now.mode&0o200 == 0)
}

// apply opens locked folders, removes from the bottom up, makes from the top down, and gives folders their modes.
func (s *Store) apply(ctx context.Context, steps []*step) (err error) {
	for _, step := range steps {
		if step.mustOpen() {
			// Another's folder may be open to this user all the same. If not, the change in it says so.
			_ = setFolderMode(step.path, step.now.mode|0o700)
		}
	}
	defer func() {
		for _, step := range slices.Backward(steps) {
			if step.wanted.kind == folder && (step.changes() || step.mustOpen()) {
				if modeErr := setFolderMode(step.path, step.wanted.mode); err == nil {
					err = modeErr
				}
			}
		}
	}()
	for _, step := range slices.Backward(steps) {
		if step.now.kind != absent && step.now.kind != step.wanted.kind {
			if err := rooted.In(step.path, (*os.Root).Remove); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
	}
	written := 0
	for _, step := range steps {
		if !step.changes() || step.wanted.kind == absent || step.wanted.kind == step.now.kind && step.now.kind != file && step.now.kind != link {
			continue
		}
		written++
		if err := rooted.In(step.path, func(parent *os.Root, name string) error {
			return s.put(ctx, parent, name, step, written <= syncedSingly || !canFlushDisk)
		}); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) put(ctx context.Context, parent *os.Root, name string, step *step, sync bool) error {
	wanted := step.wanted
	if wanted.kind == folder {
		return parent.Mkdir(name, 0o700)
	}
	_ = parent.Remove(tempName)
	if wanted.kind == link {
		if err := parent.Symlink(wanted.target, tempName); err != nil {
			return err
		}
		return parent.Rename(tempName, name)
	}
	return rooted.Replace(parent, name, tempName, 0o600, func(to *os.File) error {
		err := errors.Join(s.copyOut(ctx, to, wanted, step.path), to.Chmod(wanted.mode))
		if sync {
			err = errors.Join(err, to.Sync())
		}
		return errors.Join(err, parent.Chtimes(tempName, time.Time{}, time.Unix(0, wanted.modified)))
	})
}
