package download

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"hearth/backend/core"
)

const maxUnpackedBytes = 4 << 30

// Unpack writes a .zip or .tar.gz into dir. It refuses an entry or a link that leads out of dir.
func Unpack(archive, dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	to := &unpacker{root: root, room: maxUnpackedBytes}
	if strings.HasSuffix(archive, ".zip") {
		err = to.zip(archive)
	} else {
		err = to.tar(archive)
	}
	if err == nil || core.HasCode(err, core.CodeDiskFull) {
		return err
	}
	return core.Fail(core.CodeDamaged, "Hearth could not unpack %s: %v.", filepath.Base(archive), err).
		Try("Try again. If you set a mirror, check what it serves.").Because(err)
}

type unpacker struct {
	root *os.Root
	room int64
}

func (u *unpacker) zip(archive string) error {
	reader, err := zip.OpenReader(archive)
	if err != nil {
		return err
	}
	defer reader.Close()
	for _, entry := range reader.File {
		content, err := entry.Open()
		if err != nil {
			return err
		}
		var target []byte
		if entry.Mode()&fs.ModeSymlink != 0 {
			target, err = io.ReadAll(io.LimitReader(content, 4096))
		}
		if err == nil {
			err = u.add(entry.Name, entry.Mode(), string(target), content)
		}
		if err := errors.Join(err, content.Close()); err != nil {
			return err
		}
	}
	return nil
}

func (u *unpacker) tar(archive string) error {
	file, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer file.Close()
	plain, err := gzip.NewReader(file)
	if err != nil {
		return err
	}
	entries := tar.NewReader(plain)
	for {
		entry, err := entries.Next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case entry.Typeflag == tar.TypeLink:
			err = u.root.Link(entry.Linkname, entry.Name)
		case entry.Typeflag != tar.TypeXGlobalHeader:
			err = u.add(entry.Name, entry.FileInfo().Mode(), entry.Linkname, entries)
		}
		if err != nil {
			return err
		}
	}
}

func (u *unpacker) add(name string, mode fs.FileMode, target string, content io.Reader) error {
	name = filepath.Clean(name)
	if mode.IsDir() {
		return u.root.MkdirAll(name, 0o700)
	}
	if err := u.root.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return err
	}
	if mode&fs.ModeSymlink != 0 {
		// Links that only ever point down cannot be chained into one that leads out.
		if !filepath.IsLocal(target) || strings.Contains(target, "..") {
			return errors.New("the link " + name + " leads out of its folder")
		}
		return u.root.Symlink(target, name)
	}
	out, err := u.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600|mode&0o100)
	if err != nil {
		return err
	}
	written, err := io.Copy(out, io.LimitReader(content, u.room+1))
	if u.room -= written; err == nil && u.room < 0 {
		err = errors.New("it holds more than 4 GB")
	}
	return errors.Join(err, out.Sync(), out.Close())
}
