package undo

import (
	"context"
	"database/sql"
	"slices"
	"time"

	"hearth/backend/platform/database"
)

const selectDifferences = `SELECT path, before, after FROM undo_changes WHERE run = ? ORDER BY path`

func (d *difference) columns() []any { return []any{&d.path, &d.before, &d.after} }

// begin notes that a recording of the run is open, with its before-state in tree, and gives the run's key.
func (s *Store) begin(ctx context.Context, origin Origin, skip []string, tree string) (run int64, err error) {
	err = s.db.Write(ctx, func(tx *sql.Tx) error {
		// A run that goes on after it was undone, or has expired, starts a new list. The old one stays under another name.
		_, err := tx.ExecContext(ctx, `UPDATE undo_runs SET id = id || '-' || key
			WHERE id = ? AND (undone OR expired OR restoring OR workspace != ?)`, origin.Run, origin.Workspace)
		if err != nil {
			return err
		}
		return tx.QueryRowContext(ctx, `INSERT INTO undo_runs (id, conversation, workspace, title, time, skip, recording) VALUES (?, ?, ?, ?, ?, ?, ?)
			ON CONFLICT (id) DO UPDATE SET skip = excluded.skip, recording = excluded.recording RETURNING key`,
			origin.Run, origin.Conversation, origin.Workspace, origin.Title, time.Now().UnixMilli(), database.JSON(&skip), tree).Scan(&run)
	})
	return run, err
}

// merge closes a run's recording, and adds what it found. A path keeps the state that it had before its first change.
func (s *Store) merge(ctx context.Context, run int64, found []difference, caveat string) error {
	caveats := []string{caveat}
	if slices.ContainsFunc(found, func(d difference) bool { return d.before.kind == unkept || d.after.kind == unkept }) {
		caveats = append(caveats, caveatUnkept)
	}
	return s.db.Write(ctx, func(tx *sql.Tx) error {
		for _, caveat := range caveats {
			if _, err := tx.ExecContext(ctx, `UPDATE undo_runs SET recording = '',
				caveat = iif(?1 = '' OR instr(caveat, ?1), caveat, trim(caveat || ' ' || ?1)) WHERE key = ?2`, caveat, run); err != nil {
				return err
			}
		}
		if len(found) > 0 || caveat != "" {
			if err := putDifferences(ctx, tx, run, found, `after = excluded.after`); err != nil {
				return err
			}
			if _, err := tx.ExecContext(ctx, `UPDATE undo_runs SET turn = (SELECT max(turn) + 1 FROM undo_runs) WHERE key = ?`, run); err != nil {
				return err
			}
			if err := summarise(ctx, tx, run); err != nil {
				return err
			}
		}
		_, err := tx.ExecContext(ctx, `DELETE FROM undo_runs WHERE key = ? AND turn = 0`, run)
		return err
	})
}

// putDifferences adds rows. update says what becomes of a path that has one.
func putDifferences(ctx context.Context, tx *sql.Tx, run int64, found []difference, update string) error {
	put, err := tx.PrepareContext(ctx, `INSERT INTO undo_changes VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET `+update)
	if err != nil {
		return err
	}
	defer put.Close()
	for _, d := range found {
		if _, err := put.ExecContext(ctx, run, []byte(d.path), d.before.appendTo(nil), d.after.appendTo(nil)); err != nil {
			return err
		}
	}
	return nil
}

// summarise drops the paths that ended as they began, and stores the list that the user sees.
func summarise(ctx context.Context, tx *sql.Tx, run int64) error {
	rows, err := tx.QueryContext(ctx, selectDifferences, run)
	if err != nil {
		return err
	}
	defer rows.Close()
	var changed, unchanged []difference
	for rows.Next() {
		var d difference
		if err := rows.Scan(d.columns()...); err != nil {
			return err
		}
		if d.before.same(d.after) {
			unchanged = append(unchanged, d)
		} else {
			changed = append(changed, d)
		}
	}
	if err := rows.Err(); err != nil {
		return err
	}
	for _, d := range unchanged {
		if _, err := tx.ExecContext(ctx, `DELETE FROM undo_changes WHERE run = ? AND path = ?`, run, []byte(d.path)); err != nil {
			return err
		}
	}
	changes := listChanges(changed)
	shown := changes[:min(len(changes), maxChanges)]
	_, err = tx.ExecContext(ctx, `UPDATE undo_runs SET count = ?, changes = ? WHERE key = ?`, len(changes), database.JSON(&shown), run)
	return err
}
