package cli_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hearth/backend/ability/documents"
	"hearth/backend/core"
	"hearth/backend/platform/paths"
	"hearth/backend/service"
	"hearth/tests/kit"
)

// reader is a user of the real binary with a new home, and a folder of documents where commands are typed.
type reader struct {
	t      *testing.T
	dirs   paths.Dirs
	folder string
}

func newReader(t *testing.T, cache string) reader {
	return reader{t, paths.Dirs{Home: t.TempDir(), Cache: cache}, t.TempDir()}
}

func (r reader) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(r.t.Context(), kit.Binary(r.t), args...)
	cmd.Dir, cmd.Env = r.folder, append(os.Environ(), "HEARTH_HOME="+r.dirs.Home, "HEARTH_CACHE="+r.dirs.Cache)
	return cmd
}

func (r reader) run(wantCode int, input string, args ...string) (stdout, stderr string) {
	r.t.Helper()
	var out, errOut bytes.Buffer
	cmd := r.command(args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &out, &errOut
	_ = cmd.Run()
	require.Equal(r.t, wantCode, cmd.ProcessState.ExitCode(), errOut.String())
	return out.String(), errOut.String()
}

func (r reader) search(args ...string) []core.Source {
	r.t.Helper()
	stdout, _ := r.run(0, "", append([]string{"search", "--json"}, args...)...)
	var results documents.Results
	require.NoError(r.t, json.Unmarshal([]byte(stdout), &results))
	return results.Passages
}

// killIndexing starts `index`, and kills it once some of its files are ready. It gives the home, opened in this process.
func (r reader) killIndexing(files int) (h *service.Hearth, ready func() int) {
	for i := range files {
		kit.WriteFile(r.t, r.folder, fmt.Sprint(i, ".txt"), strings.Repeat(fmt.Sprintf("Marmot number%d sleeps. ", i), 20))
	}
	h, err := service.Open(r.dirs)
	require.NoError(r.t, err)
	r.t.Cleanup(func() { assert.NoError(r.t, h.Close()) })
	ready = func() (count int) {
		listing, err := h.Documents.List(0, -1)
		assert.NoError(r.t, err)
		for _, file := range listing.Files {
			if file.State == "ready" {
				count++
			}
		}
		return count
	}
	cmd := r.command("index", ".")
	require.NoError(r.t, cmd.Start())
	require.Eventually(r.t, func() bool { return ready() > 0 }, 2*time.Minute, time.Millisecond)
	require.NoError(r.t, cmd.Process.Kill())
	require.Error(r.t, cmd.Wait())
	require.Less(r.t, ready(), files)
	return h, ready
}

func TestDocumentCommands(t *testing.T) {
	r := newReader(t, t.TempDir())
	pdf := kit.WritePDF(t, r.folder, "animals.pdf", "The otter swims.", "The marmot sleeps until April.")
	kit.WriteFile(t, r.folder, "broken.pdf", "%PDF-1.7\n1 0 obj\n<<")
	kit.WriteFile(t, r.folder, "note.txt", "The \x1b[2Jbadger wakes.")

	stdout, stderr := r.run(1, "", "index", ".")
	assert.Equal(t, "2 indexed, 0 skipped, 1 failed\n", stdout)
	assert.Contains(t, stderr, "broken.pdf is damaged")
	_, stderr = r.run(0, "", "index", "note.txt")
	assert.Contains(t, stderr, "The search model is not installed")

	assert.Equal(t, []core.Source{{Path: pdf, Page: 2, Paged: true, Text: "The marmot sleeps until April."}}, r.search("when do marmots sleep?"))
	stdout, _ = r.run(0, "otter\n\nzebra", "search", "-", "--json", "--mode", "keyword")
	lines := strings.Split(strings.TrimSpace(stdout), "\n")
	require.Len(t, lines, 3)
	assert.Contains(t, lines[0], "The otter swims.")
	assert.Contains(t, lines[2], `"results":[]`)
	stdout, _ = r.run(0, "", "search", "wakes")
	assert.Contains(t, stdout, "The [2Jbadger wakes.")
	r.run(1, "", "search", "--mode", "semantic", "otter")
	r.run(2, "", "search", "--mode", "psychic", "otter")
	r.run(2, "", "search", "--limit", "0", "otter")

	stdout, _ = r.run(0, "", "extract", "animals.pdf", "--json")
	assert.JSONEq(t, `{"format":"pdf","paged":true,"pages":[{"page":1,"text":"The otter swims."},{"page":2,"text":"The marmot sleeps until April."}]}`, stdout)

	r.run(0, "", "documents", "remove", "animals.pdf")
	r.run(1, "", "documents", "remove", "animals.pdf")
	assert.Empty(t, r.search("marmot"))
	assert.FileExists(t, pdf)
	stdout, _ = r.run(0, "", "documents", "list")
	assert.Contains(t, stdout, "failed     "+filepath.Join(r.folder, "broken.pdf"))
	assert.NotContains(t, stdout, "animals.pdf")
}

func TestReadingResumesAfterKill(t *testing.T) {
	const files = 2000
	r := newReader(t, t.TempDir())
	h, ready := r.killIndexing(files)
	h.Resume()
	require.Eventually(t, func() bool { return ready() == files }, 2*time.Minute, 100*time.Millisecond)
	assert.Len(t, r.search("number0 number1000 number1999"), 3)
}
