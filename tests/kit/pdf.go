package kit

import (
	"path/filepath"
	"testing"

	"codeberg.org/go-pdf/fpdf"
)

// WritePDF writes a PDF with one text a page, in Latin letters, and gives its path.
func WritePDF(t testing.TB, dir, name string, pages ...string) string {
	t.Helper()
	pdf := fpdf.New("P", "mm", "A4", "")
	pdf.SetFont("Helvetica", "", 12)
	encode := pdf.UnicodeTranslatorFromDescriptor("")
	for _, text := range pages {
		pdf.AddPage()
		pdf.MultiCell(0, 7, encode(text), "", "L", false)
	}
	path := filepath.Join(dir, name)
	if err := pdf.OutputFileAndClose(path); err != nil {
		t.Fatal(err)
	}
	return path
}
