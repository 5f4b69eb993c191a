package database

import (
	"context"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"hearth/backend/core"
)

// Schema is the tables of one package. Steps[n] takes them from version n to n+1: append steps, never change one.
type Schema struct {
	Owner string
	Steps []string
}

const createVersions = `CREATE TABLE IF NOT EXISTS schema_versions (owner TEXT PRIMARY KEY, version INTEGER NOT NULL) STRICT`

// migrate runs each missing step in a transaction of its own, after backUp where that is given.
func migrate(ctx context.Context, conn *sql.DB, schemas []Schema, versions map[string]int,
	backUp func(ctx context.Context, label string) error,
) error {
	if len(versions) == 0 {
		if _, err := conn.ExecContext(ctx, createVersions); err != nil {
			return err
		}
	}
	for _, schema := range schemas {
		for step := versions[schema.Owner]; step < len(schema.Steps); step++ {
			if backUp != nil {
				if err := backUp(ctx, fmt.Sprintf("before-%s-%d", schema.Owner, step+1)); err != nil {
					return err
				}
			}
			err := transact(ctx, conn, func(tx *sql.Tx) error {
				if _, err := tx.ExecContext(ctx, schema.Steps[step]); err != nil {
					return err
				}
				_, err := tx.ExecContext(ctx, `INSERT OR REPLACE INTO schema_versions VALUES (?, ?)`, schema.Owner, step+1)
				return err
			})
			if err != nil {
				return fmt.Errorf("migration %d of %s: %w", step+1, schema.Owner, err)
			}
		}
	}
	return nil
}

func (db *DB) backUp(ctx context.Context, label string) error {
	folder := filepath.Join(filepath.Dir(db.path), "backups")
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	temp := filepath.Join(folder, "unfinished")
	if err := os.WriteFile(temp, nil, 0o600); err != nil {
		return err
	}
	defer os.Remove(temp)
	if _, err := db.writer.ExecContext(ctx, `VACUUM INTO ?`, temp); err != nil {
		return err
	}
	return os.Rename(temp, filepath.Join(folder, stamp()+"-"+label+".db"))
}

// inspect reads the stored versions through a read-only connection, so that a refused file stays as it was.
func (db *DB) inspect(ctx context.Context, schemas []Schema) (map[string]int, error) {
	info, err := os.Stat(db.path)
	if err != nil {
		return nil, err
	}
	conn, err := connect(db.path, "mode=ro")
	if err != nil {
		return nil, db.Explain(err)
	}
	defer conn.Close()
	probe := &DB{path: db.path, reader: conn}

	var hasVersions bool
	if err := probe.One(ctx, []any{&hasVersions}, `SELECT count(*) FROM sqlite_schema WHERE name = 'schema_versions'`); err != nil {
		return nil, err
	}
	if !hasVersions {
		return nil, db.damaged(errNoTables)
	}
	versions := map[string]int{}
	err = probe.Each(ctx, func(rows *sql.Rows) error {
		var owner string
		var version int
		err := rows.Scan(&owner, &version)
		versions[owner] = version
		return err
	}, `SELECT owner, version FROM schema_versions`)
	if err != nil {
		return nil, err
	}
	for owner, version := range versions {
		known := slices.IndexFunc(schemas, func(schema Schema) bool { return schema.Owner == owner })
		if known < 0 || version > len(schemas[known].Steps) {
			return nil, core.Fail(core.CodeNewerData, "The database %s was written by a newer version of Hearth, so this version left it untouched.", db.path).
				Try("Install the newer version again.")
		}
	}
	if info.Size() <= checkAtOpenBytes || db.isSuspect() {
		return versions, probe.Check(ctx)
	}
	return versions, nil
}
