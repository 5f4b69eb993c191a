package formats

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/emersion/go-message"
	_ "github.com/emersion/go-message/charset" // It teaches the parser every charset.
	"github.com/emersion/go-message/mail"
)

// ReadMail reads a message's main headers and its text, with attached text and messages. Other attachments are named.
func ReadMail(data []byte) (Content, error) {
	data = bytes.TrimLeft(bytes.TrimPrefix(data, []byte("\ufeff")), "\r\n")
	// Old Macintosh programs end a line with a carriage return alone.
	if !bytes.Contains(data, []byte("\n")) {
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	var w writer
	if err := writeMessage(&w, bytes.NewReader(data), 0); err != nil {
		return Content{}, err
	}
	return w.content("eml")
}

// readable lets a part in an unknown charset or transfer encoding through as it is.
func readable(err error) error {
	if message.IsUnknownCharset(err) || message.IsUnknownEncoding(err) {
		return nil
	}
	return err
}

func writeMessage(w *writer, source io.Reader, depth int) error {
	lines := bufio.NewReader(source)
	// A message saved from a mailbox starts with a line that is no header. Read meets any failure here again.
	if start, _ := lines.Peek(len("From ")); string(start) == "From " {
		_, _ = lines.ReadString('\n')
	}
	entity, err := message.Read(lines)
	if err := readable(err); err != nil {
		return err
	}
	field := func(name string) string {
		// Where a field cannot be decoded, it is given as it stands.
		text, _ := entity.Header.Text(name)
		return string(decodeUndeclared([]byte(text)))
	}
	writeEnvelope(w, depth, field)
	return writePart(w, entity, depth)
}

func writeEnvelope(w *writer, depth int, field func(name string) string) {
	w.heading(min(depth, 1)+1, field("Subject"))
	var lines []string
	for _, name := range []string{"From", "To", "Cc", "Date"} {
		if value := oneLine(field(name)); value != "" {
			lines = append(lines, name+": "+value)
		}
	}
	w.paragraph(strings.Join(lines, "\n"))
}

func writePart(w *writer, part *message.Entity, depth int) error {
	if depth > maxMailDepth {
		return ErrTooDeep
	}
	// A malformed type gives what could be read of it.
	kind, _, _ := part.Header.ContentType()
	kind = strings.ToLower(kind)
	if parts := part.MultipartReader(); parts != nil {
		return writeParts(w, parts, kind == "multipart/alternative", depth+1)
	}
	if name, _ := (&mail.AttachmentHeader{Header: part.Header}).Filename(); name != "" {
		w.paragraph("Attachment: " + name)
	}
	if kind == "message/rfc822" {
		return writeMessage(w, part.Body, depth+1)
	}
	if !strings.HasPrefix(kind, "text/") && kind != "message/delivery-status" {
		return nil
	}
	body, err := io.ReadAll(io.LimitReader(part.Body, MaxTextBytes+1))
	if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) {
		return err
	}
	if strings.HasPrefix(kind, "text/html") {
		return writeHTML(w, decodeHTML(body), false)
	}
	w.paragraph(string(decodeUndeclared(body)))
	return nil
}

func writeParts(w *writer, parts message.MultipartReader, alternatives bool, depth int) error {
	var texts []string
	for !w.full() {
		part, err := parts.NextPart()
		// A message that lacks its last boundary is still whole enough to read. The library does not wrap that EOF.
		if err != nil && strings.HasSuffix(err.Error(), io.EOF.Error()) {
			break
		}
		if err = readable(err); err == nil {
			texts = append(texts, w.inner(func(w *writer) { err = writePart(w, part, depth) }))
		}
		if err != nil {
			return err
		}
		if !alternatives {
			w.paragraph(texts[0])
			texts = nil
		}
	}
	if len(texts) == 0 {
		return nil
	}
	// The first is the plainest, unless it only says to look at the other.
	longest := slices.MaxFunc(texts, func(a, b string) int { return cmp.Compare(len(a), len(b)) })
	if len(texts[0]) < len(longest)/2 {
		texts[0] = longest
	}
	w.paragraph(texts[0])
	return nil
}
