package extract

import (
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"hearth/backend/platform/textfile"
)

// sampleBytes is how much of a file's start decides its kind.
const sampleBytes = 8 << 10

// colourCode is what a terminal leaves in a log that was saved from it.
var colourCode = regexp.MustCompile(`\x1b\[[0-9;]*[mK]`)

// DecodeText gives the text of a file's bytes, in NFC with "\n" for line ends, or false where they are binary or
// their encoding cannot be told.
func DecodeText(data []byte) (text string, isText bool) {
	file, isText := textfile.Decode(data)
	text = strings.NewReplacer("\u0085", "\n", "\u2028", "\n", "\u2029", "\n\n", "\ufeff", "", "\x00", "").Replace(textfile.PlainLines(file.Text))
	if strings.Contains(text, "\x1b") {
		text = colourCode.ReplaceAllString(text, "")
	}
	return norm.NFC.String(text), isText
}
