// Package search finds texts by keyword and by meaning, and fuses the two. An Index holds a collection in the
// database; a Ranker orders a short list in memory.
package search

import (
	"cmp"
	"context"
	"slices"

	"hearth/backend/core"
)

// Embedder turns texts into vectors of length 1.
type Embedder interface {
	// Model names the model that makes the vectors, or is "" while there is none.
	Model() string
	Embed(ctx context.Context, texts []string) ([][]float32, error)
	// Fluency says how much of a text is in a script that the model knows, from 0 to 1.
	Fluency(text string) float64
}

// CodeNoModel marks a search that had to do without the embedding model.
const CodeNoModel core.Code = "no_search_model"

// NoModel is the Problem of searching by meaning with no embedding model.
func NoModel() *core.Problem {
	return core.Fail(CodeNoModel, "The search model is not installed, so Hearth finds passages only by their exact words.").
		Try("Download it on the Documents screen, or run `hearth setup search`.")
}

// meaningWeight is the share of a fused score that comes from the vectors.
const meaningWeight = 0.5

// Match says how well a text fits a query.
type Match struct {
	// Score orders the results of one query, and means nothing across queries.
	Score float64
	// Keyword is the BM25 score: 0 where the text has none of the query's words.
	Keyword float64
	// Similarity is the cosine of the two vectors. Compared is false where either is missing.
	Similarity float64
	Compared   bool
}

// fuse sets each Score to a weighted sum of the two measures, each scaled to the range that these matches span.
// Unlike a fusion of ranks, this lets a clear winner by one measure stay ahead.
func fuse(matches []*Match, weight float64) {
	bestKeyword, least, most := 0.0, 1.0, -1.0
	for _, match := range matches {
		bestKeyword = max(bestKeyword, match.Keyword)
		if match.Compared {
			least, most = min(least, match.Similarity), max(most, match.Similarity)
		}
	}
	// Among a few texts the range is chance, and stretching it would turn noise into a verdict.
	const leastRange = 0.3
	least = min(least, most-leastRange)
	for _, match := range matches {
		keyword := match.Keyword / cmp.Or(bestKeyword, 1)
		// A text that still waits for its vector is judged by its words alone.
		meaning := keyword
		if match.Compared {
			meaning = (match.Similarity - least) / (most - least)
		}
		match.Score = (1-weight)*keyword + weight*meaning
	}
}

// weightFor trusts the vectors less, the less of the query the model can read.
func weightFor(embedder Embedder, query string) float64 {
	return meaningWeight * max(embedder.Fluency(query), 0.05)
}

func bestFirst[T any](items []T, weight float64, match func(*T) *Match) {
	matches := make([]*Match, len(items))
	for i := range items {
		matches[i] = match(&items[i])
	}
	fuse(matches, weight)
	slices.SortStableFunc(items, func(a, b T) int { return cmp.Compare(match(&b).Score, match(&a).Score) })
}

func dot(a, b []float32) float64 {
	var sum float32
	for i := range min(len(a), len(b)) {
		sum += a[i] * b[i]
	}
	return float64(sum)
}
