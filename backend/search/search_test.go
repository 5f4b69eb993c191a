package search

import (
	"database/sql"
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"hearth/backend/core"
	"hearth/backend/platform/database"
	"hearth/tests/kit"
)

type testIndex struct {
	*Index
	t *testing.T
}

func openIndex(t *testing.T, home, collection string, embedder Embedder) testIndex {
	db, err := database.Open(t.Context(), home, Schema())
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, db.Close()) })
	return testIndex{NewIndex(db, collection, embedder), t}
}

func installed() *kit.WordEmbedder {
	embedder := &kit.WordEmbedder{}
	embedder.Install("words", nil)
	return embedder
}

func (x testIndex) put(scope string, owner int64, texts ...string) {
	var items []Item
	for _, text := range texts {
		items = append(items, NewItem(1, "", text, ""))
	}
	ctx := x.t.Context()
	require.NoError(x.t, x.db.Write(ctx, func(tx *sql.Tx) error { return x.Replace(ctx, tx, scope, owner, items) }))
	lacking, err := x.Embed(ctx, []int64{owner}, len(texts))
	require.NoError(x.t, err)
	require.Empty(x.t, lacking)
}

func (x testIndex) texts(mode Mode, query string) []string {
	found, err := x.Search(x.t.Context(), Query{Text: query, Mode: mode, Scopes: []string{""}, Limit: 10})
	require.NoError(x.t, err)
	var texts []string
	for _, hit := range found.Hits {
		texts = append(texts, hit.Text)
	}
	return texts
}

func TestKeywordsInManyScripts(t *testing.T) {
	x := openIndex(t, t.TempDir(), "test", installed())
	texts := []string{"Marmots were sleeping", "Crème brûlée", "我住在北京市", "東京タワーへ行く", "서울에서 만나요", "مَرْحَبًا بكم", "नमस्ते दुनिया", "to be or not to be", "ﬁnal ＡＢＣ"}
	x.put("", 1, texts...)
	for query, want := range map[string]int{
		"what's a MARMOT?": 0, "sleeps": 0, "creme": 1, "北京": 2, "市": 2, "住": 2, "タワー": 3, "서울": 4, "مرحبا": 5, "दुनिया": 6,
		"to be or not": 7, "final": 8, "abc": 8, `marmot NOT sleeping`: 0, `terms:"marmot* (`: 0,
	} {
		assert.Equal(t, texts[want], append(x.texts(Keyword, query), "")[0], query)
	}
	assert.Empty(t, x.texts(Keyword, "京北"))
}

func TestAnyTextIsAQueryThatFindsItself(t *testing.T) {
	require.NoError(t, flag.Set("rapid.seed", "1"))
	x := openIndex(t, t.TempDir(), "test", installed())
	syntax := rapid.SampledFrom([]string{`"`, "'", "*", "^", "(", ")", ":", "-", "+", "{", " NEAR(", " AND ", " OR ", " NOT ", "\x00", "\xff", "北", "\u0301"})
	rapid.Check(t, func(t *rapid.T) {
		var text string
		for _, piece := range rapid.SliceOf(rapid.OneOf(syntax, rapid.String())).Draw(t, "pieces") {
			text += piece
		}
		x.put("", 1, text)
		require.Equal(t, len(Words(text)) > 0, len(x.texts(Keyword, text)) == 1)
	})
}

func TestSearchSeesWhatAnotherProcessWrote(t *testing.T) {
	home := t.TempDir()
	reader, writer := openIndex(t, home, "test", installed()), openIndex(t, home, "test", installed())
	writer.put("", 1, "marmot")
	assert.Equal(t, []string{"marmot"}, reader.texts(Semantic, "marmot"))

	// More than a search takes as candidates, so that vectors left in memory would crowd out the living one.
	stale := make([]string, 2*leastCandidates)
	for i := range stale {
		stale[i] = fmt.Sprint("badger ", i)
	}
	writer.put("", 1, stale...)
	assert.Len(t, reader.texts(Semantic, "badger"), 10)
	writer.put("", 1, "otter")
	assert.Equal(t, []string{"otter"}, reader.texts(Semantic, "badger"))
	assert.Empty(t, reader.texts(Keyword, "badger marmot"))
}

func TestScopesCollectionsAndModelsStayApart(t *testing.T) {
	home, embedder := t.TempDir(), installed()
	x := openIndex(t, home, "test", embedder)
	x.put("", 1, "marmot shared")
	x.put("private", 2, "marmot private")
	openIndex(t, home, "other", embedder).put("", 1, "marmot elsewhere")
	for _, mode := range []Mode{Hybrid, Keyword, Semantic} {
		assert.Equal(t, []string{"marmot shared"}, x.texts(mode, "marmot"), mode)
	}
	embedder.Install("newer", nil)
	assert.Empty(t, x.texts(Semantic, "marmot"))
	assert.Equal(t, []string{"marmot shared"}, x.texts(Hybrid, "marmot"))
}

func TestHybridSaysWhenItFallsBack(t *testing.T) {
	embedder := installed()
	x := openIndex(t, t.TempDir(), "test", embedder)
	x.put("", 1, "marmot")
	broken := core.Fail(core.CodeEngine, "Broken.")
	embedder.Install("words", broken)
	query := Query{Text: "marmot", Mode: Hybrid, Scopes: []string{""}, Limit: 1}
	found, err := x.Search(t.Context(), query)
	require.NoError(t, err)
	assert.Len(t, found.Hits, 1)
	assert.Equal(t, broken, found.KeywordOnly)
	query.Mode = Semantic
	_, err = x.Search(t.Context(), query)
	assert.Equal(t, broken, err)
}

func TestQuantizingKeepsTheProduct(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for size := 381; size <= 384; size++ {
		a, b := make([]float32, size), make([]float32, size)
		for i := range a {
			a[i], b[i] = float32(random.NormFloat64()/20), float32(random.NormFloat64()/20)
		}
		bytesA, scaleA := quantize(a)
		bytesB, scaleB := quantize(unpack(nil, pack(b)))
		assert.InDelta(t, dot(a, b), float32(dotBytes(bytesA, bytesB))*scaleA*scaleB, 0.002)
	}
}

func TestRanker(t *testing.T) {
	texts := []string{"List a folder", "Reads a file", "Search files and read them all aloud"}
	order := func(ranker *Ranker) (order []int, keywordOnly *core.Problem) {
		ranking, err := ranker.Rank(t.Context(), "read file", texts)
		require.NoError(t, err)
		for _, text := range ranking.Texts {
			order = append(order, text.Index)
		}
		return order, ranking.KeywordOnly
	}
	got, keywordOnly := order(NewRanker(nil))
	assert.Equal(t, []int{1, 2}, got)
	assert.Equal(t, NoModel(), keywordOnly)

	embedder := installed()
	ranker := NewRanker(embedder)
	got, keywordOnly = order(ranker)
	assert.Equal(t, []int{1, 2, 0}, got)
	assert.Nil(t, keywordOnly)
	embedder.Embedded()
	again, _ := order(ranker)
	assert.Equal(t, got, again)
	assert.Equal(t, []string{"read file"}, embedder.Embedded())
}
