package search

import (
	"context"
	"database/sql"
	"maps"
	"slices"
	"strings"

	"hearth/backend/core"
	"hearth/backend/platform/database"
)

// Mode says which measures a search uses.
type Mode string

// The modes. Only Hybrid carries on, by keyword, where the embedding model cannot be used.
const (
	Hybrid   Mode = "hybrid"
	Keyword  Mode = "keyword"
	Semantic Mode = "semantic"
)

// leastCandidates is how many texts each measure puts forward for the fusion.
const leastCandidates = 100

// Query is one search. Text is the user's own words: nothing in it is syntax.
type Query struct {
	Text string
	Mode Mode
	// Scopes lists all that may be found.
	Scopes []string
	// Owners, where given, narrows the search to their texts.
	Owners []int64
	Limit  int
}

// Hit is a text that was found.
type Hit struct {
	ID, Owner int64
	Part      int
	Text      string
	Match
}

// Found is the hits of a search, best first.
type Found struct {
	Hits []Hit
	// KeywordOnly says why a hybrid search could not also go by meaning, or is nil.
	KeywordOnly *core.Problem
}

// Search runs a query.
func (x *Index) Search(ctx context.Context, query Query) (Found, error) {
	var found Found
	if strings.TrimSpace(query.Text) == "" {
		return found, nil
	}
	count := max(query.Limit, leastCandidates)
	var vector []float32
	var candidates []int64
	var err error
	weight := 0.0
	if query.Mode != Keyword {
		vector, err = x.embedQuery(ctx, query.Text)
		switch {
		case err == nil:
			weight = weightFor(x.embedder, query.Text)
			if candidates, err = x.nearest(ctx, query, vector, count); err != nil {
				return found, err
			}
		case query.Mode == Semantic || ctx.Err() != nil:
			return found, err
		default:
			found.KeywordOnly = core.AsProblem(err)
		}
	}
	var keywordScores map[int64]float64
	if query.Mode == Semantic {
		weight = 1
	} else if keywordScores, err = x.matching(ctx, query, count); err != nil {
		return found, err
	}
	if found.Hits, err = x.load(ctx, slices.AppendSeq(candidates, maps.Keys(keywordScores)), vector); err != nil {
		return found, err
	}
	for i := range found.Hits {
		found.Hits[i].Keyword = keywordScores[found.Hits[i].ID]
	}
	bestFirst(found.Hits, weight, func(hit *Hit) *Match { return &hit.Match })
	found.Hits = found.Hits[:min(len(found.Hits), query.Limit)]
	return found, nil
}

func (x *Index) embedQuery(ctx context.Context, text string) ([]float32, error) {
	if x.embedder.Model() == "" {
		return nil, NoModel()
	}
	vectors, err := x.embedder.Embed(ctx, []string{text})
	if err != nil {
		return nil, err
	}
	return vectors[0], nil
}

// matching gives the BM25 scores of the best items.
func (x *Index) matching(ctx context.Context, query Query, count int) (map[int64]float64, error) {
	scores := map[int64]float64{}
	words := queryTerms(query.Text)
	if len(words) == 0 {
		return scores, nil
	}
	return scores, x.db.Each(ctx, func(rows *sql.Rows) error {
		var id int64
		var score float64
		err := rows.Scan(&id, &score)
		scores[id] = score
		return err
	}, `SELECT i.id, -bm25(search_terms) AS score FROM search_terms CROSS JOIN search_items i ON i.id = search_terms.rowid
		WHERE search_terms MATCH ?1 AND collection = ?2 AND scope IN (SELECT value FROM json_each(?3))
			AND (?4 = '[]' OR owner IN (SELECT value FROM json_each(?4)))
		ORDER BY score DESC, i.id LIMIT ?5`, matchAny(words...), x.collection, list(query.Scopes), list(query.Owners), count)
}

// load reads items, and compares each with vector unless that is nil.
func (x *Index) load(ctx context.Context, ids []int64, vector []float32) ([]Hit, error) {
	var hits []Hit
	var numbers []float32
	err := x.db.Each(ctx, func(rows *sql.Rows) error {
		var hit Hit
		var packed sql.RawBytes
		err := rows.Scan(&hit.ID, &hit.Owner, &hit.Part, &hit.Text, &packed)
		if vector != nil && len(packed) > 0 {
			numbers = unpack(numbers, packed)
			hit.Similarity, hit.Compared = dot(vector, numbers), true
		}
		hits = append(hits, hit)
		return err
	}, `SELECT i.id, owner, part, text, vector FROM search_items i LEFT JOIN search_vectors ON item = i.id AND model = ?
		WHERE i.id IN (SELECT value FROM json_each(?)) ORDER BY i.id`, x.embedder.Model(), list(ids))
	return hits, err
}

// Opening gives an owner's first texts.
func (x *Index) Opening(ctx context.Context, owner int64, count int) ([]Hit, error) {
	return database.All(ctx, x.db, func(hit *Hit) []any { return []any{&hit.ID, &hit.Owner, &hit.Part, &hit.Text} },
		`SELECT id, owner, part, text FROM search_items WHERE collection = ? AND owner = ? ORDER BY id LIMIT ?`, x.collection, owner, count)
}

// Holding counts, for each hit's ID, how many of the words it holds in some form. The words come from Keywords.
func (x *Index) Holding(ctx context.Context, hits []Hit, words []string) (map[int64]int, error) {
	ids, phrases := make([]int64, len(hits)), make([]string, len(words))
	for i, hit := range hits {
		ids[i] = hit.ID
	}
	for i, word := range words {
		phrases[i] = matchAny(word)
	}
	counts := map[int64]int{}
	return counts, x.db.Each(ctx, func(rows *sql.Rows) error {
		var id int64
		err := rows.Scan(&id)
		counts[id]++
		return err
	}, `SELECT id.value FROM json_each(?) id CROSS JOIN json_each(?) phrase CROSS JOIN search_terms
		WHERE search_terms MATCH phrase.value AND search_terms.rowid = id.value`, list(ids), list(phrases))
}
