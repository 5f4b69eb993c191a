// Package formats reads office files, e-books, web pages and mail as plain text. A heading is a line that starts with
// #, and a table is a line a row, its cells parted by " | ".
package formats

import (
	"bytes"
	"errors"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// The limits on one file.
const (
	MaxTextBytes = 30_000_000
	// MaxUnpackedBytes bounds what is read out of an archive.
	MaxUnpackedBytes = 500_000_000
	// MaxDepth bounds the nesting of XML elements and RTF groups, and maxMailDepth that of a mail's parts.
	MaxDepth     = 500
	maxMailDepth = 20
)

// Why a file was not read. Any other error means that it is damaged.
var (
	ErrTooMuchText = errors.New("too much text")
	ErrTooLarge    = errors.New("unpacks to too much")
	ErrTooDeep     = errors.New("nested too deeply")
	// ErrPassword needs the right password, and ErrLocked is a protection that none opens here.
	ErrPassword = errors.New("needs a password")
	ErrLocked   = errors.New("encrypted")
	// ErrRichMail is an Outlook message whose only text is compressed RTF.
	ErrRichMail = errors.New("only a rich text body")
	// ErrOther is an archive or a compound file of no known kind.
	ErrOther = errors.New("not a document")
)

// OldOffice is the error for a DOC, XLS or PPT file. Its value is the ending of the format that replaced it.
type OldOffice string

func (o OldOffice) Error() string { return "an old Office file, to be converted to " + string(o) }

// Content is the text of a file.
type Content struct {
	// Format is the usual ending of such files: "docx".
	Format string
	// Sections are its slides where Slides is set; else its sheets, or all of it in one.
	Sections []string
	Slides   bool
}

// IsContainer reports whether a file's start is that of a zip archive or of an OLE compound file.
func IsContainer(start []byte) bool {
	return isZip(start) || bytes.HasPrefix(start, []byte("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"))
}

func isZip(start []byte) bool { return bytes.HasPrefix(start, []byte("PK\x03\x04")) }

// ReadContainer reads a zip archive or a compound file by what it holds.
func ReadContainer(data []byte, password string) (Content, error) {
	if isZip(data) {
		return readArchive(data)
	}
	return readCompound(data, password)
}

// writer collects a file's text. Past the limit it takes no more, and content fails.
type writer struct {
	sections []string
	text     strings.Builder
	size     int
	inTable  bool
}

func (w *writer) full() bool { return w.size > MaxTextBytes }

func (w *writer) line(text string, isRow bool) {
	if w.size += len(text) + 1; w.full() {
		return
	}
	if w.text.Len() > 0 {
		w.text.WriteByte('\n')
		if !isRow || !w.inTable {
			w.text.WriteByte('\n')
		}
	}
	w.text.WriteString(text)
	w.inTable = isRow
}

func (w *writer) paragraph(text string) {
	if text = strings.TrimSpace(text); text != "" {
		w.line(text, false)
	}
}

// heading writes a paragraph where level is 0.
func (w *writer) heading(level int, text string) {
	if title := oneLine(text); level > 0 && title != "" {
		text = strings.Repeat("#", min(level, 6)) + " " + title
	}
	w.paragraph(text)
}

func (w *writer) row(cells []string) {
	line := make([]string, len(cells))
	filled := 0
	for i, cell := range cells {
		if line[i] = oneLine(cell); line[i] != "" {
			filled = i + 1
		}
	}
	if filled > 0 {
		w.line(strings.TrimSpace(strings.Join(line[:filled], " | ")), true)
	}
}

// endTable parts a table from one that follows it.
func (w *writer) endTable() { w.inTable = false }

func (w *writer) endSection() {
	w.sections = append(w.sections, norm.NFC.String(invisible.Replace(strings.ToValidUTF8(w.text.String(), "\uFFFD"))))
	w.text.Reset()
}

var invisible = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ", "\u00ad", "", "\ufeff", "", "\x00", "")

func (w *writer) content(format string) (Content, error) {
	if w.full() {
		return Content{}, ErrTooMuchText
	}
	if w.text.Len() > 0 || len(w.sections) == 0 {
		w.endSection()
	}
	return Content{Format: format, Sections: w.sections}, nil
}

// inner gives what write writes, for a cell or a note. It counts towards the limit.
func (w *writer) inner(write func(*writer)) string {
	inner := writer{size: w.size}
	if write(&inner); inner.full() {
		w.size = inner.size
	}
	return inner.text.String()
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// notes writes footnotes and the like under a heading of their own, so that they are not taken for the last section.
func (w *writer) notes(notes []string) {
	if len(notes) > 0 {
		w.heading(1, "Notes")
	}
	for _, note := range notes {
		w.paragraph(note)
	}
}
