// Package textfile reads a text in the encoding that it was saved in, and changes it without touching other bytes.
package textfile

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
)

// padding may follow a text: some programs fill a file up with zeros, and DOS ended one with Ctrl-Z.
const padding = "\x00\x1a"

// File is a decoded text.
type File struct {
	// Text has the file's own line ends, and no byte-order mark.
	Text string
	// Encoding is its name: "UTF-8", "windows-1251".
	Encoding string

	codec encoding.Encoding
	data  []byte
	// mark is the length of the byte-order mark in the decoded text.
	mark int
}

// Decode gives the text of a file's bytes, or false where they are binary or their encoding cannot be told.
func Decode(data []byte) (File, bool) {
	file, text := File{data: data}, data
	var err error
	if file.Encoding, file.codec = wideEncoding(data); file.codec != nil {
		text, err = file.codec.NewDecoder().Bytes(data)
	}
	if err != nil || IsBinary(text) {
		return File{}, false
	}
	if file.codec == nil && utf8.Valid(data) {
		file.Encoding, file.codec = "UTF-8", encoding.Nop
	} else if file.codec == nil {
		if file.Encoding, file.codec = narrowEncoding(data); file.codec == nil {
			return File{}, false
		}
		if text, err = file.codec.NewDecoder().Bytes(data); err != nil {
			return File{}, false
		}
	}
	unmarked := bytes.TrimPrefix(text, []byte("\ufeff"))
	file.mark, file.Text = len(text)-len(unmarked), string(bytes.TrimRight(unmarked, padding))
	return file, true
}

// IsBinary reports whether data has more control characters than a text of single bytes would.
func IsBinary(data []byte) bool {
	data = bytes.TrimRight(data, padding)
	allowed := 2 + len(data)/100
	for _, b := range data {
		if b < ' ' && b != 0x1b && (b < '\b' || b > '\r') {
			if allowed--; allowed < 0 {
				return true
			}
		}
	}
	return false
}

// MayBeText reports whether a file that begins with start is worth decoding.
func MayBeText(start []byte) bool {
	start = start[:min(len(start), sampleBytes)]
	if _, wide := wideEncoding(start); wide != nil {
		return true
	}
	return !IsBinary(start) && !bytes.HasPrefix(start, []byte("%PDF-"))
}
