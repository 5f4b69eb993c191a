package files

import (
	"bytes"
	"context"
	"encoding/binary"
	"regexp"
	"regexp/syntax"
	"slices"
	"unicode"
	"unicode/utf8"

	"hearth/backend/core"
)

// maxClues bounds the passes over a file.
const maxClues = 12

// matcher finds the lines that match a regex. Go's engine is slow, so it sees only lines that hold a clue: one of a
// few plain strings, of which every match must hold one.
type matcher struct {
	regex *regexp.Regexp
	clues [][]byte
	// lowered says that the clues are for a text whose ASCII letters are in lower case.
	lowered bool
}

func newMatcher(pattern string, ignoreCase bool) (*matcher, error) {
	flagged := pattern
	if ignoreCase {
		flagged = "(?i)" + pattern
	}
	regex, err := regexp.Compile(flagged)
	if err != nil || pattern == "" {
		return nil, core.Fail(core.CodeInvalid, "%q is not a regex that Hearth can use.", pattern).
			Try(`Put \ before each of ( ) [ ] * + ? that means itself. Look-around and back-references do not work.`)
	}
	tree, err := syntax.Parse(flagged, syntax.Perl)
	if err != nil {
		return nil, err
	}
	m := &matcher{regex: regex}
	clues := cluesOf(tree)
	m.lowered = slices.ContainsFunc(clues, func(c clue) bool { return c.anyCase })
	for _, c := range clues {
		if m.lowered {
			c.text = lowerASCII(nil, c.text)
		}
		m.clues = append(m.clues, c.text)
	}
	return m, nil
}

type clue struct {
	text    []byte
	anyCase bool
}

func shortest(clues []clue) int {
	if len(clues) == 0 {
		return 0
	}
	return len(slices.MinFunc(clues, func(a, b clue) int { return len(a.text) - len(b.text) }).text)
}

// cluesOf gives nil where a match need hold nothing in particular.
func cluesOf(tree *syntax.Regexp) (clues []clue) {
	switch tree.Op {
	case syntax.OpLiteral:
		anyCase := tree.Flags&syntax.FoldCase != 0
		for _, part := range bytes.FieldsFunc([]byte(string(tree.Rune)), func(r rune) bool {
			return r == utf8.RuneError || anyCase && r >= utf8.RuneSelf && unicode.SimpleFold(r) != r
		}) {
			if len(part) > shortest(clues) {
				clues = []clue{{part, anyCase}}
			}
		}
	case syntax.OpCharClass:
		for i := 0; i < len(tree.Rune); i += 2 {
			for r := tree.Rune[i]; r <= tree.Rune[i+1]; r++ {
				if clues = append(clues, clue{text: []byte(string(r))}); len(clues) > maxClues || r == utf8.RuneError {
					return nil
				}
			}
		}
	case syntax.OpCapture, syntax.OpPlus, syntax.OpRepeat:
		if tree.Op != syntax.OpRepeat || tree.Min > 0 {
			return cluesOf(tree.Sub[0])
		}
	case syntax.OpConcat:
		for _, part := range tree.Sub {
			if other := cluesOf(part); shortest(other) > shortest(clues) || shortest(other) == shortest(clues) && len(other) < len(clues) {
				clues = other
			}
		}
	case syntax.OpAlternate:
		for _, choice := range tree.Sub {
			other := cluesOf(choice)
			if clues = append(clues, other...); other == nil || len(clues) > maxClues {
				return nil
			}
		}
	}
	return clues
}

// lowerASCII puts text into room with A to Z in lower case, eight bytes at a time.
func lowerASCII(room, text []byte) []byte {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	room = append(append(room[:0], text...), 0, 0, 0, 0, 0, 0, 0)
	for rest := room; len(rest) >= 8; rest = rest[8:] {
		word := binary.LittleEndian.Uint64(rest)
		low := word &^ tops
		capitals := (low + (0x80-'A')*ones) &^ (low + (0x7f-'Z')*ones) &^ word & tops
		binary.LittleEndian.PutUint64(rest, word|capitals>>2)
	}
	return room[:len(text)]
}

// lines calls hit with each matching line and its number, until that gives false. room is kept between calls.
func (m *matcher) lines(ctx context.Context, text []byte, room *[]byte, hit func(number int, line []byte) bool) {
	clues, searched := m.clues, text
	if m.lowered {
		*room = lowerASCII(*room, text)
		// The long s and the Kelvin sign are cases of ASCII letters.
		if searched = *room; bytes.Contains(text, []byte("\u017f")) || bytes.Contains(text, []byte("\u212a")) {
			clues = nil
		}
	}
	var next [maxClues]int
	number, counted := 1, 0
	for start := 0; start < len(text) && ctx.Err() == nil; {
		at := start
		if clues != nil {
			at = len(text)
			for i, c := range clues {
				if next[i] <= start {
					next[i] = len(text)
					if found := bytes.Index(searched[start:], c); found >= 0 {
						next[i] = start + found
					}
				}
				at = min(at, next[i])
			}
			if at == len(text) {
				return
			}
			start += bytes.LastIndexByte(text[start:at], '\n') + 1
		}
		end := len(text)
		if length := bytes.IndexByte(text[at:], '\n'); length >= 0 {
			end = at + length
		}
		if line := text[start:end]; m.regex.Match(line) {
			number, counted = number+bytes.Count(text[counted:start], []byte{'\n'}), start
			if !hit(number, line) {
				return
			}
		}
		start = end + 1
	}
}

func isASCII(text []byte) bool {
	var all uint64
	for ; len(text) >= 16; text = text[16:] {
		all |= binary.LittleEndian.Uint64(text) | binary.LittleEndian.Uint64(text[8:])
	}
	for _, b := range text {
		all |= uint64(b)
	}
	return all&0x8080808080808080 == 0
}
