package documents

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"hearth/backend/core"
	"hearth/backend/search"
)

// MaxResults is the most that one search gives.
const MaxResults = 1000

// Results are the passages that a search found, best first.
type Results struct {
	Passages []core.Source `json:"results"`
	// Keywords are the words of the query that count.
	Keywords []string `json:"keywords"`
	// KeywordOnly says why the search could not also go by meaning, or is nil.
	KeywordOnly *core.Problem `json:"keywordOnly,omitempty"`
}

// Search looks in the library, and in what is attached to conversation unless that is empty.
func (l *Library) Search(ctx context.Context, conversation, query string, mode search.Mode, limit int) (Results, error) {
	found, err := l.find(ctx, conversation, search.Query{Text: query, Mode: mode, Limit: min(limit, MaxResults)})
	if err != nil {
		return Results{}, err
	}
	sources, err := l.sources(ctx, found.Hits)
	return Results{Passages: sources, Keywords: append([]string{}, search.Keywords(query)...), KeywordOnly: found.KeywordOnly}, err
}

func (l *Library) find(ctx context.Context, conversation string, query search.Query) (search.Found, error) {
	query.Scopes = []string{"", conversation}
	found, err := l.index.Search(ctx, query)
	l.locked(func() {
		if delete(l.keywordOnly, conversation); found.KeywordOnly != nil {
			l.keywordOnly[conversation] = found.KeywordOnly
		}
	})
	return found, err
}

// sources gives a passage once, even where its file is both in the library and attached.
func (l *Library) sources(ctx context.Context, hits []search.Hit) ([]core.Source, error) {
	ids := make([]int64, len(hits))
	for i, hit := range hits {
		ids[i] = hit.Owner
	}
	owners, err := l.documentsWhere(ctx, `id IN (SELECT value FROM json_each(?))`, encode(ids))
	sources := []core.Source{}
	for _, hit := range hits {
		if at := slices.IndexFunc(owners, func(d document) bool { return d.id == hit.Owner }); at >= 0 {
			source := core.Source{Path: owners[at].path, Page: hit.Part, Paged: owners[at].paged, Text: hit.Text}
			if !slices.Contains(sources, source) {
				sources = append(sources, source)
			}
		}
	}
	return sources, err
}

// Passage is a cited text with the rest of its page, where the library still has that.
type Passage struct {
	Before string `json:"before"`
	Text   string `json:"text"`
	After  string `json:"after"`
	// Page is where the text is now, and Pages how many the file has. Pages is 0 where that is unknown.
	Page  int `json:"page"`
	Pages int `json:"pages"`
	// File is "same", "changed" since it was read, "missing", or "unlisted": there, but no longer in the library.
	File string `json:"file"`
}

// Passage finds a source on its page. The quoted text is always given, whatever became of its file.
func (l *Library) Passage(ctx context.Context, source core.Source) (Passage, error) {
	passage := Passage{Text: source.Text, Page: source.Page, File: "unlisted"}
	// A passage that was shortened to fit the model's window ends in an ellipsis.
	quote := strings.TrimSpace(strings.TrimSuffix(source.Text, "…"))
	var page string
	var size, modified int64
	err := l.db.One(ctx, []any{&page, &passage.Page, &passage.Pages, &size, &modified}, `SELECT text, page, pages, size, modified
		FROM documents CROSS JOIN document_pages ON document = id WHERE path = ? AND instr(text, ?) ORDER BY page != ?, modified DESC LIMIT 1`,
		source.Path, quote, source.Page)
	info, statErr := os.Stat(source.Path)
	switch {
	case err == nil:
		if strings.Contains(page, source.Text) {
			quote = source.Text
		}
		passage.Before, passage.After, _ = strings.Cut(page, quote)
		passage.Text, passage.File = quote, "changed"
		if statErr == nil && info.Size() == size && info.ModTime().UnixNano() == modified {
			passage.File = "same"
		}
	case errors.Is(err, sql.ErrNoRows):
		err = unlessNoRows(l.db.One(ctx, []any{&passage.File}, `SELECT 'changed' FROM documents WHERE path = ?`, source.Path))
	}
	if errors.Is(statErr, fs.ErrNotExist) {
		passage.File = "missing"
	}
	return passage, err
}
