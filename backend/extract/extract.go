// Package extract turns a file into pages of plain text, and pages into passages.
package extract

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"hearth/backend/core"
	"hearth/backend/extract/formats"
	"hearth/backend/platform/worker"
)

// Version rises whenever the same file would give other pages or passages, so that it is read again.
const Version = 1

// The limits on one file.
const (
	MaxPDFBytes  = 1_000_000_000
	MaxPDFPages  = 20_000
	MaxTextBytes = formats.MaxTextBytes
	// MaxRichBytes is for office files, e-books, web pages and mail.
	MaxRichBytes = 500_000_000
)

// The causes of failure that only files have.
const (
	CodePassword core.Code = "password"
	CodeNoText   core.Code = "no_text"
)

// Document is the text of a file.
type Document struct {
	Format Format `json:"format"`
	// Paged is false where the file has no pages of its own, and Pages are parts of it.
	Paged bool   `json:"paged"`
	Pages []Page `json:"pages"`
}

// Page is one page, numbered from 1 by its place in the file.
type Page struct {
	Number int    `json:"page"`
	Text   string `json:"text"`
}

// BlankPages counts the pages without text, such as scanned ones.
func (d Document) BlankPages() int {
	count := 0
	for _, page := range d.Pages {
		if strings.TrimSpace(page.Text) == "" {
			count++
		}
	}
	return count
}

// Reader reads files, one of each kind at a time.
type Reader struct {
	cache string
	pdf   *worker.Client[pdfRequest, []string]
	rich  *worker.Client[richRequest, richReply]
}

// NewReader makes a Reader that keeps its compiled PDF engine below the folder cache. It starts nothing.
func NewReader(cache string) *Reader {
	return &Reader{
		cache: cache,
		pdf:   worker.NewClient[pdfRequest, []string](PDFWorkerName, pdfIdleTime),
		rich:  worker.NewClient[richRequest, richReply](RichWorkerName, richIdleTime),
	}
}

// Workers are the child processes that a Reader starts, for process.AsWorker.
func Workers() map[string]func([]string) error {
	return map[string]func([]string) error{PDFWorkerName: PDFWork, RichWorkerName: RichWork}
}

// Close ends the workers.
func (r *Reader) Close() {
	r.pdf.Close()
	r.rich.Close()
}

// Read gives the text of the file at path. Every error but a cancellation is a Problem that names the file.
func (r *Reader) Read(ctx context.Context, path, password string) (Document, error) {
	document, err := r.read(ctx, path, password)
	if err != nil {
		return Document{}, Explain(path, err)
	}
	if document.BlankPages() < len(document.Pages) {
		return document, nil
	}
	if document.Format == PDF {
		return Document{}, core.Fail(CodeNoText, "%s has no text, only pictures: it is probably a scan.", filepath.Base(path)).
			Try("Run it through a program with text recognition (OCR), then add it again.")
	}
	return Document{}, core.Fail(CodeNoText, "%s has no text.", filepath.Base(path)).Try("Add it again once it has some text.")
}

func (r *Reader) read(ctx context.Context, path, password string) (Document, error) {
	file, size, err := openRegular(path)
	if err != nil {
		return Document{}, err
	}
	defer file.Close()
	start, err := readStart(file)
	if err != nil {
		return Document{}, err
	}
	format, err := detect(filepath.Base(path), start)
	switch {
	case err != nil:
		return Document{}, err
	case format == PDF && size > MaxPDFBytes:
		return Document{}, tooLarge(path, "is larger than "+humanize.Bytes(MaxPDFBytes))
	case format == PDF:
		return r.readPDF(ctx, path, password)
	case format != Text && format != Markdown && size > MaxRichBytes:
		return Document{}, tooLarge(path, "is larger than "+humanize.Bytes(MaxRichBytes))
	case format != Text && format != Markdown:
		return r.readRich(ctx, richRequest{Path: path, Name: filepath.Base(path), Password: password, Format: format})
	case size > MaxTextBytes:
		return Document{}, tooMuchText(path)
	}
	rest, err := io.ReadAll(io.LimitReader(file, MaxTextBytes))
	if err != nil {
		return Document{}, err
	}
	data := slices.Concat(start, rest)
	text, isText := DecodeText(data)
	if !isText {
		return Document{}, notText(filepath.Base(path), data)
	}
	return Document{Format: format, Pages: parts(text)}, nil
}

// openRegular looks before it opens, since opening a pipe would wait for ever.
func openRegular(path string) (*os.File, int64, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, 0, err
	}
	if info.IsDir() {
		return nil, 0, core.Fail(core.CodeInvalid, "%s is a folder.", path).Try("Name a file in it.")
	}
	if !info.Mode().IsRegular() {
		return nil, 0, unsupported(filepath.Base(path), "a device or a pipe")
	}
	file, err := os.Open(path)
	return file, info.Size(), err
}

func readStart(file *os.File) ([]byte, error) { return io.ReadAll(io.LimitReader(file, sampleBytes)) }

// Explain makes a Problem that names path from any error in reaching it.
func Explain(path string, err error) *core.Problem {
	problem := core.AsProblem(err)
	if isLocked(err) {
		return core.Fail(core.CodeBusy, "Another program has locked %s.", filepath.Base(path)).Try("Close it there, then try again.").Because(err)
	}
	if problem.Code != core.CodeInternal {
		return problem
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return core.Fail(core.CodeUnreadable, "Could not read %s: %v.", path, err).
		Try("Check that it opens in another program, then try again.").Because(err)
}

func tooLarge(path, how string) error {
	return core.Fail(core.CodeTooLarge, "%s %s, which is more than Hearth reads.", filepath.Base(path), how).Try("Split it into smaller files.")
}

func tooMuchText(path string) error {
	return tooLarge(path, "has over "+humanize.Bytes(MaxTextBytes)+" of text")
}

func needsPassword(name, given string) error {
	if given == "" {
		return core.Fail(CodePassword, "%s is locked with a password.", name).Try("Enter the password, or save a copy without one.")
	}
	return core.Fail(CodePassword, "That is not the password of %s.", name).Try("Check it, and enter it again.")
}
