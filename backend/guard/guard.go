// Package guard judges every Action, asks the user where it must, records it, and is the only caller of Action.Run.
package guard

import (
	"context"
	"sync"
	"time"

	"hearth/backend/core"
	"hearth/backend/platform/config"
	"hearth/backend/platform/database"
	"hearth/backend/platform/paths"
	"hearth/backend/tool"
)

// Schema is this package's tables.
func Schema() database.Schema {
	return database.Schema{Owner: "guard", Steps: []string{`
		CREATE TABLE grants (
			id           INTEGER PRIMARY KEY AUTOINCREMENT,
			conversation TEXT NOT NULL,
			scope        TEXT NOT NULL,
			label        TEXT NOT NULL,
			time         INTEGER NOT NULL,
			UNIQUE (conversation, scope)
		) STRICT;
		CREATE TABLE audit (
			id           INTEGER PRIMARY KEY AUTOINCREMENT,
			time         INTEGER NOT NULL,
			conversation TEXT NOT NULL,
			tool         TEXT NOT NULL,
			verb         TEXT NOT NULL,
			target       TEXT NOT NULL,
			risks        TEXT NOT NULL,
			decision     TEXT NOT NULL,
			outcome      TEXT NOT NULL,
			detail       TEXT NOT NULL
		) STRICT;`,
	}}
}

// Guard holds the policy, the grants and the audit log of one home.
type Guard struct {
	db       *database.DB
	dirs     paths.Dirs
	settings func() config.Safety
	changed  func()
	// opened is when this process began, in Unix milliseconds: what was left running before then was cut off.
	opened int64

	mu sync.Mutex
	// running cancels each action that waits or runs, by its line in the audit log.
	running map[int64]context.CancelFunc
}

// New uses a database that has Schema, and calls changed when the grants or the log have.
func New(db *database.DB, dirs paths.Dirs, settings func() config.Safety, changed func()) *Guard {
	return &Guard{db: db, dirs: dirs, settings: settings, changed: changed, opened: time.Now().UnixMilli(), running: map[int64]context.CancelFunc{}}
}

// Caller is who wants actions run, and what they may do.
type Caller struct {
	// Conversation is empty for a call from outside any.
	Conversation string
	Workspace    string
	// Approved are the risks that the user accepted in advance.
	Approved []core.Risk
	// Where Ask is nil, whatever would ask is refused.
	Ask Asker
	// Recorder is optional.
	Recorder Recorder
}

// Asker puts a question to the user.
type Asker func(context.Context, core.Approval) (core.Answer, error)

// Recorder keeps what an action's writes replace, so that they can be undone.
type Recorder interface {
	// Obstacle says why an action's writes could not be undone, or gives "".
	Obstacle(context.Context, tool.Action) string
	// Record runs change, and gives the run under which it recorded any change to files, or "".
	Record(ctx context.Context, action tool.Action, change func() error) (run string, err error)
}

// Session is the guard for one run.
type Session struct {
	guard  *Guard
	caller Caller

	mu sync.Mutex
	// granted holds the scopes allowed for the rest of the run, whatever the model has read.
	granted []tool.Scope
}

// Begin starts a run's session.
func (g *Guard) Begin(caller Caller) *Session { return &Session{guard: g, caller: caller} }

// Env is where the session's calls are made. It is resolved afresh each time, since links and settings change.
func (s *Session) Env() tool.Env {
	env := tool.Env{Conversation: s.caller.Conversation, Workspace: paths.Real(s.caller.Workspace)}
	for _, folder := range s.guard.settings().Folders {
		env.Folders = append(env.Folders, paths.Real(folder))
	}
	for _, place := range s.guard.deniedPlaces() {
		env.Denied = append(env.Denied, place.path)
	}
	return env
}

// StopAll cancels every action that waits or runs.
func (g *Guard) StopAll() {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, cancel := range g.running {
		cancel()
	}
}

func (g *Guard) track(ctx context.Context, id int64) (_ context.Context, done func()) {
	ctx, cancel := context.WithCancel(ctx)
	g.mu.Lock()
	defer g.mu.Unlock()
	g.running[id] = cancel
	return ctx, func() {
		cancel()
		g.mu.Lock()
		defer g.mu.Unlock()
		delete(g.running, id)
	}
}
