package extract

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"github.com/dustin/go-humanize"

	"hearth/backend/core"
	"hearth/backend/extract/formats"
	"hearth/backend/platform/worker"
)

// RichWorkerName is the worker that reads office files, e-books, web pages and mail, so that a hostile one fails alone.
const RichWorkerName = "document"

const (
	richIdleTime    = 15 * time.Second
	richTimeLimit   = 2 * time.Minute
	richMemoryBytes = 2 << 30
)

type richRequest struct {
	// Name is what messages call the file, which may be a converted copy.
	Path, Name, Password string
	Format               Format
}

type richReply struct {
	Content formats.Content
	// ConvertTo is set in place of Content for an old Office file.
	ConvertTo string
}

// RichWork is the worker's side.
func RichWork([]string) error {
	go watchMemory()
	return worker.Serve(func(request richRequest) (richReply, error) {
		content, err := parseRich(request)
		if old, isOld := errors.AsType[formats.OldOffice](err); isOld {
			return richReply{ConvertTo: string(old)}, nil
		}
		return richReply{Content: content}, explainRich(request, err)
	})
}

// watchMemory ends the worker when a file needs more than its share.
func watchMemory() {
	debug.SetMemoryLimit(richMemoryBytes * 3 / 4)
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for range time.Tick(100 * time.Millisecond) {
		if metrics.Read(heap); heap[0].Value.Uint64() > richMemoryBytes {
			fmt.Fprintln(os.Stderr, "it needs over", humanize.IBytes(richMemoryBytes), "of memory")
			os.Exit(1)
		}
	}
}

func parseRich(request richRequest) (formats.Content, error) {
	data, err := os.ReadFile(request.Path)
	if err != nil {
		return formats.Content{}, Explain(request.Path, err)
	}
	switch request.Format {
	case html:
		return formats.ReadHTML(data)
	case mail:
		return formats.ReadMail(data)
	case richText:
		return formats.ReadRTF(data)
	}
	return formats.ReadContainer(data, request.Password)
}

func explainRich(request richRequest, err error) error {
	name := request.Name
	switch {
	case err == nil, errors.As(err, new(*core.Problem)):
		return err
	case errors.Is(err, formats.ErrTooMuchText):
		return tooMuchText(name)
	case errors.Is(err, formats.ErrTooLarge):
		return tooLarge(name, "unpacks to over "+humanize.Bytes(formats.MaxUnpackedBytes))
	case errors.Is(err, formats.ErrTooDeep):
		return core.Fail(core.CodeTooLarge, "%s is nested more deeply than any real document.", name).Try(saveAsPDF)
	case errors.Is(err, formats.ErrPassword):
		return needsPassword(name, request.Password)
	case errors.Is(err, formats.ErrLocked):
		return core.Fail(core.CodeUnsupported, "%s is encrypted or copy-protected in a way that Hearth cannot open.", name).
			Try("Save a copy without the protection, and add that.")
	case errors.Is(err, formats.ErrRichMail):
		return unsupported(name, "an Outlook message with only a rich text body")
	case errors.Is(err, formats.ErrOther):
		return unsupported(name, "an archive or a file of another kind")
	}
	return core.Fail(core.CodeUnreadable, "%s is damaged (%s).", name, core.OneLine(err.Error(), 120)).Try("Download or save it again.")
}

func (r *Reader) readRich(ctx context.Context, request richRequest) (Document, error) {
	reply, err := r.rich.Call(ctx, richTimeLimit, request)
	if err != nil {
		return Document{}, workerFailure(request.Name, err)
	}
	if reply.ConvertTo != "" {
		return r.readOldOffice(ctx, request.Path, reply.ConvertTo)
	}
	document := Document{Format: Format(reply.Content.Format), Paged: reply.Content.Slides}
	for _, section := range reply.Content.Sections {
		pages := []Page{{Text: section}}
		if !document.Paged {
			pages = parts(section)
		}
		for _, page := range pages {
			document.Pages = append(document.Pages, Page{Number: len(document.Pages) + 1, Text: page.Text})
		}
	}
	return document, nil
}

// workerFailure explains a worker that died on a file, or ran out of time.
func workerFailure(path string, err error) error {
	if died, ok := errors.AsType[*worker.Died](err); ok {
		return tooHard(path, "the reader stopped on it ("+died.LastWords+")")
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return tooHard(path, "it took too long")
	}
	return err
}

func tooHard(path, why string) error {
	return core.Fail(core.CodeUnreadable, "Could not read %s: %s.", filepath.Base(path), why).Try(saveAsPDF)
}

const saveAsPDF = "Open it in its own program, print it to a new PDF, and add that."
