package extract

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/unicode/norm"
)

func encoded(t *testing.T, e encoding.Encoding, text string) []byte {
	data, err := e.NewEncoder().Bytes([]byte(text))
	require.NoError(t, err)
	return data
}

func TestTextAsPeopleSaveIt(t *testing.T) {
	const want = "Café „Grüße“ – 5 €\n\n„Maß“ für zwei\n"
	for name, e := range map[string]encoding.Encoding{
		"UTF-8": unicode.UTF8, "UTF-8 with a mark": unicode.UTF8BOM, "Windows-1252": charmap.Windows1252,
		"UTF-16LE": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "bare UTF-16LE": unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"UTF-16BE": unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "bare UTF-16BE": unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		"UTF-32LE": utf32.UTF32(utf32.LittleEndian, utf32.UseBOM),
	} {
		for _, lineEnd := range []string{"\n", "\r\n", "\r", "\r\r\n"} {
			text, isText := DecodeText(encoded(t, e, strings.ReplaceAll(want, "\n", lineEnd)))
			assert.True(t, isText, name)
			assert.Equal(t, want, text, "%s, %q", name, lineEnd)
		}
	}
	for name, data := range map[string]string{
		"decomposed": norm.NFD.String(want), "Ctrl-Z": want + "\x1a", "padded": want + strings.Repeat("\x00", 500),
		"mixed": strings.Replace(want, "é", "\xe9", 1), "stray zero": strings.Replace(want, "5", "5\x00", 1),
		"colours": "\x1b[1;32m" + want + "\x1b[0m",
	} {
		text, _ := DecodeText([]byte(data))
		assert.Equal(t, want, text, name)
	}
}

func TestAPictureIsNoText(t *testing.T) {
	_, isText := DecodeText([]byte("\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x01\x00"))
	assert.False(t, isText)
}
