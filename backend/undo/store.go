// Package undo records what a run does to files, and takes it back. docs/files.md gives the store's format.
package undo

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"hearth/backend/platform/database"
)

const lockPoll = 10 * time.Millisecond

// Schema is this package's tables.
func Schema() database.Schema {
	return database.Schema{Owner: "undo", Steps: []string{`
		CREATE TABLE undo_runs (
			key          INTEGER PRIMARY KEY AUTOINCREMENT,
			id           TEXT NOT NULL UNIQUE,
			conversation TEXT NOT NULL,
			workspace    TEXT NOT NULL,
			title        TEXT NOT NULL,
			time         INTEGER NOT NULL,
			turn         INTEGER NOT NULL DEFAULT 0,
			count        INTEGER NOT NULL DEFAULT 0,
			changes      TEXT NOT NULL DEFAULT '[]',
			caveat       TEXT NOT NULL DEFAULT '',
			skip         TEXT NOT NULL DEFAULT '[]',
			recording    TEXT NOT NULL DEFAULT '',
			restoring    INTEGER NOT NULL DEFAULT 0,
			undone       INTEGER NOT NULL DEFAULT 0,
			expired      INTEGER NOT NULL DEFAULT 0
		) STRICT;
		CREATE INDEX undo_runs_by_conversation ON undo_runs (conversation);
		CREATE INDEX undo_runs_by_turn ON undo_runs (turn);
		CREATE INDEX undo_runs_recording ON undo_runs (workspace) WHERE recording != '';
		CREATE TABLE undo_changes (
			run    INTEGER NOT NULL REFERENCES undo_runs ON DELETE CASCADE,
			path   BLOB NOT NULL,
			before BLOB NOT NULL,
			after  BLOB NOT NULL,
			PRIMARY KEY (run, path)
		) STRICT, WITHOUT ROWID;
		CREATE TABLE undo_usage (bytes INTEGER NOT NULL) STRICT;
		INSERT INTO undo_usage VALUES (0)`,
	}}
}

// Limits bound what is recorded and kept.
type Limits struct {
	// Entries and Bytes bound the files and folders of one recording.
	Entries, Bytes int64
	// FileBytes is the largest file whose content is kept.
	FileBytes int64
	// StoreBytes is the size past which the oldest runs expire.
	StoreBytes int64
}

// Store holds the recorded runs of one home. Several processes may use the same one.
type Store struct {
	// Limits may be changed before the first use.
	Limits Limits
	db     *database.DB
	folder string
}

// Open uses a database that has Schema, and keeps file contents in folder, which it makes when it first needs it.
func Open(db *database.DB, folder string) *Store {
	return &Store{db: db, folder: folder, Limits: Limits{Entries: 200_000, Bytes: 2 << 30, FileBytes: 512 << 20, StoreBytes: 5 << 30}}
}

// Origin is the run that makes a change.
type Origin struct{ Run, Conversation, Workspace, Title string }

// Target is what a change may touch. Its paths are absolute, with links resolved but for their last part.
type Target struct {
	// Paths are recorded with all that is below them.
	Paths []string
	// Workspace has the whole workspace recorded.
	Workspace bool
	// Skip are places that are never opened.
	Skip []string
}

// fileOf names one of the files that the store has for a workspace.
func (s *Store) fileOf(workspace, extension string) string {
	sum := sha256.Sum256([]byte(workspace))
	return filepath.Join(s.folder, "workspaces", hex.EncodeToString(sum[:12])+extension)
}

func (s *Store) contentsLock() *flock.Flock {
	return flock.New(filepath.Join(s.folder, "contents.lock"))
}

// takeTurn waits until nobody else writes in the workspace, and completes what a crash left there. Until release,
// no content is cleared away.
func (s *Store) takeTurn(ctx context.Context, workspace string) (release func(), err error) {
	path := s.fileOf(workspace, ".lock")
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	turn, contents := flock.New(path), s.contentsLock()
	release = func() { _, _ = contents.Close(), turn.Close() }
	if _, err = turn.TryLockContext(ctx, lockPoll); err == nil {
		_, err = contents.TryRLockContext(ctx, lockPoll)
	}
	if err == nil {
		err = s.completeInterrupted(ctx, workspace)
	}
	if err != nil {
		release()
		return nil, err
	}
	return release, nil
}
