package formats

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
)

func zipped(parts map[string]string) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, content := range parts {
		part, _ := archive.CreateHeader(&zip.FileHeader{Name: name})
		_, _ = part.Write([]byte(content))
	}
	_ = archive.Close()
	return data.Bytes()
}

// relations takes pairs of a type and a target. A link's id is its place, from r0.
func relations(pairs ...string) string {
	text := `<Relationships>`
	for i := 0; i < len(pairs); i += 2 {
		text += fmt.Sprintf(`<Relationship Id="r%d" Type="x/%s" Target="%s"/>`, i/2, pairs[i], pairs[i+1])
	}
	return text + `</Relationships>`
}

func p(properties, text string) string {
	return `<w:p><w:pPr>` + properties + `</w:pPr><w:r><w:t>` + text + `</w:t></w:r></w:p>`
}

func listed(list, level int) string {
	return fmt.Sprintf(`<w:numPr><w:ilvl w:val="%d"/><w:numId w:val="%d"/></w:numPr>`, level, list)
}

func word(body string) []byte {
	level := func(n int, format, text string) string {
		return fmt.Sprintf(`<w:lvl w:ilvl="%d"><w:start w:val="1"/><w:numFmt w:val="%s"/><w:lvlText w:val="%s"/></w:lvl>`, n, format, text)
	}
	return zipped(map[string]string{
		"_rels/.rels":              relations("officeDocument", "/word/Main.xml"),
		"word/main.xml":            "\ufeff<?xml version=\"1.0\"?><w:document><w:body>" + body + `</w:body></w:document>`,
		"word/_rels/main.xml.rels": relations("styles", "s.xml", "numbering", "n.xml", "footnotes", "f.xml", "header", "h.xml", "header", "h.xml", "footer", "gone.xml"),
		"word/s.xml": `<w:styles><w:style w:styleId="Titre2"><w:name w:val="heading 2"/></w:style>
			<w:style w:styleId="Clause"><w:basedOn w:val="Titre2"/><w:pPr>` + listed(1, 0) + `</w:pPr></w:style></w:styles>`,
		"word/n.xml": `<w:numbering><w:abstractNum w:abstractNumId="7">` + level(0, "decimal", "%1.") + level(1, "lowerLetter", "%1(%2)") + level(2, "upperRoman", "%3") +
			`</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num><w:num w:numId="2"><w:abstractNumId w:val="7"/>
			<w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride></w:num></w:numbering>`,
		"word/f.xml": `<w:footnotes><w:footnote w:id="0"><w:p/></w:footnote><w:footnote w:id="2">` + p("", "In writing.") + `</w:footnote></w:footnotes>`,
		"word/h.xml": `<w:hdr>` + p("", "Draft") + `</w:hdr>`,
	})
}

var contract = p(`<w:pStyle w:val="Clause"/>`, "Rent") + p(listed(1, 1), "Monthly") + p(listed(1, 1), "In advance") + p(listed(1, 2), "By transfer") +
	`<w:p><w:pPr>` + listed(1, 0) + `<w:rPr><w:del/></w:rPr></w:pPr><w:del><w:r><w:delText>Gone</w:delText></w:r></w:del></w:p>` +
	p(`<w:pStyle w:val="Clause"/>`, "Notice") + p(listed(1, 1), "Again a") + p(listed(2, 0), "Restarted") +
	`<w:p><w:r><w:t>Give </w:t></w:r><w:moveFrom><w:r><w:t>six</w:t></w:r></w:moveFrom><w:ins><w:r><w:t>three</w:t></w:r></w:ins>
		<w:r><w:instrText>PAGE</w:instrText><w:t> months &amp; a day</w:t><w:footnoteReference w:id="2"/>
		<mc:AlternateContent><mc:Choice><w:txbxContent>` + p("", "Boxed") + `</w:txbxContent></mc:Choice>
		<mc:Fallback><w:txbxContent>` + p("", "Boxed") + `</w:txbxContent></mc:Fallback></mc:AlternateContent></w:r></w:p>` +
	`<w:tbl><w:tr><w:tc><w:tcPr><w:gridSpan w:val="2"/></w:tcPr>` + p("", "Wide") + `</w:tc><w:tc>` + p("", "C") + `</w:tc></w:tr>
		<w:tr><w:trPr><w:del/></w:trPr><w:tc>` + p("", "Gone") + `</w:tc></w:tr>
		<w:tr><w:tc>` + p("", "a") + p("", "too") + `</w:tc><w:tc>` + p("", "b") + `</w:tc></w:tr></w:tbl>`

func requireContent(t *testing.T, data []byte, want Content) {
	t.Helper()
	got, err := ReadContainer(data, "")
	require.NoError(t, err)
	require.Equal(t, want, got)
}

func paragraphs(texts ...string) string { return strings.Join(texts, "\n\n") }

func TestWord(t *testing.T) {
	requireContent(t, word(contract), Content{Format: "docx", Sections: []string{paragraphs(
		"## 1. Rent", "1(a) Monthly", "1(b) In advance", "I By transfer", "## 2. Notice", "2(a) Again a", "9. Restarted",
		"Give three months & a day (footnote 2)", "Boxed", "Wide |  | C\na too | b", "# Notes", "(footnote 2) In writing.", "Page header: Draft",
	)}})
}

func slides() []byte {
	shape := func(kind, text string) string {
		return `<p:sp><p:nvSpPr><p:nvPr><p:ph type="` + kind + `"/></p:nvPr></p:nvSpPr><p:txBody><a:p><a:r><a:t>` + text + `</a:t></a:r></a:p></p:txBody></p:sp>`
	}
	return zipped(map[string]string{
		"_rels/.rels":            relations("officeDocument", "ppt/p.xml"),
		"ppt/p.xml":              `<p:presentation><p:sldIdLst><p:sldId r:id="r1" id="256"/><p:sldId id="257" r:id="r2"/><p:sldId id="258" r:id="r0"/></p:sldIdLst></p:presentation>`,
		"ppt/_rels/p.xml.rels":   relations("slide", "s/1.xml", "slide", "s/2.xml", "slide", "s/3.xml"),
		"ppt/s/1.xml":            `<p:sld><p:grpSp>` + shape("body", "Last") + `</p:grpSp></p:sld>`,
		"ppt/s/2.xml":            `<p:sld>` + shape("title", "First") + shape("sldNum", "1") + `</p:sld>`,
		"ppt/s/3.xml":            `<p:sld/>`,
		"ppt/s/_rels/2.xml.rels": relations("notesSlide", "../n.xml", "chart", "../c.xml"),
		"ppt/n.xml":              `<p:notes>` + shape("body", "Smile") + `</p:notes>`,
		"ppt/c.xml":              `<c:chart><c:ser><c:tx><c:v>Sales</c:v></c:tx><c:cat><c:v>May</c:v><c:v>June</c:v></c:cat><c:val><c:v>3</c:v><c:v>5</c:v></c:val></c:ser></c:chart>`,
	})
}

func TestSlidesKeepTheirOrderAndNumbers(t *testing.T) {
	requireContent(t, slides(), Content{Format: "pptx", Slides: true, Sections: []string{
		paragraphs("# First", "Chart | May | June\nSales | 3 | 5", "Speaker's notes: Smile"), "", "Last",
	}})
}

func workbook(t testing.TB, options excelize.Options) []byte {
	book := excelize.NewFile()
	defer book.Close()
	day, long, wordy := time.Date(2031, 3, 4, 15, 30, 0, 0, time.UTC), `[$-407]d. mmmm yyyy`, `0.0 "days"`
	for i, cell := range []struct {
		value any
		style excelize.Style
	}{
		{day, excelize.Style{NumFmt: 14}}, {day, excelize.Style{CustomNumFmt: &long}}, {day, excelize.Style{NumFmt: 22}},
		{0.25, excelize.Style{NumFmt: 9}}, {2.5, excelize.Style{CustomNumFmt: &wordy}}, {"03/04/31", excelize.Style{}},
	} {
		name := string(rune('A'+i)) + "3"
		style, err := book.NewStyle(&cell.style)
		require.NoError(t, errors.Join(err, book.SetCellValue("Sheet1", name, cell.value), book.SetCellStyle("Sheet1", name, name, style)))
	}
	for _, sheet := range []string{"Blank", "Größen"} {
		_, err := book.NewSheet(sheet)
		require.NoError(t, err)
	}
	require.NoError(t, book.SetSheetRow("Größen", "B1", &[]any{"two\nlines", 7}))
	var data bytes.Buffer
	require.NoError(t, book.Write(&data, options))
	return data.Bytes()
}

var workbookText = Content{Format: "xlsx", Sections: []string{
	"# Sheet1\n\n2031-03-04 | 2031-03-04 | 2031-03-04 15:30:00 | 25% | 2.5 days | 03/04/31", "# Größen\n\n| two lines | 7",
}}

func TestAWorkbooksDatesAreISOAndItsTextStaysAsTyped(t *testing.T) {
	requireContent(t, workbook(t, excelize.Options{}), workbookText)
}

func TestAnEncryptedFileNeedsItsPassword(t *testing.T) {
	data := workbook(t, excelize.Options{Password: "sesame"})
	for _, wrong := range []string{"", "barley"} {
		_, err := ReadContainer(data, wrong)
		require.ErrorIs(t, err, ErrPassword)
	}
	content, err := ReadContainer(data, "sesame")
	require.NoError(t, err)
	require.Equal(t, workbookText, content)
}

func openDocument(body string) []byte {
	return zipped(map[string]string{"META-INF/manifest.xml": `<m:manifest/>`, "content.xml": `<o:document-content><o:body>` + body + `</o:body></o:document-content>`})
}

const (
	letter = `<o:text><t:tracked-changes><t:p>Gone</t:p></t:tracked-changes><t:h t:outline-level="2">Terms</t:h>
		<t:p>Pay<t:s/><t:span>soon</t:span><t:note t:note-class="endnote"><t:note-citation>i</t:note-citation><t:note-body><t:p>By May.</t:p></t:note-body></t:note><d:frame><d:text-box><t:p>Boxed</t:p></d:text-box></d:frame></t:p></o:text>`
	sheet = `<o:spreadsheet><t:table t:name="Days"><t:table-row t:number-rows-repeated="2"><t:table-cell o:date-value="2031-03-04"><t:p>4.3.31</t:p></t:table-cell>
		<t:covered-table-cell/><t:table-cell t:number-columns-repeated="2"><t:p>x</t:p></t:table-cell><t:table-cell t:number-columns-repeated="16000"/></t:table-row>
		<t:table-row t:number-rows-repeated="1048000"><t:table-cell t:number-columns-repeated="16000"/></t:table-row></t:table></o:spreadsheet>`
)

func TestOpenDocument(t *testing.T) {
	requireContent(t, openDocument(letter), Content{Format: "odt", Sections: []string{paragraphs("## Terms", "Pay soon (endnote i)", "Boxed", "# Notes", "(endnote i) By May.")}})
	requireContent(t, openDocument(sheet), Content{Format: "ods", Sections: []string{"# Days\n\n2031-03-04 |  | x | x\n2031-03-04 |  | x | x"}})
}

func book(more ...string) []byte {
	parts := map[string]string{
		"META-INF/container.xml": `<container><rootfile full-path="b/p.opf"/></container>`,
		"b/p.opf": `<package><metadata><dc:title>Tides</dc:title></metadata><manifest><item id="a" href="one%20more.xhtml" media-type="application/xhtml+xml"/>
			<item id="b" href="t/z.xhtml" media-type="application/xhtml+xml"/></manifest><spine><itemref idref="b"/><itemref idref="a"/></spine></package>`,
		"b/t/z.xhtml":      `<html><head><title/></head><body><h2>Ebb</h2></body></html>`,
		"b/one more.xhtml": `<p>Flow</p>`,
	}
	for i := 0; i < len(more); i += 2 {
		parts[more[i]] = more[i+1]
	}
	return zipped(parts)
}

func TestABookIsReadInItsOrder(t *testing.T) {
	requireContent(t, book(), Content{Format: "epub", Sections: []string{paragraphs("# Tides", "## Ebb", "Flow")}})
}

func TestWhatCannotBeReadSaysWhy(t *testing.T) {
	var bomb bytes.Buffer
	archive := zip.NewWriter(&bomb)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "_rels/.rels", UncompressedSize64: 1 << 40})
	require.NoError(t, errors.Join(err, archive.Close()))
	endless := `<o:spreadsheet><t:table><t:table-row t:number-rows-repeated="999999999"><t:table-cell><t:p>` + strings.Repeat("x", 9000) + `</t:p></t:table-cell></t:table-row></t:table></o:spreadsheet>`
	for want, data := range map[error][]byte{
		ErrOther:       zipped(map[string]string{"photo.jpg": ""}),
		ErrTooLarge:    bomb.Bytes(),
		ErrTooDeep:     word(strings.Repeat("<w:sdt>", MaxDepth)),
		ErrTooMuchText: openDocument(endless),
		ErrLocked:      book("META-INF/encryption.xml", `<encryption><CipherReference URI="b/t/z.xhtml"/></encryption>`),
	} {
		_, err := ReadContainer(data, "")
		require.ErrorIs(t, err, want)
	}
	_, err = ReadContainer(word("<w:p>"), "")
	require.ErrorContains(t, err, "which is not open")
}

// A changed byte would fail a zip's checksum, so this varies the XML inside.
func FuzzOfficeXML(f *testing.F) {
	for _, seed := range []string{contract, letter, sheet} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, body string) {
		for _, data := range [][]byte{word(body), openDocument(body), book("b/p.opf", body)} {
			content, err := ReadContainer(data, "")
			requireSound(t, content, err)
		}
	})
}

func FuzzContainer(f *testing.F) {
	f.Add(slides())
	f.Add(workbook(f, excelize.Options{}))
	f.Fuzz(func(t *testing.T, data []byte) {
		content, err := ReadContainer(data, "")
		requireSound(t, content, err)
	})
}
