package search

import (
	"context"
	"slices"
	"sync"

	"hearth/backend/core"
)

// Ranker orders a short list of texts, such as the descriptions of tools, as an Index would.
// It keeps the words and vectors of the last list, so give each kind of list a Ranker of its own.
type Ranker struct {
	embedder Embedder

	mu       sync.Mutex
	model    string
	vectors  map[string][]float32
	keywords *keywordTable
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
	if err := r.scoreKeywords(query, texts, ranked); err != nil {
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

func (r *Ranker) scoreKeywords(query string, texts []string, ranked []Ranked) (err error) {
	words := queryTerms(query)
	if len(words) == 0 {
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.keywords == nil {
		if r.keywords, err = newKeywordTable(); err != nil {
			return err
		}
	}
	if err := r.keywords.fill(texts); err != nil {
		return err
	}
	return r.keywords.match(matchAny(words...), func(i int, score float64) { ranked[i].Keyword = score })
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
