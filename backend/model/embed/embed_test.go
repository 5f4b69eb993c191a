package embed

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hearth/backend/core"
	"hearth/backend/platform/process"
)

func TestMain(m *testing.M) {
	process.AsWorker(map[string]func([]string) error{WorkerName: func(args []string) error {
		if args[0] != "crash" {
			return Work(args)
		}
		_, _ = os.CreateTemp(args[1], "start")
		panic("out of memory")
	}})
	os.Exit(m.Run())
}

func TestMissingRuntimeIsNamed(t *testing.T) {
	folder := t.TempDir()
	embedder := New(filepath.Join(folder, "absent"), func() string { return folder })
	defer embedder.Close()
	_, err := embedder.Embed(t.Context(), []string{"text"})
	assert.True(t, core.HasCode(err, core.CodeEngine))
	assert.ErrorContains(t, err, "is missing from "+folder)
}

func TestRestartsAreLimited(t *testing.T) {
	folder := t.TempDir()
	embedder := New("crash", func() string { return folder })
	defer embedder.Close()
	starts := func() int {
		_, err := embedder.Embed(t.Context(), []string{"text"})
		require.ErrorContains(t, err, "keeps stopping: panic: out of memory")
		entries, _ := os.ReadDir(folder)
		return len(entries)
	}
	assert.Equal(t, maxFailures, starts())
	assert.Equal(t, maxFailures, starts())
	embedder.Retry()
	assert.Equal(t, 2*maxFailures, starts())
}
