package textfile

import (
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/text/encoding"
	"golang.org/x/text/unicode/norm"

	"hearth/backend/core"
)

// lineEnd gives the line end that text starts with, or "". Converting twice leaves "\r\r\n".
func lineEnd(text string) string {
	for _, end := range [...]string{"\n", "\r\n", "\r\r\n", "\r"} {
		if strings.HasPrefix(text, end) {
			return end
		}
	}
	return ""
}

// PlainLines ends every line with "\n".
func PlainLines(text string) string {
	if !strings.Contains(text, "\r") {
		return text
	}
	var plain strings.Builder
	plain.Grow(len(text))
	for at := strings.IndexByte(text, '\r'); at >= 0; at = strings.IndexByte(text, '\r') {
		plain.WriteString(text[:at])
		plain.WriteByte('\n')
		text = text[at+len(lineEnd(text[at:])):]
	}
	plain.WriteString(text)
	return plain.String()
}

// cursor moves forward through a file, and knows its place in the plain text, the text and the bytes.
type cursor struct {
	*File
	plain, text, byte int
}

func (c *cursor) moveTo(plain int) {
	from := c.text
	for ; c.plain < plain; c.plain++ {
		if c.Text[c.text] == '\r' {
			c.text += len(lineEnd(c.Text[c.text:]))
		} else {
			c.text++
		}
	}
	c.skip(c.text - from)
}

// skip passes the bytes that decode to so long a text.
func (c *cursor) skip(length int) {
	if c.codec == encoding.Nop {
		c.byte += length
		return
	}
	// A decoder stops where its room ends, and reports that as an error.
	_, read, _ := c.codec.NewDecoder().Transform(make([]byte, length), c.data[c.byte:], true)
	c.byte += read
}

// nearestLineEnd gives the end of the cursor's line, or of the one before where that has none.
func (c *cursor) nearestLineEnd() string {
	at := strings.IndexAny(c.Text[c.text:], "\r\n")
	if at >= 0 {
		return lineEnd(c.Text[c.text+at:])
	}
	lines := c.Text[:strings.LastIndexAny(c.Text, "\r\n")+1]
	for _, end := range [...]string{"\r\r\n", "\r\n", "\r"} {
		if strings.HasSuffix(lines, end) {
			return end
		}
	}
	return "\n"
}

// Replace gives the file's bytes with a range of PlainLines(f.Text) replaced. What stays the same keeps its bytes,
// and a new line ends as the line does where it is put.
func (f File) Replace(start, end int, text string) ([]byte, error) {
	old := PlainLines(f.Text)[start:end]
	if strings.ContainsAny(f.Text, "\r\n") {
		text = PlainLines(text)
	}
	c := cursor{File: &f}
	c.skip(f.mark)
	data, copied := make([]byte, 0, len(f.data)+len(text)), 0
	for _, edit := range joined(udiff.Lines(old, text)) {
		edit = narrowed(old, edit)
		c.moveTo(start + edit.Start)
		encoded, err := f.encode(strings.ReplaceAll(edit.New, "\n", c.nearestLineEnd()))
		if err != nil {
			return nil, err
		}
		data = append(append(data, f.data[copied:c.byte]...), encoded...)
		c.moveTo(start + edit.End)
		copied = c.byte
	}
	return append(data, f.data[copied:]...), nil
}

// joined makes one edit of those that touch.
func joined(edits []udiff.Edit) (all []udiff.Edit) {
	for _, edit := range edits {
		if last := len(all) - 1; last >= 0 && all[last].End == edit.Start {
			all[last].End, all[last].New = edit.End, all[last].New+edit.New
		} else {
			all = append(all, edit)
		}
	}
	return all
}

// narrowed leaves out the characters at either end that an edit does not change.
func narrowed(old string, edit udiff.Edit) udiff.Edit {
	for edit.Start < edit.End {
		_, size := utf8.DecodeLastRuneInString(old[edit.Start:edit.End])
		rest, same := strings.CutSuffix(edit.New, old[edit.End-size:edit.End])
		if !same {
			break
		}
		edit.End, edit.New = edit.End-size, rest
	}
	for edit.Start < edit.End {
		_, size := utf8.DecodeRuneInString(old[edit.Start:edit.End])
		rest, same := strings.CutPrefix(edit.New, old[edit.Start:edit.Start+size])
		if !same {
			break
		}
		edit.Start, edit.New = edit.Start+size, rest
	}
	return edit
}

func (f File) encode(text string) ([]byte, error) {
	if f.codec == encoding.Nop {
		return []byte(text), nil
	}
	if data, err := f.codec.NewEncoder().Bytes([]byte(text)); err == nil {
		return data, nil
	}
	text = norm.NFC.String(text)
	for _, r := range text {
		if _, err := f.codec.NewEncoder().String(string(r)); err != nil {
			return nil, core.Fail(core.CodeUnsupported, "The file is saved as %s, which cannot hold %q (%U), so it was not changed.", f.Encoding, r, r).
				Try("Leave that character out, or write the text to a new file, which is UTF-8.")
		}
	}
	return f.codec.NewEncoder().Bytes([]byte(text))
}
