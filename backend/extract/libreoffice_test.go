//go:build full

package extract

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/tests/kit"
)

func flat(kind, body string) string {
	text := `<office:document office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.` + kind + `"`
	for _, space := range []string{"office", "text", "table"} {
		text += ` xmlns:` + space + `="urn:oasis:names:tc:opendocument:xmlns:` + space + `:1.0"`
	}
	return `<?xml version="1.0"?>` + text + ` xmlns:draw="urn:oasis:names:tc:opendocument:xmlns:drawing:1.0"><office:body><office:` + kind + `>` +
		body + `</office:` + kind + `></office:body></office:document>`
}

// One document, as LibreOffice saves it in each format, gives the same words.
func TestFilesThatARealOfficeProgramSaved(t *testing.T) {
	dir := t.TempDir()
	reader := NewReader(t.TempDir())
	defer reader.Close()
	const cell = `<table:table-cell office:value-type="string"><text:p>Köln</text:p></table:table-cell>`
	for _, c := range []struct{ source, content, endings, want string }{
		{"letter.fodt", flat("text", `<text:p>Žluťoučký 日本</text:p>`), "docx odt rtf doc epub html", "Žluťoučký 日本"},
		{"sheet.fods", flat("spreadsheet", `<table:table table:name="Towns"><table:table-row>`+cell+cell+`</table:table-row></table:table>`), "xlsx ods xls", "Köln | Köln"},
		{"talk.fodp", flat("presentation", `<draw:page/><draw:page><draw:frame><draw:text-box><text:p>Second</text:p></draw:text-box></draw:frame></draw:page>`), "pptx odp ppt", "Second"},
	} {
		kit.WriteFile(t, dir, c.source, c.content)
		for ending := range strings.FieldsSeq(c.endings) {
			save := exec.Command("soffice", "-env:UserInstallation=file://"+dir+"/profile", "--headless", "--convert-to", ending, c.source)
			save.Dir = dir
			output, err := save.CombinedOutput()
			require.NoError(t, err, string(output))
			document, err := reader.Read(t.Context(), filepath.Join(dir, strings.TrimSuffix(c.source, filepath.Ext(c.source))+"."+ending), "")
			require.NoError(t, err, ending)
			last := document.Pages[len(document.Pages)-1]
			require.Contains(t, last.Text, c.want, ending)
			require.Equal(t, c.want == "Second", document.Paged && last.Number == 2, ending)
		}
	}

	defer func(names []string) { libreOfficeNames = names }(libreOfficeNames)
	libreOfficeNames = nil
	_, err := reader.Read(t.Context(), filepath.Join(dir, "letter.doc"), "")
	require.ErrorContains(t, err, "Install LibreOffice, or save the file as .docx.")
}
