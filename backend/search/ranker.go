package search

import (
	"context"
	"slices"
	"sync"

	"github.com/ncruces/go-sqlite3/driver"
	"github.com/ncruces/go-sqlite3/ext/fts5"

	"hearth/backend/core"
)

// Ranker orders a short list of texts, such as the descriptions of tools, as an Index would.
// It keeps the vectors of the last list, so give each kind of list a Ranker of its own.
type Ranker struct {
	embedder Embedder

	mu      sync.Mutex
	model   string
	vectors map[string][]float32
}

// Ranked is one text of the list.
type Ranked struct {
	// Index is the text's place in the list that was given.
	Index int
	Match
}

// Ranking is the texts that match, best first. Every text matches by meaning, to some degree.
type Ranking struct {
	Texts []Ranked
	// KeywordOnly says why the texts were not also compared by meaning, or is nil.
	KeywordOnly *core.Problem
}

// NewRanker makes a Ranker. With a nil embedder it ranks by keyword alone.
func NewRanker(embedder Embedder) *Ranker { return &Ranker{embedder: embedder} }

// Rank orders texts by how well they fit query.
func (r *Ranker) Rank(ctx context.Context, query string, texts []string) (Ranking, error) {
	ranked := make([]Ranked, len(texts))
	for i := range ranked {
		ranked[i].Index = i
	}
	if err := scoreKeywords(ctx, query, texts, ranked); err != nil {
		return Ranking{}, err
	}
	keywordOnly := core.AsProblem(r.scoreMeaning(ctx, query, texts, ranked))
	if err := ctx.Err(); err != nil {
		return Ranking{}, err
	}
	weight := 0.0
	if keywordOnly == nil {
		weight = weightFor(r.embedder, query)
	}
	ranked = slices.DeleteFunc(ranked, func(text Ranked) bool { return text.Keyword == 0 && !text.Compared })
	bestFirst(ranked, weight, func(text *Ranked) *Match { return &text.Match })
	return Ranking{Texts: ranked, KeywordOnly: keywordOnly}, nil
}

// scoreKeywords uses a throwaway FTS5 table, so that words are cut, stemmed and weighed exactly as in an Index.
func scoreKeywords(ctx context.Context, query string, texts []string, ranked []Ranked) error {
	words := queryTerms(query)
	if len(words) == 0 {
		return nil
	}
	db, err := driver.Open(":memory:", fts5.Register)
	if err != nil {
		return err
	}
	defer db.Close()
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	if _, err := tx.ExecContext(ctx, `CREATE VIRTUAL TABLE texts USING fts5(terms, content = '', `+tokenizer+`)`); err != nil {
		return err
	}
	for i, text := range texts {
		if _, err := tx.ExecContext(ctx, `INSERT INTO texts (rowid, terms) VALUES (?, ?)`, i, terms(text)); err != nil {
			return err
		}
	}
	rows, err := tx.QueryContext(ctx, `SELECT rowid, -bm25(texts) FROM texts WHERE texts MATCH ?`, matchAny(words...))
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var i int
		var score float64
		if err := rows.Scan(&i, &score); err != nil {
			return err
		}
		ranked[i].Keyword = score
	}
	return rows.Err()
}

func (r *Ranker) scoreMeaning(ctx context.Context, query string, texts []string, ranked []Ranked) error {
	if r.embedder == nil || r.embedder.Model() == "" {
		return NoModel()
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if model := r.embedder.Model(); model != r.model {
		r.model, r.vectors = model, nil
	}
	wanted := []string{query}
	vectors := make(map[string][]float32, len(texts))
	for _, text := range texts {
		if vectors[text] = r.vectors[text]; vectors[text] == nil {
			wanted = append(wanted, text)
		}
	}
	made, err := r.embedder.Embed(ctx, wanted)
	if err != nil {
		return err
	}
	for i := 1; i < len(wanted); i++ {
		vectors[wanted[i]] = made[i]
	}
	r.vectors = vectors
	for i, text := range texts {
		ranked[i].Similarity, ranked[i].Compared = dot(made[0], vectors[text]), true
	}
	return nil
}
