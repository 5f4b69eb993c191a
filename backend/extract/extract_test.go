package extract

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"codeberg.org/go-pdf/fpdf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hearth/backend/core"
	"hearth/backend/platform/process"
	"hearth/tests/kit"
)

func TestMain(m *testing.M) {
	process.AsWorker(Workers())
	os.Exit(m.Run())
}

// The cases share a Reader, since compiling the PDF engine takes seconds.
func TestReader(t *testing.T) {
	dir := t.TempDir()
	reader := NewReader(t.TempDir())
	defer reader.Close()
	require.NoError(t, reader.CheckPDF(t.Context()))

	locked := filepath.Join(dir, "locked.pdf")
	pdf := fpdf.New("P", "mm", "A4", "")
	pdf.SetProtection(0, "sesame", "owner")
	pdf.SetFont("Helvetica", "", 12)
	pdf.AddPage()
	pdf.Cell(0, 7, "Treasure")
	require.NoError(t, pdf.OutputFileAndClose(locked))
	huge := kit.WriteFile(t, dir, "huge.txt", strings.Repeat("word ", sampleBytes))
	require.NoError(t, os.Truncate(huge, MaxTextBytes+1))

	t.Run("failures name the file and the cause", func(t *testing.T) {
		for path, want := range map[string]core.Code{
			kit.WriteFile(t, dir, "cut.pdf", "%PDF-1.7\n1 0 obj\n<<"):                     core.CodeUnreadable,
			kit.WriteFile(t, dir, "download.pdf", "404 Not Found"):                        core.CodeUnreadable,
			kit.WritePDF(t, dir, "scan.pdf", "", ""):                                      CodeNoText,
			kit.WriteFile(t, dir, "blank.txt", " \r\n"):                                   CodeNoText,
			kit.WriteFile(t, dir, "letter.docx", "PK\x03\x04\x00\x00\x01"):                core.CodeUnreadable,
			kit.WriteFile(t, dir, "deep.rtf", `{\rtf1 `+strings.Repeat("{", 1000)):        core.CodeTooLarge,
			kit.WriteFile(t, dir, "program.txt", "\x7fELF\x02\x01\x01\x00\x00\x03"):       core.CodeUnsupported,
			kit.WriteFile(t, dir, "key", "-----BEGIN OPENSSH PRIVATE KEY-----\nnonsense"): core.CodeUnsupported,
			filepath.Join(dir, "absent.md"):                                               core.CodeNotFound,
			locked:                                                                        CodePassword,
			huge:                                                                          core.CodeTooLarge,
			dir:                                                                           core.CodeInvalid,
		} {
			_, err := reader.Read(t.Context(), path, "")
			require.ErrorContains(t, err, filepath.Base(path))
			assert.Equal(t, want, core.AsProblem(err).Code, path)
			assert.NotEmpty(t, core.AsProblem(err).Remedy, path)
		}
	})

	t.Run("pages keep their numbers, whatever the file is called", func(t *testing.T) {
		for _, name := range []string{"Grüße 日本.pdf", "misnamed.txt", "bare"} {
			document, err := reader.Read(t.Context(), kit.WritePDF(t, dir, name, "Café one", "", "Three"), "")
			require.NoError(t, err)
			assert.Equal(t, Document{PDF, true, []Page{{1, "Café one"}, {2, ""}, {3, "Three"}}}, document)
		}
	})

	t.Run("a hyphen at the end of a line stays only where it belongs", func(t *testing.T) {
		path := kit.WritePDF(t, dir, "hyphens.pdf", "An ef-\nficient, well-\nknown Anglo-\nSaxon plan is well-known.")
		document, err := reader.Read(t.Context(), path, "")
		require.NoError(t, err)
		assert.Equal(t, "An efficient, well-known Anglo-Saxon plan is well-known.", document.Pages[0].Text)
	})

	t.Run("password", func(t *testing.T) {
		_, err := reader.Read(t.Context(), locked, "barley")
		assert.ErrorContains(t, err, "not the password of locked.pdf")
		document, err := reader.Read(t.Context(), locked, "sesame")
		require.NoError(t, err)
		assert.Equal(t, "Treasure", document.Pages[0].Text)
	})

	t.Run("a note that quotes a PDF is a note", func(t *testing.T) {
		document, err := reader.Read(t.Context(), kit.WriteFile(t, dir, "note.md", "They start with %PDF-1.7 and 1 0 obj."), "")
		require.NoError(t, err)
		assert.Equal(t, Markdown, document.Format)
	})
}
