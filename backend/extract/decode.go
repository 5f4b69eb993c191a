package extract

import (
	"bytes"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/unicode/norm"
)

const (
	// sampleBytes is how much of a file's start decides its kind and its encoding.
	sampleBytes = 8 << 10
	// padding may follow a text: some programs fill a file up with zeros, and DOS ended one with Ctrl-Z.
	padding = "\x00\x1a"
)

// colourCode is what a terminal leaves in a log that was saved from it.
var colourCode = regexp.MustCompile(`\x1b\[[0-9;]*[mK]`)

// DecodeText gives the text of a file's bytes, in NFC with "\n" for line ends, or false where they are binary or in
// an encoding other than UTF-8, UTF-16 with or without a mark, UTF-32 with one, and Windows-1252.
func DecodeText(data []byte) (text string, isText bool) {
	if wide := wideEncoding(data); wide != nil {
		decoded, err := wide.NewDecoder().Bytes(data)
		if err != nil {
			return "", false
		}
		data = decoded
	}
	data = bytes.TrimRight(data, padding)
	if isBinary(data) {
		return "", false
	}
	if text, isText = decodeNarrow(data); !isText {
		return "", false
	}
	text = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n\n",
		"\ufeff", "", "\x00", "").Replace(text)
	if strings.Contains(text, "\x1b") {
		text = colourCode.ReplaceAllString(text, "")
	}
	return norm.NFC.String(text), true
}

func wideEncoding(data []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe\x00\x00")):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case bytes.HasPrefix(data, []byte("\x00\x00\xfe\xff")):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	// Without a mark, UTF-16 shows in its spaces, digits and Latin letters: a zero byte, always on the same side.
	sample := data[:min(len(data), sampleBytes)]
	var little, big int
	for i := 0; i+1 < len(sample); i += 2 {
		switch {
		case sample[i] != 0 && sample[i+1] == 0:
			little++
		case sample[i] == 0 && sample[i+1] != 0:
			big++
		}
	}
	units := len(sample) / 2
	switch {
	case little*16 > units && little > big*4:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case big*16 > units && big > little*4:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

func isBinary(data []byte) bool {
	var controls int
	for _, b := range data {
		if b < ' ' && b != 0x1b && (b < '\b' || b > '\r') {
			controls++
		}
	}
	return controls > 2+len(data)/100
}

// decodeNarrow reads UTF-8, and as Windows-1252 whatever is not, since files that were added to often mix the two.
func decodeNarrow(data []byte) (string, bool) {
	if utf8.Valid(data) {
		return string(data), true
	}
	var sequences, strays int
	for rest := data; len(rest) > 0; {
		r, size := utf8.DecodeRune(rest)
		if size > 1 {
			sequences++
		} else if r == utf8.RuneError {
			strays++
		}
		rest = rest[size:]
	}
	// A few sequences among many strays are chance: "ß“" in Windows-1252 is also valid UTF-8.
	mixed := sequences*4 >= strays
	if strays*4 >= sequences && isOtherScript(data) {
		return "", false
	}
	var text strings.Builder
	text.Grow(len(data) + strays*2)
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if size == 1 || !mixed {
			r, size = charmap.Windows1252.DecodeByte(data[0]), 1
		}
		text.WriteRune(r)
		data = data[size:]
	}
	return text.String(), true
}

// isOtherScript spots Cyrillic, Greek or East Asian code pages by their whole words of bytes outside ASCII.
// In Western languages such bytes come in ones and twos.
func isOtherScript(data []byte) bool {
	var high, inWords, run int
	for i, b := range data {
		if b < utf8.RuneSelf {
			run = 0
			continue
		}
		high++
		// A row of one sign, such as dashes, is no word.
		if run == 0 || data[i-1] != b {
			if run++; run >= 3 {
				inWords++
			}
		}
	}
	return inWords >= 8 && inWords*3 > high
}
