package extract

import (
	"bytes"
	"path/filepath"
	"regexp"
	"strings"

	"hearth/backend/core"
	"hearth/backend/platform/textfile"
)

var (
	pdfHeader  = regexp.MustCompile(`(?s)\A.{0,1000}?%PDF-\d\.\d.*?\d\s+obj`)
	privateKey = regexp.MustCompile(`\A\s*(-----BEGIN [A-Z ]*PRIVATE KEY|PuTTY-User-Key-File)`)
	webPage    = regexp.MustCompile(`(?i)\A\s*<(!doctype html|html)`)
)

// IsDocument reports whether a file met in a folder should be read. It opens only those without an extension.
func IsDocument(path string) bool {
	if filepath.Ext(path) != "" {
		return byExtension(path) != ""
	}
	file, _, err := openRegular(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, err := readStart(file)
	if err == nil {
		_, err = detect(filepath.Base(path), start)
	}
	return err == nil
}

func byExtension(name string) Format {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".pdf":
		return PDF
	case ".md", ".markdown", ".mdown", ".mkd", ".mdx":
		return Markdown
	case ".txt", ".text", ".rst", ".adoc", ".org":
		return Text
	}
	return ""
}

// detect goes by the start of the file, and by its name only where the content leaves a choice.
func detect(name string, start []byte) (Format, error) {
	claimed := byExtension(name)
	text, isText := DecodeText(start)
	// A PDF may have a little rubbish before its header, but a note that quotes one is still a note.
	if bytes.HasPrefix(start, []byte("%PDF-")) || (pdfHeader.Match(start) && (claimed == PDF || !isText)) {
		return PDF, nil
	}
	kind := otherKind(name)
	switch {
	case strings.HasPrefix(text, `{\rtf`):
		kind = "a rich text file"
	case claimed != Markdown && webPage.MatchString(text):
		kind = "a web page"
	case privateKey.MatchString(text):
		return "", core.Fail(core.CodeUnsupported, "%s is a private key, which Hearth does not copy into its library.", name).
			Try("Add your documents without it.")
	case claimed == PDF && len(start) > 0:
		// Whatever else bears this name is nearly always a download that failed.
		return "", damagedPDF(name)
	case !isText && kind == "":
		return "", notText(name, start)
	}
	if kind != "" {
		return "", unsupported(name, kind)
	}
	if claimed == Markdown {
		return Markdown, nil
	}
	return Text, nil
}

// otherKind names the formats that people often bring, and that are not read.
func otherKind(name string) string {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".doc", ".docx", ".odt", ".pages":
		return "a word processor's file"
	case ".xls", ".xlsx", ".ods", ".numbers":
		return "a spreadsheet"
	case ".ppt", ".pptx", ".odp":
		return "a presentation"
	case ".epub", ".mobi":
		return "an e-book"
	case ".html", ".htm", ".mhtml":
		return "a web page"
	case ".eml", ".msg", ".mbox":
		return "an email"
	case ".png", ".jpg", ".jpeg", ".gif", ".webp", ".heic", ".tif", ".tiff", ".bmp", ".svg":
		return "a picture"
	case ".zip", ".7z", ".rar", ".tar", ".gz":
		return "an archive"
	}
	return ""
}

func unsupported(name, kind string) error {
	return core.Fail(core.CodeUnsupported, "%s is %s, and Hearth reads only PDF, Markdown and text.", name, kind).
		Try("Save it as PDF or plain text, and add that.")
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
