//go:build full

package embed

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hearth/backend/core"
	"hearth/tests/kit"
)

type referenceCase struct {
	Text        string
	Times       int
	IDs         []int64
	EveryEighth []float32
}

func reference(t *testing.T) (cases []referenceCase, texts []string) {
	data, err := os.ReadFile("testdata/reference.json")
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(data, &cases))
	require.NotEmpty(t, cases)
	for _, c := range cases {
		texts = append(texts, strings.Repeat(c.Text, c.Times))
	}
	return cases, texts
}

func TestTokensMatchReference(t *testing.T) {
	tokenizer, err := loadTokenizer(filepath.Join(kit.SearchModel(t), "tokenizer.json"))
	require.NoError(t, err)
	cases, texts := reference(t)
	for i, c := range cases {
		assert.Equal(t, c.IDs, tokenizer.encode(texts[i]), "%q", c.Text)
	}
}

func TestVectorsMatchReference(t *testing.T) {
	embedder := New(kit.ONNXRuntime(t), func() string { return kit.SearchModel(t) })
	defer embedder.Close()
	cases, texts := reference(t)
	// The reference saw each text alone. Here they share batches, padding included.
	vectors, err := embedder.Embed(t.Context(), texts)
	require.NoError(t, err)
	for i, c := range cases {
		require.Len(t, vectors[i], 8*len(c.EveryEighth))
		for k, want := range c.EveryEighth {
			require.InDelta(t, want, vectors[i][8*k], 2e-5, "%q", c.Text)
		}
	}
}

func TestDamagedModelIsNamed(t *testing.T) {
	folder := t.TempDir()
	vocabulary, err := os.ReadFile(filepath.Join(kit.SearchModel(t), "tokenizer.json"))
	require.NoError(t, err)
	kit.WriteFile(t, folder, "tokenizer.json", string(vocabulary))
	kit.WriteFile(t, folder, "model.onnx", "not a model")
	embedder := New(kit.ONNXRuntime(t), func() string { return folder })
	defer embedder.Close()
	_, err = embedder.Embed(t.Context(), []string{"text"})
	assert.True(t, core.HasCode(err, core.CodeEngine))
	assert.ErrorContains(t, err, folder)
}
