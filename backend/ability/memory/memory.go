// Package memory keeps facts about the user from one conversation to the next.
package memory

import (
	"context"
	"time"
	"unicode/utf8"

	"hearth/backend/core"
	"hearth/backend/platform/database"
	"hearth/backend/search"
)

// Category is the memory tools' category. Switching it off switches memory off.
const Category = "Memory"

const (
	maxFactLength = 500
	maxFacts      = 2000
)

// Schema is this package's table.
func Schema() database.Schema {
	return database.Schema{Owner: "memory", Steps: []string{`
		CREATE TABLE memories (
			id      INTEGER PRIMARY KEY AUTOINCREMENT,
			text    TEXT NOT NULL,
			updated INTEGER NOT NULL
		) STRICT`,
	}}
}

// Fact is one thing remembered.
type Fact struct {
	ID   int64  `json:"id"`
	Text string `json:"text"`
	// Updated is in Unix milliseconds.
	Updated int64 `json:"updated"`
}

// Memory is the facts of one home.
type Memory struct {
	db      *database.DB
	ranker  *search.Ranker
	changed func()
}

// New uses a database that has Schema, and calls changed after every change.
func New(db *database.DB, ranker *search.Ranker, changed func()) *Memory {
	return &Memory{db: db, ranker: ranker, changed: changed}
}

// List gives every fact, the newest first.
func (m *Memory) List(ctx context.Context) ([]Fact, error) {
	return database.All(ctx, m.db, func(f *Fact) []any { return []any{&f.ID, &f.Text, &f.Updated} },
		`SELECT id, text, updated FROM memories ORDER BY updated DESC, id DESC`)
}

// Add remembers a fact, unless it is known already.
func (m *Memory) Add(ctx context.Context, text string) error {
	text, err := tidy(text)
	if err != nil {
		return err
	}
	var count int
	if err := m.db.One(ctx, []any{&count}, `SELECT count(*) FROM memories`); err != nil {
		return err
	}
	if count >= maxFacts {
		return core.Fail(core.CodeTooLarge, "The memory is full: it holds %d facts.", maxFacts).Try("Delete some in Settings.")
	}
	_, err = m.db.Exec(ctx, `INSERT INTO memories (text, updated) SELECT ?1, ?2
		WHERE NOT EXISTS (SELECT 1 FROM memories WHERE text = ?1 COLLATE NOCASE)`, text, time.Now().UnixMilli())
	m.changed()
	return err
}

// Edit rewrites a fact.
func (m *Memory) Edit(ctx context.Context, id int64, text string) error {
	text, err := tidy(text)
	if err != nil {
		return err
	}
	return m.change(ctx, id, `UPDATE memories SET text = ?2, updated = ?3 WHERE id = ?1`, text, time.Now().UnixMilli())
}

// Delete forgets a fact.
func (m *Memory) Delete(ctx context.Context, id int64) error {
	return m.change(ctx, id, `DELETE FROM memories WHERE id = ?`)
}

func (m *Memory) change(ctx context.Context, id int64, statement string, args ...any) error {
	touched, err := m.db.Exec(ctx, statement, append([]any{id}, args...)...)
	if err == nil && touched == 0 {
		return core.Fail(core.CodeNotFound, "There is no memory %d.", id).Try("It may have been deleted already.")
	}
	m.changed()
	return err
}

func tidy(text string) (string, error) {
	switch text = core.OneLine(text, maxFactLength+1); {
	case text == "":
		return "", core.Fail(core.CodeInvalid, "A memory cannot be empty.").Try("Write one short fact.")
	case utf8.RuneCountInString(text) > maxFactLength:
		return "", core.Fail(core.CodeTooLarge, "A memory has at most %d characters.", maxFactLength).Try("Split it into short facts.")
	}
	return text, nil
}
