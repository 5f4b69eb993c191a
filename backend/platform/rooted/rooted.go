// Package rooted opens a path whose links are already resolved, and follows no link on the way. So a link that is
// swapped in after a path was judged leads nowhere, not even to another place below the same folder.
package rooted

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"hearth/backend/core"
	"hearth/backend/platform/paths"
)

// ModeBits are the parts of a mode that can be set.
const ModeBits = fs.ModePerm | fs.ModeSetuid | fs.ModeSetgid | fs.ModeSticky

// ErrNoFolder is the cause where a path leads through a link or a file.
var ErrNoFolder = errors.New("not a folder")

// Folder opens the folder at an absolute path.
func Folder(path string) (*os.Root, error) { return descend(path, false) }

// MakeFolder opens a folder, after making it and its parents where they are missing.
func MakeFolder(path string) (*os.Root, error) { return descend(path, true) }

func descend(path string, create bool) (*os.Root, error) {
	if filepath.Dir(path) == path {
		return os.OpenRoot(path)
	}
	parent, err := descend(filepath.Dir(path), create)
	if errors.Is(err, fs.ErrPermission) && paths.Real(path) == path {
		// A folder on the way may let this user pass through but not look in.
		if root, passErr := os.OpenRoot(path); passErr == nil || !create {
			return root, passErr
		}
	}
	if err != nil {
		return nil, err
	}
	defer parent.Close()
	name := filepath.Base(path)
	root, err := Child(parent, name)
	if create && errors.Is(err, fs.ErrNotExist) {
		if err = parent.Mkdir(name, 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
			return nil, Named(err, path)
		}
		return Child(parent, name)
	}
	return root, err
}

// Child opens the folder of that name in parent.
func Child(parent *os.Root, name string) (*os.Root, error) {
	path := filepath.Join(parent.Name(), name)
	seen, err := parent.Lstat(name)
	if err != nil {
		return nil, Named(err, path)
	}
	if seen.Mode()&fs.ModeSymlink != 0 {
		return nil, swapped(path).Because(ErrNoFolder)
	}
	if !seen.IsDir() {
		return nil, core.Fail(core.CodeInvalid, "%s is not a folder.", path).Try("Check the path.").Because(ErrNoFolder)
	}
	root, err := parent.OpenRoot(name)
	if err != nil {
		return nil, Named(err, path)
	}
	opened, err := root.Stat(".")
	if err == nil && !os.SameFile(seen, opened) {
		err = swapped(path).Because(ErrNoFolder)
	}
	if err != nil {
		_ = root.Close()
		return nil, Named(err, path)
	}
	return root, nil
}

// In calls use with the folder that holds path, and path's name there.
func In(path string, use func(parent *os.Root, name string) error) error {
	parent, err := Folder(filepath.Dir(path))
	if err == nil {
		defer parent.Close()
		err = use(parent, filepath.Base(path))
	}
	return Named(err, path)
}

// Lstat describes what is at path itself.
func Lstat(path string) (info fs.FileInfo, err error) {
	if filepath.Dir(path) == path {
		return os.Lstat(path)
	}
	err = In(path, func(parent *os.Root, name string) error {
		info, err = parent.Lstat(name)
		return err
	})
	return info, err
}

// File opens, for reading, the regular file of that name in parent. It opens no link, pipe or device.
func File(parent *os.Root, name string) (*os.File, fs.FileInfo, error) {
	path := func() string { return filepath.Join(parent.Name(), name) }
	seen, err := parent.Lstat(name)
	switch {
	case err != nil:
		return nil, nil, Named(err, path())
	case seen.Mode()&fs.ModeSymlink != 0:
		return nil, nil, swapped(path())
	case seen.IsDir():
		return nil, nil, core.Fail(core.CodeInvalid, "%s is a folder.", path()).Try("Name a file in it.")
	case !seen.Mode().IsRegular():
		return nil, nil, core.Fail(core.CodeUnsupported, "%s is a device or a pipe, not a file.", path()).Try("Name a file.")
	}
	// A pipe that is swapped in just now must not block the opening.
	file, err := parent.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, nil, Named(err, path())
	}
	opened, err := file.Stat()
	if err == nil && !os.SameFile(seen, opened) {
		err = swapped(path())
	}
	if err != nil {
		_ = file.Close()
		return nil, nil, err
	}
	return file, opened, nil
}

// TempName is a new name for Replace to write under.
func TempName() string { return ".hearth-" + rand.Text()[:12] + ".tmp" }

// Replace lets fill write a new file, temp, which then takes the place of name in one step. The umask applies to mode.
func Replace(parent *os.Root, name, temp string, mode fs.FileMode, fill func(*os.File) error) error {
	file, err := parent.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode.Perm())
	if err == nil {
		if err = errors.Join(fill(file), file.Close()); err == nil {
			err = parent.Rename(temp, name)
		}
		if err != nil {
			_ = parent.Remove(temp)
		}
	}
	return Named(err, filepath.Join(parent.Name(), name))
}

// Named makes an error of the file system speak of the whole path, by which the user knows the file.
func Named(err error, path string) error {
	if problem, explained := errors.AsType[*core.Problem](err); explained {
		return problem
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return &fs.PathError{Op: pathErr.Op, Path: path, Err: pathErr.Err}
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return &fs.PathError{Op: linkErr.Op, Path: path, Err: linkErr.Err}
	}
	return err
}

func swapped(path string) *core.Problem {
	return core.Fail(core.CodeRefused, "%s was replaced by a link or another file after it was checked, so Hearth left it alone.", path).
		Try("Look at what is there now, then try again.")
}
