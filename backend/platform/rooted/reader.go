package rooted

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
)

// firstRead is how much of a file is read before its start is judged.
const firstRead = 64 << 10

var errTooLarge = errors.New("the file is too large")

// Info is what is at a name. A change to its content gives another Changed or Identity, as far as the system tells.
type Info struct {
	Mode fs.FileMode
	Size int64
	// Modified and Changed are in Unix nanoseconds.
	Modified, Changed, Identity int64
}

// List gives a folder's entries in order of name. Ask root, not an entry, for more than its name and type.
func List(root *os.Root) ([]fs.DirEntry, error) {
	listing, err := openListing(root)
	if err != nil {
		return nil, err
	}
	defer listing.Close()
	entries, err := listing.ReadDir(-1)
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, err
}

// readInto reads a file of that size into room. Of a long one it gives only the start, unless wanted likes that.
func readInto(room []byte, file io.Reader, size, limit int64, wanted func(start []byte) bool) ([]byte, error) {
	data := room[:0]
	for _, end := range [...]int{int(min(size, firstRead)), int(min(size, limit))} {
		if len(data) == int(size) || len(data) > 0 && !wanted(data) {
			break
		} else if len(data) > 0 && size > limit {
			return data[:0], errTooLarge
		}
		data = slices.Grow(data, end-len(data))
		count, err := io.ReadFull(file, data[len(data):end])
		if data = data[:len(data)+count]; errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			break
		} else if err != nil {
			return data[:0], err
		}
	}
	return data, nil
}
