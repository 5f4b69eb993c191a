package documents

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"hearth/backend/core"
	"hearth/backend/extract"
	"hearth/backend/model/embed"
	"hearth/backend/platform/database"
	"hearth/backend/platform/process"
	"hearth/backend/search"
	"hearth/tests/kit"
)

func TestMain(m *testing.M) {
	process.AsWorker(map[string]func([]string) error{extract.PDFWorkerName: extract.PDFWork, embed.WorkerName: embed.Work})
	os.Exit(m.Run())
}

// fixture is a library, and a folder of files for it.
type fixture struct {
	*Library
	t     *testing.T
	dir   string
	words *kit.WordEmbedder
}

func newFixture(t *testing.T) fixture {
	words := &kit.WordEmbedder{}
	words.Install("words", nil)
	f := newFixtureWith(t, words)
	f.words = words
	return f
}

func newFixtureWith(t *testing.T, embedder search.Embedder) fixture {
	db, err := database.Open(t.Context(), t.TempDir(), search.Schema(), Schema())
	require.NoError(t, err)
	library := Open(db, embedder, t.TempDir(), func() {})
	t.Cleanup(func() {
		library.Close()
		require.NoError(t, db.Close())
	})
	return fixture{Library: library, t: t, dir: t.TempDir()}
}

func (f fixture) write(name, text string) string { return kit.WriteFile(f.t, f.dir, name, text) }

func (f fixture) add(conversation string, paths ...string) Report {
	report, err := f.Index(f.t.Context(), conversation, paths, nil)
	require.NoError(f.t, err)
	return report
}

// settle waits for the background job to end.
func (f fixture) settle() Status {
	require.Eventually(f.t, func() bool { return !f.isWorking() }, 2*time.Minute, 5*time.Millisecond)
	status, err := f.Status(f.t.Context())
	require.NoError(f.t, err)
	return status
}

// found gives the names of the files that a search finds.
func (f fixture) found(conversation string, mode search.Mode, query string) []string {
	results, err := f.Search(f.t.Context(), conversation, query, mode, 50)
	require.NoError(f.t, err)
	return names(results.Passages)
}

func (f fixture) states() map[string]string {
	listing, err := f.List(f.t.Context(), 0, -1)
	require.NoError(f.t, err)
	states := map[string]string{}
	for _, file := range listing.Files {
		states[filepath.Base(file.Path)] = file.State
	}
	return states
}

func (f fixture) retrieved(conversation, message string, attached ...string) []core.Source {
	action, ok := f.Retrieval(f.t.Context(), conversation, message, attached)
	if !ok {
		return nil
	}
	result, err := action.Run(f.t.Context())
	require.NoError(f.t, err)
	return result.Sources
}

func names(sources []core.Source) []string {
	var names []string
	for _, source := range sources {
		if name := filepath.Base(source.Path); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
