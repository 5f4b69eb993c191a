package textfile

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"hearth/backend/core"
)

// maxDiffBytes is how much of a diff is shown.
const maxDiffBytes = 64 << 10

var hunkStart = regexp.MustCompile(`(?m)^@@ -(\d+)(,\d+)? \+(\d+)`)

// Diff shows how a text changed, as a unified diff. Line ends are left out of it.
func Diff(name, before, after string) core.View {
	name = filepath.ToSlash(name)
	before, after, skipped := changedPart(PlainLines(before), PlainLines(after))
	// The edits come from the same text, so they cannot fail to fit it.
	diff, _ := udiff.ToUnified("a/"+name, "b/"+name, before, udiff.Lines(before, after), udiff.DefaultContextLines)
	if len(diff) > maxDiffBytes {
		end := maxDiffBytes
		if lineEnd := strings.LastIndexByte(diff[:end], '\n'); lineEnd > end/2 {
			end = lineEnd
		}
		diff = fmt.Sprintf("%s\n\\ The diff is cut here. Lines not shown in full: %d\n", diff[:end], strings.Count(diff[end+1:], "\n"))
	}
	return core.View{Kind: "diff", Text: strings.ToValidUTF8(renumbered(diff, skipped), "\ufffd")}
}

// changedPart drops the lines at either end that are the same, but for a diff's context, and counts those at the start.
func changedPart(before, after string) (_, _ string, skipped int) {
	shared, start, end := min(len(before), len(after)), 0, 0
	for start < shared && before[start] == after[start] {
		start++
	}
	for end < shared-start && before[len(before)-1-end] == after[len(after)-1-end] {
		end++
	}
	tail := before[len(before)-end:]
	// Among lines that repeat, the diff may place a change a little further on, so more is kept than is shown.
	for range 4 * udiff.DefaultContextLines {
		start = strings.LastIndexByte(before[:max(start-1, 0)], '\n') + 1
		_, tail, _ = strings.Cut(tail, "\n")
	}
	return before[start : len(before)-len(tail)], after[start : len(after)-len(tail)], strings.Count(before[:start], "\n")
}

func renumbered(diff string, skipped int) string {
	return hunkStart.ReplaceAllStringFunc(diff, func(header string) string {
		parts := hunkStart.FindStringSubmatch(header)
		old, _ := strconv.Atoi(parts[1])
		now, _ := strconv.Atoi(parts[3])
		return fmt.Sprintf("@@ -%d%s +%d", old+skipped, parts[2], now+skipped)
	})
}
