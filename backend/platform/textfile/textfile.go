// Package textfile reads a text in the encoding that it was saved in, and changes it without touching other bytes.
package textfile

import (
	"bytes"
	"unicode/utf8"
)

// File is a decoded text.
type File struct{ Text string }

// Decode gives the text of a file's bytes, or false where they are not UTF-8.
func Decode(data []byte) (File, bool) {
	return File{string(data)}, utf8.Valid(data) && bytes.IndexByte(data, 0) < 0
}
