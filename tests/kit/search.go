package kit

import (
	"context"
	"hash/fnv"
	"math"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// SearchModel is the folder of the real embedding model.
func SearchModel(t testing.TB) string {
	return filepath.Join(ModelCache(t), "models", "all-minilm-l6-v2")
}

// ONNXRuntime is the library that the build put beside the binary.
func ONNXRuntime(t testing.TB) string {
	found, _ := filepath.Glob(filepath.Join(filepath.Dir(Binary(t)), "lib", "*onnxruntime.*"))
	if len(found) != 1 {
		t.Fatalf("want one ONNX Runtime beside the binary, found %v", found)
	}
	return found[0]
}

// WordEmbedder stands in for the embedding model where a test is about bookkeeping, not meaning.
// Texts are alike when they share words.
type WordEmbedder struct {
	mu       sync.Mutex
	model    string
	err      error
	embedded []string
}

// Install sets the model's name, and the error that Embed gives. With no name, there is no model.
func (e *WordEmbedder) Install(model string, err error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.model, e.err = model, err
}

// Embedded gives the texts that were embedded since it was last called.
func (e *WordEmbedder) Embedded() []string {
	e.mu.Lock()
	defer e.mu.Unlock()
	texts := e.embedded
	e.embedded = nil
	return texts
}

// Model gives the name from Install.
func (e *WordEmbedder) Model() string {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.model
}

// Fluency is always 1.
func (e *WordEmbedder) Fluency(string) float64 { return 1 }

// Embed hashes each word to one dimension.
func (e *WordEmbedder) Embed(_ context.Context, texts []string) ([][]float32, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.err != nil {
		return nil, e.err
	}
	e.embedded = append(e.embedded, texts...)
	vectors := make([][]float32, len(texts))
	for i, text := range texts {
		vectors[i] = make([]float32, 383)
		used := map[int]bool{}
		for word := range strings.FieldsSeq(strings.ToLower(text)) {
			hash := fnv.New32a()
			_, _ = hash.Write([]byte(strings.Trim(word, ".,?!")))
			used[int(hash.Sum32())%len(vectors[i])] = true
		}
		for dimension := range used {
			vectors[i][dimension] = float32(1 / math.Sqrt(float64(len(used))))
		}
	}
	return vectors, nil
}
