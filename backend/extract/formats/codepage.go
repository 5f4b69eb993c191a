package formats

import (
	"strconv"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"

	"hearth/backend/platform/textfile"
)

var codePageNames = map[int]string{
	866: "ibm866", 932: "shift_jis", 936: "gbk", 949: "euc-kr", 950: "big5", 10000: "macintosh", 20866: "koi8-r",
	28592: "iso-8859-2", 28605: "iso-8859-15", 50220: "iso-2022-jp", 51932: "euc-jp", 54936: "gb18030", 65001: "utf-8",
}

// codePage gives the encoding that Windows knows by a number. One that is unknown is taken for Windows-1252.
func codePage(number int) encoding.Encoding {
	name, isNamed := codePageNames[number]
	if !isNamed {
		name = "windows-" + strconv.Itoa(number)
	}
	if found, err := htmlindex.Get(name); err == nil {
		return found
	}
	return charmap.Windows1252
}

// decode puts a replacement character for what it cannot read.
func decode(from encoding.Encoding, data []byte) []byte {
	text, _ := from.NewDecoder().Bytes(data)
	return text
}

// decodeUndeclared reads text that does not say what its encoding is.
func decodeUndeclared(data []byte) []byte {
	if file, isText := textfile.Decode(data); isText {
		return []byte(file.Text)
	}
	return decode(charmap.Windows1252, data)
}
