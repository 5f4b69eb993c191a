package undo

import (
	"context"
	"database/sql"
	"errors"

	"github.com/gofrs/flock"

	"hearth/backend/core"
	"hearth/backend/platform/database"
	"hearth/backend/platform/paths"
)

// Run is the list of what one run did to files.
type Run struct {
	ID           string `json:"id"`
	Conversation string `json:"conversation"`
	Workspace    string `json:"workspace"`
	Title        string `json:"title"`
	// Time is in Unix milliseconds.
	Time   int64 `json:"time"`
	Undone bool  `json:"undone"`
	// Expired is set once the run's copies have made room for newer ones.
	Expired bool `json:"expired"`
	// Caveat says what an undo would not bring back.
	Caveat string `json:"caveat"`
	// Count is the number of changes, of which Changes lists the first.
	Count   int      `json:"count"`
	Changes []Change `json:"changes"`

	key       int64
	skip      []string
	restoring bool
}

const selectRuns = `SELECT id, conversation, workspace, title, time, undone, expired, caveat, count, changes, key, skip, restoring
	FROM undo_runs WHERE (count > 0 OR caveat != '') AND `

func (r *Run) columns() []any {
	return []any{
		&r.ID, &r.Conversation, &r.Workspace, &r.Title, &r.Time, &r.Undone, &r.Expired, &r.Caveat, &r.Count,
		database.JSON(&r.Changes), &r.key, database.JSON(&r.skip), &r.restoring,
	}
}

// Runs lists the runs of a conversation that changed files, the oldest first.
func (s *Store) Runs(ctx context.Context, conversation string) ([]Run, error) {
	s.completeAbandoned(ctx)
	return database.All(ctx, s.db, (*Run).columns, selectRuns+`conversation = ? ORDER BY turn`, conversation)
}

// Newest gives the last run that changed files in a workspace and is not undone.
func (s *Store) Newest(ctx context.Context, workspace string) (Run, error) {
	return s.newest(ctx, workspace, 0)
}

// NewestRecorded is Newest, passing over the runs of which nothing could be recorded.
func (s *Store) NewestRecorded(ctx context.Context, workspace string) (Run, error) {
	return s.newest(ctx, workspace, 1)
}

func (s *Store) newest(ctx context.Context, workspace string, fewestChanges int) (run Run, err error) {
	s.completeAbandoned(ctx)
	err = s.db.One(ctx, run.columns(), selectRuns+`workspace = ? AND count >= ? AND NOT undone ORDER BY turn DESC LIMIT 1`, paths.Real(workspace), fewestChanges)
	if errors.Is(err, sql.ErrNoRows) {
		err = core.Fail(core.CodeNotFound, "There is nothing to undo in %s.", workspace).Try("If Hearth worked in another folder, undo it there.")
	}
	return run, err
}

// Get gives one run's list.
func (s *Store) Get(ctx context.Context, id string) (Run, error) {
	s.completeAbandoned(ctx)
	return s.get(ctx, id)
}

func (s *Store) get(ctx context.Context, id string) (run Run, err error) {
	if err = s.db.One(ctx, run.columns(), selectRuns+`id = ?`, id); errors.Is(err, sql.ErrNoRows) {
		err = core.Fail(core.CodeNotFound, "Hearth has recorded no changes to files for the run %q.", id).Try("Choose a run that lists changes.")
	}
	return run, err
}

// completeAbandoned completes the recordings whose process has died, and waits for none that is alive. One that
// fails stays open, and its failure is reported to the next writer there.
func (s *Store) completeAbandoned(ctx context.Context) {
	open, _ := s.recordings(ctx)
	for _, r := range open {
		turn, contents := flock.New(s.fileOf(r.workspace, ".lock")), s.contentsLock()
		if free, _ := turn.TryLock(); free {
			if held, _ := contents.TryRLockContext(ctx, lockPoll); held {
				_ = s.completeInterrupted(ctx, r.workspace)
			}
		}
		_, _ = contents.Close(), turn.Close()
	}
}

func (r Run) usable() error {
	if r.Expired {
		return core.Fail(core.CodeLimit, "The copies of this run's files have made room for newer ones, so it can no longer be undone or redone.").
			Try("Restore the files from a backup, if you have one.")
	}
	return nil
}

// Forget drops a deleted conversation's words from its runs, which can still be undone.
func (s *Store) Forget(ctx context.Context, conversation string) error {
	_, err := s.db.Exec(ctx, `UPDATE undo_runs SET title = 'a deleted conversation' WHERE conversation = ?`, conversation)
	return err
}
