package service

import (
	"context"
	"sync"
	"time"

	"hearth/backend/ability/documents"
	"hearth/backend/core"
	"hearth/backend/extract"
	"hearth/backend/model/embed"
	"hearth/backend/model/onnx"
	"hearth/backend/platform/database"
	"hearth/backend/search"
)

const (
	// documentUpdateGap is the least time between two updates about documents.
	documentUpdateGap = 150 * time.Millisecond
	// screenResults is how many passages the Documents screen shows.
	screenResults = 20
)

// Documents adds, lists and searches the user's documents.
type Documents struct {
	base     *base
	embedder *embed.Embedder
	library  *documents.Library

	mu sync.Mutex
	// update is the pending news of a change, or nil.
	update *time.Timer
}

func newDocuments(shared *base, embeddingModel func() string) *Documents {
	// Where the executable cannot be found, neither is the library, and the embedder says so.
	runtime, _ := onnx.LibraryPath()
	d := &Documents{base: shared, embedder: embed.New(runtime, embeddingModel)}
	d.library = documents.Open(shared.db, d.embedder, shared.dirs.Cache, d.changed)
	return d
}

func documentSchemas() []database.Schema {
	return []database.Schema{search.Schema(), documents.Schema()}
}

func documentWorkers() map[string]func(args []string) error {
	workers := extract.Workers()
	workers[embed.WorkerName] = embed.Work
	return workers
}

// Add queues files and folders, by their full paths. Its error names those that are not there.
func (d *Documents) Add(paths []string) error { return d.library.Add(d.base.life, paths) }

// Retry reads a file that failed once more. password is for a locked PDF, and is not stored.
func (d *Documents) Retry(path, password string) error {
	return d.library.Unlock(d.base.life, path, password)
}

// Refresh looks for files that were added, changed or deleted since they were read.
func (d *Documents) Refresh() error { return d.library.Refresh(d.base.life) }

// Remove takes files and folders out of the library, and says how many files that was. The files stay on disk.
func (d *Documents) Remove(paths []string) (int, error) { return d.library.Remove(d.base.life, paths) }

// Pause stops indexing what has been added so far.
func (d *Documents) Pause() error { return d.library.Pause(d.base.life) }

// Resume takes up indexing after Pause, or after a problem stopped it.
func (d *Documents) Resume() error {
	d.embedder.Retry()
	return d.library.Resume(d.base.life)
}

// List gives count files from offset on, or all for -1, and the folders.
func (d *Documents) List(offset, count int) (documents.Listing, error) {
	return d.library.List(d.base.life, offset, count)
}

// Status gives the size of the library and the progress of indexing.
func (d *Documents) Status() (documents.Status, error) { return d.library.Status(d.base.life) }

// Search finds passages in the library.
func (d *Documents) Search(query string) (documents.Results, error) {
	return d.library.Search(d.base.life, "", query, search.Hybrid, screenResults)
}

// Passage gives a source with the rest of its page.
func (d *Documents) Passage(source core.Source) (documents.Passage, error) {
	return d.library.Passage(d.base.life, source)
}

// IndexDocuments adds files and folders to the library, and returns when they are searchable.
func (h *Hearth) IndexDocuments(ctx context.Context, paths []string, progress func(core.Progress)) (documents.Report, error) {
	return h.Documents.library.Index(ctx, "", paths, progress)
}

// SearchDocuments finds passages in the library.
func (h *Hearth) SearchDocuments(ctx context.Context, query string, mode search.Mode, limit int) (documents.Results, error) {
	return h.Documents.library.Search(ctx, "", query, mode, limit)
}

// Extract gives the text of a file, without adding it.
func (h *Hearth) Extract(ctx context.Context, path, password string) (extract.Document, error) {
	return h.Documents.library.Reader().Read(ctx, path, password)
}

// resume indexes, in the background, whatever is waiting for its text or its vectors.
func (d *Documents) resume() {
	d.embedder.Retry()
	d.library.Wake()
}

func (d *Documents) changed() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.update != nil {
		return
	}
	d.update = time.AfterFunc(documentUpdateGap, func() {
		d.mu.Lock()
		d.update = nil
		d.mu.Unlock()
		d.base.feed.changed(TopicDocuments)
	})
}

func (d *Documents) close() {
	d.library.Close()
	d.embedder.Close()
}
