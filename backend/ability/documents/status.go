package documents

import (
	"context"
	"fmt"
	"time"

	"hearth/backend/core"
	"hearth/backend/platform/database"
	"hearth/backend/search"
)

// File is one row of the library.
type File struct {
	Path string `json:"path"`
	// State is "waiting", "embedding" (found by keyword already), "ready", "paused" or "failed".
	State string `json:"state"`
	Size  int64  `json:"size"`
	// Pages is 0 for a format without pages. BlankPages are those without text.
	Pages      int           `json:"pages"`
	BlankPages int           `json:"blankPages"`
	Problem    *core.Problem `json:"problem,omitempty"`
}

// Folder is a folder that was added to the library.
type Folder struct {
	Path  string `json:"path"`
	Files int    `json:"files"`
	// Skipped counts its files of other formats.
	Skipped int `json:"skipped"`
}

// Listing is a part of the library's files, and all of its folders.
type Listing struct {
	Files   []File   `json:"files"`
	Folders []Folder `json:"folders"`
}

// Status is the state of the library and of its indexing.
type Status struct {
	Files   int `json:"files"`
	Failed  int `json:"failed"`
	Folders int `json:"folders"`
	// Paused counts the files and folders that wait for Resume.
	Paused int `json:"paused"`
	// Progress is set while there is work.
	Progress *core.Progress `json:"progress,omitempty"`
	// ByMeaning is true where the embedding model is installed.
	ByMeaning bool `json:"byMeaning"`
	// Problem is why indexing stopped. Resume tries again.
	Problem *core.Problem `json:"problem,omitempty"`
}

// List gives count files from offset on, or all for -1: failed ones first, then the newest.
func (l *Library) List(ctx context.Context, offset, count int) (listing Listing, err error) {
	listing.Files, err = database.All(ctx, l.db, func(f *File) []any {
		return []any{&f.Path, &f.State, &f.Size, &f.Pages, &f.BlankPages, storedProblem{&f.Problem}}
	}, `SELECT path, CASE WHEN state = 'failed' THEN state WHEN state = 'read' AND (?1 = '' OR `+lacking+` = 0) THEN 'ready'
			WHEN paused THEN 'paused' WHEN state = 'read' THEN 'embedding' ELSE state END, size, pages * paged, blank_pages, problem
		FROM documents WHERE conversation = '' ORDER BY state != 'failed', requested DESC, path LIMIT ?2 OFFSET ?3`, l.embedder.Model(), count, offset)
	if err != nil {
		return listing, err
	}
	listing.Folders, err = database.All(ctx, l.db, func(f *Folder) []any { return []any{&f.Path, &f.Files, &f.Skipped} },
		`SELECT f.path, (SELECT count(*) FROM documents WHERE conversation = '' AND `+within("f.path")+`), skipped
		FROM document_folders f WHERE conversation = '' ORDER BY f.path`)
	return listing, err
}

// Status gives the present state.
func (l *Library) Status(ctx context.Context) (Status, error) {
	status := Status{ByMeaning: l.embedder.Model() != ""}
	l.locked(func() {
		if status.Problem = l.queue.problem; l.queue.progress.Label != "" {
			status.Progress = new(l.queue.progress)
		}
	})
	err := l.db.One(ctx, []any{&status.Files, &status.Failed, &status.Folders, &status.Paused}, `SELECT count(*),
		count(*) FILTER (WHERE state = 'failed'), (SELECT count(*) FROM document_folders WHERE conversation = ''),
		(SELECT count(*) FROM documents WHERE paused AND `+unfinished+`) + (SELECT count(*) FROM document_folders WHERE paused)
		FROM documents WHERE conversation = ''`, l.embedder.Model())
	return status, err
}

// unread counts the files and folders, given the conversation ?2, that no search can see yet.
const unread = `(SELECT count(*) FROM documents WHERE state = 'waiting' AND conversation IN ('', ?2))
	+ (SELECT count(*) FROM document_folders WHERE waiting AND conversation IN ('', ?2))`

// Incomplete says why the conversation's last search was less than whole, or gives nil.
func (l *Library) Incomplete(ctx context.Context, conversation string) *core.Problem {
	var readable, waiting, unembedded, paused int
	err := l.db.One(ctx, []any{&readable, &waiting, &unembedded, &paused}, `SELECT count(*) FILTER (WHERE passages > 0), `+unread+`,
		count(*) FILTER (WHERE `+lacking+` > 0), count(*) FILTER (WHERE paused AND `+unfinished+`)
		FROM documents WHERE conversation IN ('', ?2)`, l.embedder.Model(), conversation)
	if err != nil {
		return core.AsProblem(err)
	}
	var keywordOnly, stopped *core.Problem
	l.locked(func() { keywordOnly, stopped = l.keywordOnly[conversation], l.queue.problem })
	remedy := "Ask again when indexing has finished."
	if paused > 0 {
		remedy = "Resume indexing on the Documents screen."
	} else if !l.isWorking() {
		remedy = "Open Hearth's window, or add them again, to finish indexing."
	}
	switch {
	case stopped != nil && waiting+unembedded > 0:
		return stopped
	case waiting > 0:
		return core.Fail(core.CodeBusy, "The search left out %s that Hearth has not read yet.", countOf(waiting, "document")).Try("%s", remedy)
	case readable == 0:
		return nil
	case l.embedder.Model() == "":
		return search.NoModel()
	case keywordOnly == nil && unembedded > 0:
		return core.Fail(core.CodeBusy, "So far, %s can be searched only by exact words.", countOf(unembedded, "document")).Try("%s", remedy)
	}
	return keywordOnly
}

// AwaitFresh waits, for a short while at most, until a few files that were just added are searchable.
func (l *Library) AwaitFresh(ctx context.Context, progress func(core.Progress)) {
	const (
		patience    = 20 * time.Second
		fresh       = time.Minute
		fewFiles    = 25
		fewPassages = 250
	)
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	since := time.Now().Add(-fresh).UnixNano()
	for told := false; ctx.Err() == nil; told = true {
		var files, passages int
		recent := &job{library: l, conversation: new(""), since: since}
		err := l.db.One(ctx, []any{&files, &passages}, `SELECT count(*) FILTER (WHERE state = 'waiting')
			+ (SELECT count(*) FROM document_folders WHERE waiting AND `+inJob+`), coalesce(sum(`+lacking+`), 0) * (?1 != '')
			FROM documents WHERE `+inJob, recent.args()...)
		if err != nil || !l.isWorking() || files > fewFiles || (files == 0 && (passages == 0 || passages > fewPassages)) {
			return
		}
		if !told {
			progress(core.Progress{Label: "Reading the documents you just added"})
		}
		select {
		case <-ctx.Done():
		case <-time.After(50 * time.Millisecond):
		}
	}
}

func countOf(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
