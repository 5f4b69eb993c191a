package rooted

import (
	"os"
	"syscall"
)

// Reader looks at many files of one folder.
type Reader struct{ root *os.Root }

// NewReader gives a Reader that outlives root.
func NewReader(root *os.Root) (*Reader, error) {
	own, err := root.OpenRoot(".")
	return &Reader{own}, err
}

// Child gives a Reader of the folder of that name.
func (r *Reader) Child(name string) (*Reader, error) {
	root, err := Child(r.root, name)
	return &Reader{root}, err
}

// Close ends the Reader.
func (r *Reader) Close() { _ = r.root.Close() }

// Names lists the folder.
func (r *Reader) Names() ([]string, error) {
	listing, err := openListing(r.root)
	if err != nil {
		return nil, err
	}
	defer listing.Close()
	return listing.Readdirnames(-1)
}

// Lstat describes what has that name. It has only the times of writing and of creation to go by.
func (r *Reader) Lstat(name string) (Info, error) {
	info, err := r.root.Lstat(name)
	if err != nil {
		return Info{}, err
	}
	written := info.ModTime().UnixNano()
	return Info{info.Mode(), info.Size(), written, written, info.Sys().(*syscall.Win32FileAttributeData).CreationTime.Nanoseconds()}, nil
}

// Read reads a regular file of up to limit bytes into room. Of a long one it gives only the start, unless wanted
// likes that.
func (r *Reader) Read(name string, room []byte, limit int64, wanted func(start []byte) bool) ([]byte, error) {
	file, info, err := File(r.root, name)
	if err != nil {
		return room[:0], err
	}
	defer file.Close()
	return readInto(room, file, info.Size(), limit, wanted)
}

func openListing(root *os.Root) (*os.File, error) { return root.Open(".") }
