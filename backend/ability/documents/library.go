// Package documents keeps the user's library: it reads files in the background, searches them, and gives the model
// passages to cite. The queue is in the database, so work that was cut off goes on at the next start.
package documents

import (
	"context"
	"sync"
	"time"

	"hearth/backend/core"
	"hearth/backend/extract"
	"hearth/backend/platform/database"
	"hearth/backend/search"
)

// Schema is the library's tables. In each, conversation is empty for the library that all conversations share.
func Schema() database.Schema {
	return database.Schema{Owner: "documents", Steps: []string{`
		CREATE TABLE documents (
			id INTEGER PRIMARY KEY AUTOINCREMENT,
			conversation TEXT NOT NULL,
			path TEXT NOT NULL,
			state TEXT NOT NULL DEFAULT 'waiting', -- 'waiting', 'read' or 'failed'
			paused INTEGER NOT NULL DEFAULT 0,
			requested INTEGER NOT NULL, -- when it was last asked for, in Unix nanoseconds
			problem TEXT NOT NULL DEFAULT '', -- JSON, if it failed
			size INTEGER NOT NULL DEFAULT 0, -- size and modified are the file's when it was read
			modified INTEGER NOT NULL DEFAULT 0,
			reader INTEGER NOT NULL DEFAULT 0, -- the version of the code that read it
			revision INTEGER NOT NULL DEFAULT 0,
			format TEXT NOT NULL DEFAULT '',
			paged INTEGER NOT NULL DEFAULT 0,
			pages INTEGER NOT NULL DEFAULT 0,
			blank_pages INTEGER NOT NULL DEFAULT 0,
			passages INTEGER NOT NULL DEFAULT 0,
			model TEXT NOT NULL DEFAULT '',
			unembedded INTEGER NOT NULL DEFAULT 0, -- passages without a vector from model
			UNIQUE (conversation, path)
		) STRICT;
		CREATE INDEX documents_queue ON documents (state, paused, requested);
		CREATE TABLE document_pages (
			document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
			page INTEGER NOT NULL,
			text TEXT NOT NULL,
			UNIQUE (document, page)
		) STRICT;
		CREATE TABLE document_folders (
			conversation TEXT NOT NULL,
			path TEXT NOT NULL,
			waiting INTEGER NOT NULL DEFAULT 1, -- to be looked through
			paused INTEGER NOT NULL DEFAULT 0,
			requested INTEGER NOT NULL,
			skipped INTEGER NOT NULL DEFAULT 0, -- files of other formats
			UNIQUE (conversation, path)
		) STRICT`,
	}}
}

// Library is the documents of one home. Several processes may use the same one.
type Library struct {
	db       *database.DB
	embedder search.Embedder
	index    *search.Index
	// Someone who waits for a file has a reader apart from the queue's, which may be deep in a long PDF.
	queueReader, urgentReader *extract.Reader
	changed                   func()

	life    context.Context
	end     context.CancelFunc
	running sync.WaitGroup

	mu    sync.Mutex
	queue queueState
	// passwords are each kept, by path, for one reading.
	passwords map[string]string
	// keywordOnly says, by conversation, why its last search could not go by meaning.
	keywordOnly map[string]*core.Problem
	lastRequest int64
}

// Open starts nothing. cache is Hearth's cache folder; changed is called, often, when List or Status would differ.
func Open(db *database.DB, embedder search.Embedder, cache string, changed func()) *Library {
	life, end := context.WithCancel(context.Background())
	return &Library{
		db: db, embedder: embedder, index: search.NewIndex(db, "documents", embedder),
		queueReader: extract.NewReader(cache), urgentReader: extract.NewReader(cache), changed: changed,
		life: life, end: end, passwords: map[string]string{}, keywordOnly: map[string]*core.Problem{},
	}
}

// Reader reads files for someone who is waiting.
func (l *Library) Reader() *extract.Reader { return l.urgentReader }

// Close stops the background work, which the next Wake takes up again.
func (l *Library) Close() {
	l.locked(l.end)
	l.running.Wait()
	l.queueReader.Close()
	l.urgentReader.Close()
}

func (l *Library) locked(change func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change()
}

// stamp is the time of a new request, later than every one before it even where the clock is coarse.
func (l *Library) stamp() int64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lastRequest = max(l.lastRequest+1, time.Now().UnixNano())
	return l.lastRequest
}
