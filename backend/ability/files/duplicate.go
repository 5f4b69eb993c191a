package files

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"time"

	"hearth/backend/platform/rooted"
)

// copyStep is how much is copied between two looks at the context.
const copyStep = 8 << 20

// duplicate copies a file, a link as a link, or a folder with all that is in it. durable flushes each file, for an
// original that is about to go.
func duplicate(ctx context.Context, from *os.Root, name string, to *os.Root, newName string, durable bool) error {
	info, err := from.Lstat(name)
	switch {
	case err != nil:
		return err
	case info.Mode()&fs.ModeSymlink != 0:
		target, err := from.Readlink(name)
		if err != nil {
			return err
		}
		return to.Symlink(target, newName)
	case info.IsDir():
		err = duplicateFolder(ctx, from, name, to, newName, durable)
	default:
		err = duplicateFile(ctx, from, name, to, newName, durable)
	}
	if err == nil {
		// Memory sticks and some shared folders keep neither modes nor times.
		_, _ = to.Chtimes(newName, time.Time{}, info.ModTime()), to.Chmod(newName, info.Mode().Perm())
	}
	return err
}

func duplicateFolder(ctx context.Context, from *os.Root, name string, to *os.Root, newName string, durable bool) error {
	source, err := rooted.Child(from, name)
	if err != nil {
		return err
	}
	defer source.Close()
	if err := to.Mkdir(newName, 0o700); err != nil {
		return err
	}
	destination, err := rooted.Child(to, newName)
	if err != nil {
		return err
	}
	defer destination.Close()
	entries, err := rooted.List(source)
	for i := 0; i < len(entries) && err == nil; i++ {
		if err = ctx.Err(); err == nil {
			err = duplicate(ctx, source, entries[i].Name(), destination, entries[i].Name(), durable)
		}
	}
	return err
}

func duplicateFile(ctx context.Context, from *os.Root, name string, to *os.Root, newName string, durable bool) error {
	source, _, err := rooted.File(from, name)
	if err != nil {
		return err
	}
	defer source.Close()
	destination, err := to.OpenFile(newName, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	for err == nil {
		if _, err = io.CopyN(destination, source, copyStep); err == nil {
			err = ctx.Err()
		}
	}
	if errors.Is(err, io.EOF) {
		if err = nil; durable {
			err = destination.Sync()
		}
	}
	return errors.Join(err, destination.Close())
}
