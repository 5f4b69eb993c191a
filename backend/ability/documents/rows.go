package documents

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"

	"hearth/backend/core"
	"hearth/backend/platform/database"
)

// lacking is how many of a document's passages have no vector from the model ?1.
const lacking = `iif(model = ?1, unembedded, passages)`

// unfinished is true of a document that waits for its text, or for vectors from the model ?1.
const unfinished = `(state = 'waiting' OR (?1 != '' AND ` + lacking + ` > 0))`

// document is what it takes to cite one.
type document struct {
	id    int64
	path  string
	paged bool
}

func (l *Library) documentsWhere(ctx context.Context, where string, args ...any) ([]document, error) {
	return database.All(ctx, l.db, func(d *document) []any { return []any{&d.id, &d.path, &d.paged} },
		`SELECT id, path, paged FROM documents WHERE `+where, args...)
}

func column[T any](ctx context.Context, db *database.DB, query string, args ...any) ([]T, error) {
	return database.All(ctx, db, func(value *T) []any { return []any{value} }, query, args...)
}

// touches reports whether a statement changed any row.
func touches(result sql.Result, err error) (bool, error) {
	if err != nil {
		return false, err
	}
	count, err := result.RowsAffected()
	return count > 0, err
}

func unlessNoRows(err error) error {
	if errors.Is(err, sql.ErrNoRows) {
		return nil
	}
	return err
}

func encode(value any) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}

// storedProblem reads the problem column.
type storedProblem struct{ into **core.Problem }

func (p storedProblem) Scan(value any) error {
	if text, _ := value.(string); text != "" {
		return json.Unmarshal([]byte(text), p.into)
	}
	return nil
}
