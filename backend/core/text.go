package core

import (
	"strings"
	"unicode"
)

// OneLine folds white space, and ends with an ellipsis where the text has more than limit characters.
func OneLine(text string, limit int) string {
	line := make([]rune, 0, limit)
	gap := false
	for _, r := range strings.TrimSpace(text) {
		if unicode.IsSpace(r) || unicode.IsControl(r) {
			gap = true
			continue
		}
		if gap {
			line, gap = append(line, ' '), false
		}
		if line = append(line, r); len(line) > limit {
			return strings.TrimSpace(string(line[:limit-1])) + "…"
		}
	}
	return string(line)
}
