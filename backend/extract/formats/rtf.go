package formats

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
)

var (
	// These groups hold no text of the document's. Nor do those that start with \*, but for rtfStarred.
	rtfSkipped = []string{"colortbl", "stylesheet", "info", "pict", "objdata", "fldinst", "sp", "shprslt", "nonshppict", "xe", "tc", "nonesttables"}
	rtfStarred = []string{"shpinst", "footnote", "do", "nesttableprops"}
	rtfNotes   = []string{"footnote", "header", "headerf", "headerl", "headerr", "footer", "footerf", "footerl", "footerr", "shptxt", "dptxbxtext"}
	rtfSigns   = map[string]string{
		"line": "\n", "tab": "\t", "emdash": "—", "endash": "–", "lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”",
		"bullet": "•", "emspace": " ", "enspace": " ", "nestcell": " ", "~": " ", "_": "-",
	}
	// rtfCharsets gives the code page of a font's character set.
	rtfCharsets = map[int]int{
		77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258,
		177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250,
	}
)

// rtfGroup is the state that a brace saves and restores.
type rtfGroup struct {
	skipped, deleted, inFonts, inCell bool
	font, level                       int
	// fallback is how many characters stand after a Unicode one, for old readers.
	fallback int
	// out is the paragraph, or the note, that text goes to.
	out *[]uint16
}

type rtfReader struct {
	writer
	rtfGroup
	outer []rtfGroup

	codePage, defaultFont int
	fontPages             map[int]int
	// bytes wait to be decoded together, since a character may take two.
	bytes   []byte
	toSkip  int
	starred bool
	body    []uint16
	cells   []string
	notes   []string
}

// ReadRTF reads rich text, with tracked changes accepted, and notes, headers and text boxes after the body.
func ReadRTF(data []byte) (Content, error) {
	r := &rtfReader{fontPages: map[int]int{}}
	r.rtfGroup = rtfGroup{fallback: 1, out: &r.body}
	for at := 0; at < len(data) && !r.full(); {
		b := data[at]
		at++
		switch b {
		case '{':
			r.decode()
			if r.outer = append(r.outer, r.rtfGroup); len(r.outer) > MaxDepth {
				return Content{}, ErrTooDeep
			}
		case '}':
			if r.closeGroup(); len(r.outer) == 0 {
				at = len(data)
			}
		case '\\':
			at += r.escape(data[at:])
		case '\r', '\n':
		default:
			r.addByte(b)
		}
	}
	r.decode()
	r.paragraph(take(&r.body))
	r.writer.notes(r.notes)
	return r.content("rtf")
}

func take(text *[]uint16) string {
	taken := string(utf16.Decode(*text))
	*text = nil
	return taken
}

func (r *rtfReader) closeGroup() {
	r.decode()
	r.toSkip, r.starred = 0, false
	if len(r.outer) == 0 {
		return
	}
	outer := r.outer[len(r.outer)-1]
	if outer.out != r.out {
		if note := strings.TrimSpace(take(r.out)); note != "" && (len(r.notes) == 0 || r.notes[len(r.notes)-1] != note) {
			r.notes = append(r.notes, note)
		}
	}
	r.rtfGroup, r.outer = outer, r.outer[:len(r.outer)-1]
}

func (r *rtfReader) addByte(b byte) {
	if r.toSkip > 0 {
		r.toSkip--
	} else {
		r.bytes = append(r.bytes, b)
	}
}

func (r *rtfReader) decode() {
	if len(r.bytes) > 0 {
		page, isOwn := r.fontPages[r.font]
		if !isOwn {
			page = r.codePage
		}
		r.add(string(decode(codePage(page), r.bytes)))
		r.bytes = r.bytes[:0]
	}
}

func (r *rtfReader) add(text string) { r.addUnits(utf16.Encode([]rune(text))...) }

func (r *rtfReader) addUnits(units ...uint16) {
	if !r.skipped && !r.deleted && !r.inFonts {
		*r.out = append(*r.out, units...)
	}
}

// escape acts on what follows a backslash, and gives its length.
func (r *rtfReader) escape(rest []byte) int {
	isLetter := func(b byte) bool { return b|0x20 >= 'a' && b|0x20 <= 'z' }
	switch {
	case len(rest) == 0:
		return 0
	case rest[0] == '\'' && len(rest) >= 3:
		if b, err := strconv.ParseUint(string(rest[1:3]), 16, 8); err == nil {
			r.addByte(byte(b))
		}
		return 3
	case rest[0] == '\\', rest[0] == '{', rest[0] == '}':
		r.addByte(rest[0])
		return 1
	case !isLetter(rest[0]):
		r.word(string(rest[:1]), 1)
		return 1
	}
	end := 0
	for end < len(rest) && isLetter(rest[end]) {
		end++
	}
	name, digits := string(rest[:end]), end
	for end < len(rest) && (rest[end] >= '0' && rest[end] <= '9' || rest[end] == '-' && end == digits) {
		end++
	}
	value, err := strconv.Atoi(string(rest[digits:end]))
	if err != nil {
		value = 1
	}
	if end < len(rest) && rest[end] == ' ' {
		end++
	}
	if name == "bin" {
		return end + min(max(value, 0), len(rest)-end)
	}
	r.word(name, value)
	return end
}

func (r *rtfReader) word(name string, value int) {
	r.decode()
	if slices.Contains(rtfSkipped, name) || r.starred && !slices.Contains(rtfStarred, name) {
		r.skipped = true
	}
	if r.starred = name == "*"; r.skipped {
		return
	}
	switch name {
	case "ansicpg":
		r.codePage = value
	case "fonttbl":
		r.inFonts = true
	case "deff":
		r.defaultFont, r.font = value, value
	case "f":
		r.font = value
	case "fcharset":
		if page, known := rtfCharsets[value]; known {
			r.fontPages[r.font] = page
		}
	case "uc":
		r.fallback = value
	case "u":
		r.addUnits(uint16(value))
		r.toSkip = r.fallback
	case "deleted":
		r.deleted = value != 0
	case "plain":
		r.font, r.deleted = r.defaultFont, false
	case "pard":
		r.inCell, r.level = false, 0
	case "intbl":
		r.inCell = true
	case "outlinelevel":
		r.level = (value + 1) % (listLevels + 1)
	case "par", "sect", "page", "\n", "\r", "cell", "row":
		r.endOf(name)
	default:
		if r.add(rtfSigns[name]); slices.Contains(rtfNotes, name) {
			r.out = &[]uint16{}
		}
	}
}

func (r *rtfReader) endOf(what string) {
	switch {
	case r.out != &r.body:
		r.add("\n")
	case what == "cell":
		r.cells = append(r.cells, take(&r.body))
	case what == "row":
		r.row(r.cells)
		r.cells = nil
	case r.inCell:
		r.add(" ")
	default:
		r.heading(r.level, take(&r.body))
	}
}
