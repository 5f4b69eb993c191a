package extract

import (
	"bytes"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hearth/backend/core"
	"hearth/backend/extract/formats"
	"hearth/backend/platform/textfile"
)

// Format is a kind of file that can be read: one of those below, or the usual ending of another.
type Format string

// The formats that a file's start or name can show.
const (
	PDF      Format = "pdf"
	Markdown Format = "markdown"
	Text     Format = "text"
	html     Format = "html"
	mail     Format = "eml"
	richText Format = "rtf"
	// container is a zip archive or a compound file, whose kind shows only inside.
	container Format = "container"
)

// hasHeadings reports whether a line that starts with # is a heading.
func (f Format) hasHeadings() bool { return f != PDF && f != Text }

var (
	pdfHeader  = regexp.MustCompile(`(?s)%PDF-\d\.\d.*?\d\s+obj`)
	privateKey = regexp.MustCompile(`\A\s*(-----BEGIN [A-Z ]*PRIVATE KEY|PuTTY-User-Key-File)`)
	webPage    = regexp.MustCompile(`(?is)\A\s*((<\?xml[^>]*>|<!--.*?-->)\s*)*<(!doctype html|html)`)
	mailHeader = regexp.MustCompile(`(?i)\A(From .*\n)?([\w-]+:.*\n([ \t].*\n)*)*(Received|MIME-Version|Message-ID):`)
	// Programs write these, and nobody asks about them.
	generated = regexp.MustCompile(`(?i)(-lock\.(json|yaml)|\.min\.(js|css))$`)
)

var endings = map[Format]string{
	PDF:       "pdf",
	Markdown:  "md markdown mdown mkd mdx",
	html:      "html htm xhtml",
	mail:      "eml mht mhtml",
	richText:  "rtf",
	container: "docx docm dotx doc xlsx xlsm xltx xls pptx pptm ppsx ppt odt ods odp epub msg",
	Text: "txt text rst adoc org tex csv tsv json yaml yml toml " +
		"c h cc cpp hpp cs go java kt swift rs py rb php js jsx ts tsx svelte vue css sql sh ps1 r lua",
}

// IsDocument reports whether a file met in a folder should be read. It opens only those without an extension.
func IsDocument(path string) bool {
	if filepath.Ext(path) != "" {
		return byExtension(path) != "" && !generated.MatchString(path)
	}
	file, _, err := openRegular(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, err := readStart(file)
	if err != nil {
		return false
	}
	format, err := detect(filepath.Base(path), start)
	return err == nil && format != container
}

func byExtension(name string) Format {
	ending := strings.TrimPrefix(strings.ToLower(filepath.Ext(name)), ".")
	for format, list := range endings {
		if slices.Contains(strings.Fields(list), ending) {
			return format
		}
	}
	return ""
}

// detect goes by the start of the file, and by its name only where the content leaves a choice.
func detect(name string, start []byte) (Format, error) {
	claimed := byExtension(name)
	// The start may end inside a character, so only the whole file settles the encoding.
	text, _ := DecodeText(start)
	isText := textfile.MayBeText(start)
	switch kind := otherKind(name); {
	// A PDF may have a little rubbish before its header, but a note that quotes one is still a note.
	case bytes.HasPrefix(start, []byte("%PDF-")), hasLatePDFHeader(start) && (claimed == PDF || !isText):
		return PDF, nil
	case formats.IsContainer(start):
		return container, nil
	case bytes.HasPrefix(start, []byte(`{\rtf`)):
		return richText, nil
	case privateKey.MatchString(text):
		return "", core.Fail(core.CodeUnsupported, "%s is a private key, which Hearth does not copy into its library.", name).
			Try("Add your documents without it.")
	case claimed == PDF && len(start) > 0:
		// Whatever else bears this name is nearly always a download that failed.
		return "", damagedPDF(name)
	case claimed == Markdown && isText:
		return Markdown, nil
	case claimed == mail, mailHeader.Match(start):
		return mail, nil
	case claimed == html, webPage.MatchString(text), claimed == container && strings.Contains(strings.ToLower(text), "<table"):
		// Banks and shops export a web page under the name of a spreadsheet.
		return html, nil
	case kind != "":
		return "", unsupported(name, kind)
	case !isText && (claimed == container || claimed == richText):
		return "", core.Fail(core.CodeUnreadable, "%s is damaged: it is not what its name says.", name).Try("Download or save it again.")
	case !isText:
		return "", notText(name, start)
	}
	return Text, nil
}

func hasLatePDFHeader(start []byte) bool {
	const mostRubbish = 1000
	at := pdfHeader.FindIndex(start)
	return at != nil && at[0] <= mostRubbish
}

// otherKind names the formats that people often bring, and that are not read.
func otherKind(name string) string {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".mobi", ".azw3":
		return "a Kindle book"
	case ".png", ".jpg", ".jpeg", ".gif", ".webp", ".heic", ".tif", ".tiff", ".bmp", ".svg":
		return "a picture"
	case ".7z", ".rar", ".tar", ".gz":
		return "an archive"
	}
	return ""
}

func unsupported(name, kind string) error {
	return core.Fail(core.CodeUnsupported, "%s is %s, which Hearth does not read.", name, kind).Try("Save it as PDF or plain text, and add that.")
}

// notText explains why DecodeText refused data.
func notText(name string, data []byte) error {
	if textfile.IsBinary(data) {
		return unsupported(name, "a file of another kind")
	}
	return core.Fail(core.CodeUnsupported, "%s is saved in an older encoding that Hearth cannot make out.", name).
		Try("Open it in a text editor, save it as UTF-8, and add it again.")
}

func damagedPDF(name string) error {
	return core.Fail(core.CodeUnreadable, "%s is damaged: it cannot be opened as a PDF.", name).
		Try("Download or export it again.")
}
