package textfile

import (
	"bytes"
	"strings"
	"unicode/utf8"

	ngrams "github.com/gogs/chardet"
	"github.com/wlynxg/chardet"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

// sampleBytes is how much of a file decides its encoding.
const sampleBytes = 8 << 10

func wideEncoding(data []byte) (string, encoding.Encoding) {
	sample := data[:min(len(data), sampleBytes)]
	// Without a mark, a wide encoding shows in its zero bytes, which are always on the same side.
	var little, big, little32, big32 int
	for i := 0; i+1 < len(sample); i += 2 {
		switch {
		case sample[i] != 0 && sample[i+1] == 0:
			little++
		case sample[i] == 0 && sample[i+1] != 0:
			big++
		}
	}
	for i := 0; i+3 < len(sample); i += 4 {
		if unit := sample[i : i+4]; unit[3] == 0 && unit[2] <= 2 && unit[0]|unit[1] != 0 {
			little32++
		} else if unit[0] == 0 && unit[1] <= 2 && unit[2]|unit[3] != 0 {
			big32++
		}
	}
	marked := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	units := len(sample) / 2
	switch {
	case marked("\xff\xfe\x00\x00"), little32 > 1 && little32 == units/2:
		return "UTF-32LE", utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case marked("\x00\x00\xfe\xff"), big32 > 1 && big32 == units/2:
		return "UTF-32BE", utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case marked("\xff\xfe"), !marked("\xfe\xff") && little*16 > units && little > big*4:
		return "UTF-16LE", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case marked("\xfe\xff"), big*16 > units && big > little*4:
		return "UTF-16BE", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return "", nil
}

// narrowEncoding is for data that is not valid UTF-8. It gives nil for another script whose encoding is not clear.
func narrowEncoding(data []byte) (string, encoding.Encoding) {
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
	if sequences > strays*4 {
		return "UTF-8", mixedUTF8{}
	}
	sample := linesBeyondASCII(data)
	otherScript := isOtherScript(sample)
	name := codePage(sample, otherScript)
	if name == "" {
		name = onlyDoubleByte(sample)
	}
	if codec, err := htmlindex.Get(name); err == nil {
		name, _ = htmlindex.Name(codec)
		return name, codec
	}
	switch {
	case otherScript:
		return "", nil
	case sequences*4 >= strays:
		// Fewer sequences than that are chance: "ß“" in Windows-1252 is also valid UTF-8.
		return "UTF-8", mixedUTF8{}
	}
	return "windows-1252", charmap.Windows1252
}

// codePage names an encoding other than Windows-1252, where a detector is sure of one. The first detector is the
// better at East Asian, Cyrillic, Greek, Hebrew and Thai; only the second knows Arabic and Central European.
func codePage(sample []byte, otherScript bool) string {
	first := chardet.Detect(sample)
	name := strings.ToLower(first.Encoding)
	if alias, known := map[string]string{
		"maccyrillic": "windows-1251", "cp932": "shift_jis", "cp949": "euc-kr", "gb2312": "gb18030", "iso-8859-9": "windows-1254",
	}[name]; known {
		name = alias
	}
	western := name == "iso-8859-1" || name == "windows-1252" || name == "macroman" || strings.HasPrefix(name, "utf")
	turkish := name == "windows-1254" && bytes.Count(sample, []byte{0xfd}) >= 2
	if !western && first.Confidence >= 0.8 && (turkish || name != "windows-1254" && (otherScript || hasPairs(sample))) {
		return name
	}
	second, err := ngrams.NewTextDetector().DetectAll(sample)
	if err != nil || len(second) > 1 && second[0].Confidence <= second[1].Confidence+5 {
		return ""
	}
	name = strings.ToLower(second[0].Charset)
	central := name == "windows-1250" || name == "iso-8859-2"
	if second[0].Confidence >= 45 && (otherScript && name == "windows-1256" || !otherScript && central && second[0].Language != "ro") {
		return name
	}
	return ""
}

// linesBeyondASCII gives the lines that can tell encodings apart.
func linesBeyondASCII(data []byte) (sample []byte) {
	for line := range bytes.Lines(data) {
		if at := bytes.IndexFunc(line, func(r rune) bool { return r >= utf8.RuneSelf }); at >= 0 {
			line = line[max(0, at-200):]
			if sample = append(sample, line[:min(len(line), sampleBytes)]...); len(sample) >= sampleBytes {
				break
			}
		}
	}
	return sample
}

// hasPairs reports whether most bytes outside ASCII stand beside another, as in even one word of another script.
func hasPairs(data []byte) bool {
	var high, pairs int
	for i, b := range data {
		if b >= utf8.RuneSelf {
			if high++; i > 0 && data[i-1] >= utf8.RuneSelf && data[i-1] != b {
				pairs++
			}
		}
	}
	return pairs >= 4 && pairs*2 >= high
}

// mixedUTF8 reads UTF-8, and as Windows-1252 whatever is not, since files that were added to often mix the two.
type mixedUTF8 struct{ transform.NopResetter }

func (m mixedUTF8) NewDecoder() *encoding.Decoder { return &encoding.Decoder{Transformer: m} }

func (mixedUTF8) NewEncoder() *encoding.Encoder { return encoding.Nop.NewEncoder() }

func (mixedUTF8) Transform(to, from []byte, atEnd bool) (written, read int, err error) {
	for read < len(from) {
		if !atEnd && !utf8.FullRune(from[read:]) {
			return written, read, transform.ErrShortSrc
		}
		r, size := utf8.DecodeRune(from[read:])
		if size == 1 {
			r = charmap.Windows1252.DecodeByte(from[read])
		}
		if written+utf8.RuneLen(r) > len(to) {
			return written, read, transform.ErrShortDst
		}
		written, read = written+utf8.EncodeRune(to[written:], r), read+size
	}
	return written, read, nil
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
