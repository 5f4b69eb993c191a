package shell

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
)

// This much of a command's output is kept, from its start and from its end. A running card shows liveBytes.
const (
	headBytes = 16 << 10
	tailBytes = 48 << 10
	liveBytes = 4 << 10
)

// output keeps the two ends of a stream, in bounded memory.
type output struct {
	mu         sync.Mutex
	head, tail []byte
	total      int64
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.total += int64(len(p))
	room := min(len(p), headBytes-len(o.head))
	o.head, o.tail = append(o.head, p[:room]...), append(o.tail, p[room:]...)
	if len(o.tail) > 2*tailBytes {
		o.tail = append(o.tail[:0], last(o.tail, tailBytes)...)
	}
	return len(p), nil
}

func last(data []byte, size int) []byte { return data[max(0, len(data)-size):] }

func (o *output) text() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	if dropped := o.total - headBytes - tailBytes; dropped > 0 {
		return fmt.Sprintf("%s\n[%s left out]\n%s", plain(string(o.head)), humanize.Bytes(uint64(dropped)), plain(string(last(o.tail, tailBytes))))
	}
	return plain(string(o.head) + string(o.tail))
}

// latest gives the last size bytes, and how many there have been in all.
func (o *output) latest(size int) (string, int64) {
	o.mu.Lock()
	defer o.mu.Unlock()
	tail := last(o.tail, size)
	return plain(string(last(o.head, size-len(tail))) + string(tail)), o.total
}

var terminalEscapes = regexp.MustCompile("\x1b(?:\\[[0-?]*[ -/]*[@-~]|\\][^\a\x1b\n]*(?:\a|\x1b\\\\)|[()][A-Z0-9])")

// plain is output as a terminal would leave it, with nothing in it that could steer one.
func plain(text string) string {
	lines := strings.Split(terminalEscapes.ReplaceAllString(strings.ToValidUTF8(text, "\uFFFD"), ""), "\n")
	for i, line := range lines {
		// A progress bar draws over itself.
		line = strings.TrimRight(line, "\r")
		lines[i] = line[strings.LastIndexByte(line, '\r')+1:]
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return '\uFFFD'
		}
		return r
	}, strings.Join(lines, "\n"))
}

// visible spells out the characters that could make a command look like another: controls, marks of direction,
// and those that draw nothing or pass for a space.
func visible(command string) string {
	var shown strings.Builder
	for _, r := range command {
		isHidden := !unicode.IsPrint(r) || r == utf8.RuneError || unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
		if isHidden && r != '\n' && r != '\t' {
			fmt.Fprintf(&shown, "⟨U+%04X⟩", r)
		} else {
			shown.WriteRune(r)
		}
	}
	return shown.String()
}

// visibleLine is visible for a place that has one line.
func visibleLine(command string) string { return strings.ReplaceAll(visible(command), "\n", " ⏎ ") }
