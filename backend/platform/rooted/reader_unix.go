//go:build unix

package rooted

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// Reader looks at many files of one folder, with fewer system calls than os.Root takes.
type Reader struct{ fd int }

// NewReader gives a Reader that outlives root.
func NewReader(root *os.Root) (*Reader, error) {
	folder, err := root.Open(".")
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	fd, err := unix.FcntlInt(folder.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	return &Reader{fd}, err
}

func (r *Reader) open(name string, flags int) (fd int, err error) {
	err = uninterrupted(func() error {
		fd, err = unix.Openat(r.fd, name, flags|unix.O_RDONLY|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
		return err
	})
	if errors.Is(err, unix.ENOTDIR) || errors.Is(err, unix.ELOOP) {
		return -1, swapped(name).Because(ErrNoFolder)
	} else if err != nil {
		return -1, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return fd, nil
}

// Child gives a Reader of the folder of that name.
func (r *Reader) Child(name string) (*Reader, error) {
	fd, err := r.open(name, unix.O_DIRECTORY)
	return &Reader{fd}, err
}

// Close ends the Reader.
func (r *Reader) Close() { _ = unix.Close(r.fd) }

// Names lists the folder.
func (r *Reader) Names() ([]string, error) {
	fd, err := r.open(".", unix.O_DIRECTORY)
	if err != nil {
		return nil, err
	}
	listing := os.NewFile(uintptr(fd), ".")
	defer listing.Close()
	return listing.Readdirnames(-1)
}

// Lstat describes what has that name.
func (r *Reader) Lstat(name string) (Info, error) {
	var stat unix.Stat_t
	if err := uninterrupted(func() error { return unix.Fstatat(r.fd, name, &stat, unix.AT_SYMLINK_NOFOLLOW) }); err != nil {
		return Info{}, &fs.PathError{Op: "lstat", Path: name, Err: err}
	}
	mode := fs.FileMode(stat.Mode) & fs.ModePerm
	for i, bit := range [...]fs.FileMode{fs.ModeSticky, fs.ModeSetgid, fs.ModeSetuid} {
		if stat.Mode&(unix.S_ISVTX<<i) != 0 {
			mode |= bit
		}
	}
	switch stat.Mode & unix.S_IFMT {
	case unix.S_IFREG:
	case unix.S_IFDIR:
		mode |= fs.ModeDir
	case unix.S_IFLNK:
		mode |= fs.ModeSymlink
	default:
		mode |= fs.ModeIrregular
	}
	return Info{mode, stat.Size, stat.Mtim.Nano(), stat.Ctim.Nano(), int64(stat.Ino)}, nil
}

// Read reads a regular file of up to limit bytes into room. Of a long one it gives only the start, unless wanted
// likes that.
func (r *Reader) Read(name string, room []byte, limit int64, wanted func(start []byte) bool) ([]byte, error) {
	fd, err := r.open(name, unix.O_NONBLOCK)
	if err != nil {
		return room[:0], err
	}
	defer unix.Close(fd)
	var stat unix.Stat_t
	if err := unix.Fstat(fd, &stat); err != nil || stat.Mode&unix.S_IFMT != unix.S_IFREG {
		return room[:0], errors.Join(err, swapped(name))
	}
	return readInto(room, descriptor(fd), stat.Size, limit, wanted)
}

type descriptor int

func (d descriptor) Read(into []byte) (count int, err error) {
	err = uninterrupted(func() error {
		count, err = unix.Read(int(d), into)
		return err
	})
	if count == 0 && err == nil {
		err = io.EOF
	}
	return max(count, 0), err
}

func uninterrupted(call func() error) error {
	for {
		if err := call(); !errors.Is(err, unix.EINTR) {
			return err
		}
	}
}

// openListing gives a file that does not know that it came from a root, which would make it stat every entry.
func openListing(root *os.Root) (*os.File, error) {
	reader, err := NewReader(root)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(reader.fd), root.Name()), nil
}
