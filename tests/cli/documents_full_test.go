//go:build full

package cli_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hearth/tests/kit"
)

func TestSearchByMeaning(t *testing.T) {
	r := newReader(t, kit.ModelCache(t))
	kit.WriteFile(t, r.folder, "bill.txt", "The invoice is overdue.")
	cat := kit.WriteFile(t, r.folder, "cat.md", "A young cat sleeps.")
	r.run(0, "", "index", ".")
	assert.Empty(t, r.search("kitten", "--mode", "keyword"))
	results := r.search("kitten")
	require.NotEmpty(t, results)
	assert.Equal(t, cat, results[0].Path)
}

func TestEmbeddingResumesAfterKill(t *testing.T) {
	const files = 150
	r := newReader(t, kit.ModelCache(t))
	_, ready := r.killIndexing(files)
	assert.Len(t, r.search("marmot", "--mode", "keyword", "--limit", "1000"), files)
	assert.Len(t, r.search("rodent", "--mode", "semantic", "--limit", "1000"), ready())
	r.run(0, "", "index", ".")
	assert.Len(t, r.search("rodent", "--mode", "semantic", "--limit", "1000"), files)
}
