package textfile

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"hearth/backend/core"
)

// maxDiffBytes is how much of a diff is shown.
const maxDiffBytes = 64 << 10

// Diff shows how a text changed, as a unified diff. Line ends are left out of it.
func Diff(name, before, after string) core.View {
	name = filepath.ToSlash(name)
	before, after = PlainLines(before), PlainLines(after)
	// The edits come from the same text, so they cannot fail to fit it.
	diff, _ := udiff.ToUnified("a/"+name, "b/"+name, before, udiff.Lines(before, after), udiff.DefaultContextLines)
	if len(diff) > maxDiffBytes {
		end := maxDiffBytes
		if lineEnd := strings.LastIndexByte(diff[:end], '\n'); lineEnd > end/2 {
			end = lineEnd
		}
		diff = fmt.Sprintf("%s\n\\ The diff is cut here. Lines not shown in full: %d\n", diff[:end], strings.Count(diff[end+1:], "\n"))
	}
	return core.View{Kind: "diff", Text: strings.ToValidUTF8(diff, "\ufffd")}
}
