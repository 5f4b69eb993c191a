package database

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"hearth/backend/core"
)

// A file up to this size is checked whole at every start, which takes a few milliseconds. A larger one is
// checked at the start after a query met damage, and by the health check.
const checkAtOpenBytes = 4 << 20

const (
	damagedFolder = "damaged"
	unseenMarker  = "not-yet-seen"
)

var errNoTables = errors.New("it holds none of Hearth's tables")

// Check reads the whole database and reports damage.
func (db *DB) Check(ctx context.Context) error {
	var verdict string
	if err := db.One(ctx, []any{&verdict}, `PRAGMA quick_check(1)`); err != nil {
		return err
	}
	if verdict != "ok" {
		db.markSuspect()
		return db.damaged(errors.New(verdict))
	}
	_ = os.Remove(db.suspectMarker())
	return nil
}

// SetAside describes a damaged database that was moved away, until Acknowledge is called. Otherwise it gives nil.
func (db *DB) SetAside() *core.Problem {
	folder := filepath.Join(filepath.Dir(db.path), damagedFolder)
	if !exists(filepath.Join(folder, unseenMarker)) {
		return nil
	}
	return core.Fail(core.CodeDamaged, "Hearth's database was damaged, so it was set aside in %s and a new, empty one was started. Your own files are untouched.", folder).
		Try("To get conversations back, quit Hearth and put a backup of %s in its place. Documents can simply be added again.", db.path)
}

// Acknowledge records that the user has seen what SetAside reports.
func (db *DB) Acknowledge() error {
	return ignoreMissing(os.Remove(filepath.Join(filepath.Dir(db.path), damagedFolder, unseenMarker)))
}

func (db *DB) setAside() error {
	folder := filepath.Join(filepath.Dir(db.path), damagedFolder)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	// The marker comes first, so that a crash in between cannot make the move a silent one.
	if err := os.WriteFile(filepath.Join(folder, unseenMarker), nil, 0o600); err != nil {
		return err
	}
	target := filepath.Join(folder, stamp()+"-"+FileName)
	for _, suffix := range []string{"-wal", "-shm", ""} {
		if err := ignoreMissing(os.Rename(db.path+suffix, target+suffix)); err != nil {
			return err
		}
	}
	return ignoreMissing(os.Remove(db.suspectMarker()))
}

func (db *DB) damaged(cause error) error {
	return core.Fail(core.CodeDamaged, "The database %s is damaged (%v).", db.path, cause).
		Try("Restart Hearth: it will keep the damaged file and start a new one.").Because(cause)
}

func (db *DB) suspectMarker() string { return db.path + ".suspect" }

func (db *DB) markSuspect() { _ = os.WriteFile(db.suspectMarker(), nil, 0o600) }

func (db *DB) isSuspect() bool { return exists(db.suspectMarker()) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func stamp() string { return time.Now().UTC().Format("20060102-150405.000") }

func ignoreMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
