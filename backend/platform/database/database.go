// Package database opens the home's SQLite file: one writer, a pool of readers, and numbered migrations.
package database

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/driver"
	"github.com/ncruces/go-sqlite3/ext/fts5"

	"hearth/backend/core"
)

// FileName is the database's name in the home.
const FileName = "hearth.db"

const maxReaders = 4

// DB is an open database. Several processes may hold the same one.
type DB struct {
	path   string
	reader *sql.DB
	writer *sql.DB
}

// Open opens the database in home, creating and migrating it as needed. One from a newer version is refused,
// untouched. A damaged one is moved aside, where SetAside finds it, and a new one takes its place.
func Open(ctx context.Context, home string, schemas ...Schema) (*DB, error) {
	path := filepath.Join(home, FileName)
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return nil, err
	}
	defer lock.Close()

	db := &DB{path: path}
	versions, err := db.inspect(ctx, schemas)
	if core.HasCode(err, core.CodeDamaged) {
		if err = db.setAside(); err == nil {
			err = fs.ErrNotExist
		}
	}
	isNew := errors.Is(err, fs.ErrNotExist)
	if isNew {
		err = db.create(ctx, schemas)
	}
	if err != nil {
		return nil, db.Explain(err)
	}

	db.writer, err = connect(path, "_txlock=immediate", "_pragma=journal_mode(wal)", "_pragma=synchronous(normal)", "_pragma=secure_delete(on)")
	if err != nil {
		return nil, db.Explain(err)
	}
	db.writer.SetMaxOpenConns(1)
	if db.reader, err = connect(path, "_pragma=query_only(1)"); err != nil {
		return nil, errors.Join(db.Explain(err), db.writer.Close())
	}
	db.reader.SetMaxOpenConns(maxReaders)
	if !isNew {
		err = migrate(ctx, db.writer, schemas, versions, db.backUp)
	}
	if err != nil {
		return nil, errors.Join(db.Explain(err), db.Close())
	}
	return db, nil
}

// create builds the file under another name, so that an empty or half-made hearth.db always means damage.
func (db *DB) create(ctx context.Context, schemas []Schema) error {
	temp := db.path + ".new"
	if err := os.WriteFile(temp, nil, 0o600); err != nil {
		return err
	}
	defer os.Remove(temp)
	conn, err := connect(temp, "_pragma=journal_mode(memory)", "_pragma=synchronous(off)")
	if err != nil {
		return err
	}
	conn.SetMaxOpenConns(1)
	err = migrate(ctx, conn, schemas, nil, nil)
	if err == nil {
		_, err = conn.ExecContext(ctx, `PRAGMA synchronous = full; PRAGMA journal_mode = wal`)
	}
	if err = errors.Join(err, conn.Close()); err != nil {
		return err
	}
	// SQLite would play the log of a deleted database into the new one.
	for _, suffix := range []string{"-wal", "-shm"} {
		if err := ignoreMissing(os.Remove(db.path + suffix)); err != nil {
			return err
		}
	}
	return os.Rename(temp, db.path)
}

func connect(path string, options ...string) (*sql.DB, error) {
	query := append([]string{"_pragma=busy_timeout(60000)", "_pragma=foreign_keys(1)"}, options...)
	address := url.URL{Scheme: "file", OmitHost: true, Path: filepath.ToSlash(path), RawQuery: strings.Join(query, "&")}
	return driver.Open(address.String(), fts5.Register)
}

// Write runs change in one transaction, and commits it unless change fails.
func (db *DB) Write(ctx context.Context, change func(*sql.Tx) error) error {
	return db.Explain(transact(ctx, db.writer, change))
}

// Exec runs one statement that changes something, and says how many rows it touched.
func (db *DB) Exec(ctx context.Context, statement string, args ...any) (int64, error) {
	result, err := db.writer.ExecContext(ctx, statement, args...)
	if err != nil {
		return 0, db.Explain(err)
	}
	return result.RowsAffected()
}

// Each runs a query and hands visit each row. visit must not query in turn: readers are few.
func (db *DB) Each(ctx context.Context, visit func(*sql.Rows) error, query string, args ...any) error {
	rows, err := db.reader.QueryContext(ctx, query, args...)
	if err != nil {
		return db.Explain(err)
	}
	defer rows.Close()
	for rows.Next() {
		if err := visit(rows); err != nil {
			return db.Explain(err)
		}
	}
	return db.Explain(rows.Err())
}

// All runs a query and gives its rows, each read into the fields that columns points at. The list is never nil.
func All[T any](ctx context.Context, db *DB, columns func(*T) []any, query string, args ...any) ([]T, error) {
	items := []T{}
	err := db.Each(ctx, func(rows *sql.Rows) error {
		var item T
		if err := rows.Scan(columns(&item)...); err != nil {
			return err
		}
		items = append(items, item)
		return nil
	}, query, args...)
	return items, err
}

// One reads a query's first row into dest. With no row it gives sql.ErrNoRows.
func (db *DB) One(ctx context.Context, dest []any, query string, args ...any) error {
	return db.Explain(db.reader.QueryRowContext(ctx, query, args...).Scan(dest...))
}

// Close ends all connections.
func (db *DB) Close() error {
	return errors.Join(db.reader.Close(), db.writer.Close())
}

// Explain turns SQLite's errors into ones for the user, and leaves all others as they are.
func (db *DB) Explain(err error) error {
	if _, explained := errors.AsType[*core.Problem](err); explained || err == nil {
		return err
	}
	switch {
	case errors.Is(err, sqlite3.FULL), core.HasCode(err, core.CodeDiskFull), isIOError(err) && diskIsFull(db.path):
		return core.DiskFull("its database, " + db.path).Because(err)
	case errors.Is(err, sqlite3.CORRUPT), errors.Is(err, sqlite3.NOTADB):
		db.markSuspect()
		return db.damaged(err)
	case errors.Is(err, sqlite3.INTERRUPT):
		return errors.Join(context.Canceled, err)
	case errors.Is(err, sqlite3.BUSY):
		return core.Fail(core.CodeBusy, "Another program has locked the database %s.", db.path).
			Try("Close that program, then try again.").Because(err)
	case isIOError(err), errors.Is(err, sqlite3.READONLY):
		return core.Fail(core.CodeUnreadable, "The database %s cannot be used: %v.", db.path, err).
			Try("Check that its disk is connected and that your account may write there.").Because(err)
	}
	return err
}

func isIOError(err error) bool {
	return errors.Is(err, sqlite3.IOERR) || errors.Is(err, sqlite3.CANTOPEN)
}

// diskIsFull tries a small write, since SQLite reports some failures for want of space as plain I/O errors.
func diskIsFull(path string) bool {
	probe := path + ".probe"
	defer os.Remove(probe)
	return core.HasCode(os.WriteFile(probe, make([]byte, 64<<10), 0o600), core.CodeDiskFull)
}

func transact(ctx context.Context, conn *sql.DB, change func(*sql.Tx) error) error {
	tx, err := conn.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	if err := change(tx); err != nil {
		return err
	}
	return tx.Commit()
}
