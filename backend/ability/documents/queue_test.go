package documents

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"codeberg.org/go-pdf/fpdf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hearth/backend/core"
	"hearth/backend/extract"
	"hearth/backend/search"
)

func TestFolderIsSifted(t *testing.T) {
	f := newFixture(t)
	for _, name := range []string{"a.txt", "deep/b.MD", "README", ".hidden.txt", ".git/c.txt", "~$lock.txt", "node_modules/d.md", "photo.jpg"} {
		f.write(name, "The marmot sleeps.")
	}
	f.write("empty.txt", "")
	f.write("blank.txt", "\n")
	require.NoError(t, os.Symlink(f.dir, filepath.Join(f.dir, "deep", "loop")))
	require.NoError(t, os.Symlink("self.txt", filepath.Join(f.dir, "self.txt")))

	report := f.add("", f.dir, filepath.Join(f.dir, "typo.txt"))
	assert.Equal(t, [2]int{3, 4}, [2]int{report.Indexed, report.Skipped})
	require.Len(t, report.Failed, 2)
	assert.ErrorContains(t, Summarise(report.Failed), "typo.txt. blank.txt has no text.")
	assert.Equal(t, map[string]string{"a.txt": "ready", "b.MD": "ready", "README": "ready", "blank.txt": "failed"}, f.states())
}

func TestOnlyChangesAreWorkedOn(t *testing.T) {
	f := newFixture(t)
	same := f.write("same.txt", "The otter swims.")
	f.write("edited.md", "# One\nThe marmot sleeps.\n# Two\nThe hare runs.")
	gone, moved := f.write("gone.txt", "The lynx hides."), f.write("moved.txt", "The stoat hunts.")
	f.write("emptied.txt", "The vole digs.")
	f.add("", f.dir)
	f.words.Embedded()

	// The same size and time with other words: reading the file again would show.
	before, err := os.Stat(same)
	require.NoError(t, err)
	require.NoError(t, os.Chtimes(f.write("same.txt", "The eagle soars."), before.ModTime(), before.ModTime()))
	f.write("edited.md", "# One\nThe badger wakes up.\n# Two\nThe hare runs.")
	f.write("emptied.txt", "")
	f.write("copy.txt", "The stoat hunts.")
	require.NoError(t, os.Remove(gone))
	require.NoError(t, f.Refresh(t.Context()))
	f.settle()

	assert.Equal(t, []string{"One\n# One\nThe badger wakes up."}, f.words.Embedded())
	assert.Empty(t, f.found("", search.Keyword, "eagle marmot lynx vole"))
	assert.ElementsMatch(t, []string{"same.txt", "edited.md", "copy.txt", filepath.Base(moved)}, f.found("", search.Semantic, "animal"))
}

func TestUnpluggedFolderKeepsItsIndex(t *testing.T) {
	f := newFixture(t)
	drive := filepath.Dir(f.write("drive/a.txt", "The marmot sleeps."))
	f.add("", drive)
	require.NoError(t, os.RemoveAll(drive))
	assert.True(t, core.HasCode(f.Refresh(t.Context()), core.CodeNotFound))
	f.settle()
	assert.Equal(t, []string{"a.txt"}, f.found("", search.Hybrid, "marmot"))
}

func TestRemoveStopsAtTheFolderName(t *testing.T) {
	f := newFixture(t)
	for _, name := range []string{"tax/a.txt", "tax/old/b.txt", "tax 2/c.txt", "tax.txt", "taxi/d.txt"} {
		f.write(name, "marmot")
	}
	f.add("", f.dir)
	removed, err := f.Remove(t.Context(), []string{filepath.Join(f.dir, "tax"), ""})
	require.NoError(t, err)
	assert.Equal(t, 2, removed)
	assert.ElementsMatch(t, []string{"c.txt", "tax.txt", "d.txt"}, f.found("", search.Hybrid, "marmot"))
}

func TestKeywordsWorkBeforeVectors(t *testing.T) {
	f := newFixture(t)
	f.words.Install("", nil)
	assert.Equal(t, search.NoModel(), f.add("", f.write("a.txt", "The marmot sleeps.")).KeywordOnly)
	assert.Equal(t, []string{"a.txt"}, f.found("", search.Hybrid, "marmot"))
	assert.Equal(t, search.NoModel(), f.Incomplete(t.Context(), ""))

	broken := core.Fail(core.CodeEngine, "Broken.")
	f.words.Install("words", broken)
	f.Wake()
	assert.Equal(t, broken, f.settle().Problem)
	assert.Equal(t, broken, f.Incomplete(t.Context(), ""))
	assert.Equal(t, map[string]string{"a.txt": "embedding"}, f.states())

	f.words.Install("words", nil)
	require.NoError(t, f.Resume(t.Context()))
	assert.Nil(t, f.settle().Problem)
	assert.Equal(t, []string{"a.txt"}, f.found("", search.Semantic, "marmot"))
	assert.Nil(t, f.Incomplete(t.Context(), ""))
}

func TestPauseHoldsOnlyWhatCameBefore(t *testing.T) {
	f := newFixture(t)
	release := f.goFirst()
	require.NoError(t, f.Add(t.Context(), []string{f.write("a.txt", "marmot"), filepath.Dir(f.write("sub/b.txt", "marmot"))}))
	require.NoError(t, f.Pause(t.Context()))
	release()
	require.NoError(t, f.Add(t.Context(), []string{f.write("later.txt", "marmot")}))
	f.AwaitFresh(t.Context(), func(core.Progress) {})
	assert.Equal(t, []string{"later.txt"}, f.found("", search.Semantic, "marmot"))
	assert.Equal(t, 2, f.settle().Paused)
	assert.ErrorContains(t, f.Incomplete(t.Context(), ""), "left out 2 documents")

	require.NoError(t, f.Resume(t.Context()))
	assert.Equal(t, Status{Files: 3, Folders: 1, ByMeaning: true}, f.settle())
	assert.Len(t, f.found("", search.Semantic, "marmot"), 3)
}

func TestCancelledIndexStaysCancelled(t *testing.T) {
	f := newFixture(t)
	ctx, cancel := context.WithCancel(t.Context())
	_, err := f.Index(ctx, "", []string{f.write("a.txt", "marmot")}, func(core.Progress) { cancel() })
	require.ErrorIs(t, err, context.Canceled)
	f.Wake()
	f.settle()
	assert.Equal(t, map[string]string{"a.txt": "paused"}, f.states())
}

func TestFullDiskFailsOnlyWhatDoesNotFit(t *testing.T) {
	f := newFixture(t)
	var pages int
	require.NoError(t, f.db.One(t.Context(), []any{&pages}, `PRAGMA page_count`))
	_, err := f.db.Exec(t.Context(), fmt.Sprint(`PRAGMA max_page_count = `, pages+20))
	require.NoError(t, err)
	big := f.write("big.txt", strings.Repeat("The badger wakes. ", 20_000))
	f.write("small.txt", "The marmot sleeps.")

	report := f.add("", f.dir)
	require.Len(t, report.Failed, 1)
	assert.EqualError(t, report.Failed[0].Problem, "The disk is full, so Hearth could not add big.txt. Free some space, then try again.")
	assert.Equal(t, []string{"small.txt"}, f.found("", search.Hybrid, "marmot badger"))

	_, err = f.db.Exec(t.Context(), `PRAGMA max_page_count = 1000000`)
	require.NoError(t, err)
	assert.Empty(t, f.add("", big).Failed)
}

func TestLockedPDFIsReadOnceWithItsPassword(t *testing.T) {
	f := newFixture(t)
	path := filepath.Join(f.dir, "locked.pdf")
	pdf := fpdf.New("P", "mm", "A4", "")
	pdf.SetProtection(0, "sesame", "owner")
	pdf.SetFont("Helvetica", "", 12)
	pdf.AddPage()
	pdf.Cell(0, 7, "Treasure")
	require.NoError(t, pdf.OutputFileAndClose(path))
	assert.True(t, core.HasCode(Summarise(f.add("", path).Failed), extract.CodePassword))

	require.NoError(t, f.Unlock(t.Context(), path, "sesame"))
	f.settle()
	assert.Empty(t, f.add("", path).Failed)
	assert.Equal(t, []string{"locked.pdf"}, f.found("", search.Keyword, "treasure"))
	assert.Empty(t, f.passwords)
}
