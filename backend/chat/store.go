// Package chat stores conversations, each an append-only tree of entries with one current branch.
package chat

import (
	"context"
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"hearth/backend/core"
	"hearth/backend/platform/database"
)

// Schema is this package's tables.
func Schema() database.Schema {
	return database.Schema{Owner: "chat", Steps: []string{`
		CREATE TABLE conversations (
			id      TEXT PRIMARY KEY,
			title   TEXT NOT NULL,
			model   TEXT NOT NULL,
			setup   TEXT NOT NULL,
			remote  INTEGER NOT NULL DEFAULT 0,
			leaf    INTEGER NOT NULL DEFAULT 0,
			created INTEGER NOT NULL,
			updated INTEGER NOT NULL
		) STRICT;
		CREATE TABLE entries (
			id           INTEGER PRIMARY KEY AUTOINCREMENT,
			conversation TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
			parent       INTEGER NOT NULL,
			role         TEXT NOT NULL,
			time         INTEGER NOT NULL,
			message      TEXT NOT NULL
		) STRICT;
		CREATE INDEX entries_tree ON entries (conversation, id, parent, role);
		CREATE TABLE long_results (
			conversation TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
			call         TEXT NOT NULL,
			text         TEXT NOT NULL,
			PRIMARY KEY (conversation, call)
		) STRICT;
		CREATE VIRTUAL TABLE entry_words USING fts5 (text, content = '', contentless_delete = 1, tokenize = 'trigram remove_diacritics 1');
		CREATE TRIGGER entry_deleted AFTER DELETE ON entries BEGIN
			DELETE FROM entry_words WHERE rowid = old.id;
		END;`,
	}}
}

// Conversation is what the sidebar shows of one, and what its runs start from.
type Conversation struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Model is empty until one has been chosen.
	Model string `json:"model"`
	Setup Setup  `json:"setup"`
	// Remote is set once any of the conversation has been sent to another machine.
	Remote bool `json:"remote"`
	// Updated is in Unix milliseconds.
	Updated int64 `json:"updated"`
	// Snippet is set by Search.
	Snippet string `json:"snippet,omitempty"`
	// Running and Waiting (for an approval) are never stored.
	Running bool `json:"running"`
	Waiting bool `json:"waiting"`

	leaf int64
}

// Setup is what a conversation carries from run to run. Its JSON is the storage format.
type Setup struct {
	Workspace string `json:"workspace"`
	// Tools names the tools in the prompt, in their order.
	Tools []string `json:"tools,omitempty"`
	// ToolsOff names the categories switched off for this conversation.
	ToolsOff []string `json:"toolsOff,omitempty"`
}

// Store holds the conversations of one home.
type Store struct {
	db     *database.DB
	recent recent
}

// NewStore uses a database that has Schema.
func NewStore(db *database.DB) *Store { return &Store{db: db} }

const selectConversations = `SELECT id, title, model, setup, remote, updated, leaf FROM conversations `

func conversationColumns(c *Conversation) []any {
	return []any{&c.ID, &c.Title, &c.Model, database.JSON(&c.Setup), &c.Remote, &c.Updated, &c.leaf}
}

// Create starts an empty conversation.
func (s *Store) Create(ctx context.Context, title, model string, setup Setup) (Conversation, error) {
	c := Conversation{ID: strings.ToLower(rand.Text()[:12]), Title: title, Model: model, Setup: setup, Updated: time.Now().UnixMilli()}
	_, err := s.db.Exec(ctx, `INSERT INTO conversations (id, title, model, setup, created, updated) VALUES (?, ?, ?, ?, ?, ?)`,
		c.ID, c.Title, c.Model, database.JSON(&c.Setup), c.Updated, c.Updated)
	return c, err
}

// Get gives one conversation.
func (s *Store) Get(ctx context.Context, id string) (Conversation, error) {
	var c Conversation
	err := s.db.One(ctx, conversationColumns(&c), selectConversations+`WHERE id = ?`, id)
	return c, explainMissing(id, err)
}

// List gives every conversation, the latest first.
func (s *Store) List(ctx context.Context) ([]Conversation, error) {
	return database.All(ctx, s.db, conversationColumns, selectConversations+`ORDER BY updated DESC, rowid DESC`)
}

// Titles gives every conversation's title, by its id.
func (s *Store) Titles(ctx context.Context) (map[string]string, error) {
	titles := map[string]string{}
	return titles, s.db.Each(ctx, func(rows *sql.Rows) error {
		var id, title string
		err := rows.Scan(&id, &title)
		titles[id] = title
		return err
	}, `SELECT id, title FROM conversations`)
}

// Change edits a conversation's title, model, set-up and remote mark in one transaction.
func (s *Store) Change(ctx context.Context, id string, edit func(*Conversation)) error {
	return explainMissing(id, s.db.Write(ctx, func(tx *sql.Tx) error {
		var c Conversation
		if err := tx.QueryRowContext(ctx, selectConversations+`WHERE id = ?`, id).Scan(conversationColumns(&c)...); err != nil {
			return err
		}
		edit(&c)
		_, err := tx.ExecContext(ctx, `UPDATE conversations SET title = ?, model = ?, setup = ?, remote = ? WHERE id = ?`,
			c.Title, c.Model, database.JSON(&c.Setup), c.Remote, id)
		return err
	}))
}

// Delete removes a conversation and all that it holds.
func (s *Store) Delete(ctx context.Context, id string) error {
	s.recent.forget()
	deleted, err := s.db.Exec(ctx, `DELETE FROM conversations WHERE id = ?`, id)
	if err == nil && deleted == 0 {
		err = sql.ErrNoRows
	}
	return explainMissing(id, err)
}

// Append stores a message under parent, and makes it the end of the current branch.
func (s *Store) Append(ctx context.Context, id string, parent int64, message core.Message) (core.Entry, error) {
	entry := core.Entry{Parent: parent, Time: time.Now().UnixMilli(), Message: message}
	data, err := json.Marshal(message)
	if err != nil {
		return entry, err
	}
	err = s.db.Write(ctx, func(tx *sql.Tx) error {
		err := tx.QueryRowContext(ctx, `INSERT INTO entries (conversation, parent, role, time, message)
			SELECT id, ?, ?, ?, ? FROM conversations WHERE id = ? RETURNING id`,
			parent, string(message.Role), entry.Time, string(data), id).Scan(&entry.ID)
		if err != nil {
			return err
		}
		if message.Text != "" && (message.Role == core.RoleUser || message.Role == core.RoleAssistant) {
			if _, err := tx.ExecContext(ctx, `INSERT INTO entry_words (rowid, text) VALUES (?, ?)`, entry.ID, message.Text); err != nil {
				return err
			}
		}
		_, err = tx.ExecContext(ctx, `UPDATE conversations SET leaf = ?, updated = ? WHERE id = ?`, entry.ID, entry.Time, id)
		return err
	})
	return entry, explainMissing(id, err)
}

// KeepResult stores the whole of a tool's result that was too long for the prompt.
func (s *Store) KeepResult(ctx context.Context, id, call, text string) error {
	_, err := s.db.Exec(ctx, `INSERT INTO long_results VALUES (?, ?, ?)`, id, call, text)
	return err
}

// Result gives what KeepResult stored.
func (s *Store) Result(ctx context.Context, id, call string) (string, error) {
	var text string
	err := s.db.One(ctx, []any{&text}, `SELECT text FROM long_results WHERE conversation = ? AND call = ?`, id, call)
	if errors.Is(err, sql.ErrNoRows) {
		return "", core.Fail(core.CodeNotFound, "No long result has the id %q.", call).Try("Use the id at the end of a result that was cut.")
	}
	return text, err
}

func explainMissing(id string, err error) error {
	if errors.Is(err, sql.ErrNoRows) {
		return core.Fail(core.CodeNotFound, "There is no conversation %q.", id).
			Try("It may have been deleted; `hearth conversation list` shows those that exist.")
	}
	return err
}
