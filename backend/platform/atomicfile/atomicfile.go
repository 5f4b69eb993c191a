// Package atomicfile replaces a file so that a crash or a full disk leaves either the old content or the new.
package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces path with data.
func Write(path string, data []byte, mode fs.FileMode) error {
	temp, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*")
	if err == nil {
		defer os.Remove(temp.Name())
		_, err = temp.Write(data)
		err = errors.Join(err, temp.Chmod(mode), temp.Sync(), temp.Close())
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		// The user knows the file by its own name, not the temporary one.
		return &fs.PathError{Op: "write", Path: path, Err: pathErr.Err}
	}
	if err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}
