//go:build unix

package rooted

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// Move renames, and fails where the new name is taken. Between two disks it gives ErrOtherDisk.
func Move(from *os.Root, name string, to *os.Root, newName string) error {
	source, err := from.Open(".")
	if err != nil {
		return err
	}
	defer source.Close()
	destination, err := to.Open(".")
	if err != nil {
		return err
	}
	defer destination.Close()
	err = renameExclusively(int(source.Fd()), name, int(destination.Fd()), newName)
	if errors.Is(err, unix.EINVAL) || errors.Is(err, unix.ENOTSUP) {
		// Some file systems cannot check and rename in one step.
		if _, err = to.Lstat(newName); err == nil {
			err = unix.EEXIST
		} else {
			err = unix.Renameat(int(source.Fd()), name, int(destination.Fd()), newName)
		}
	}
	if err != nil {
		return &os.LinkError{Op: "move", Old: name, New: newName, Err: err}
	}
	return nil
}

// ErrOtherDisk is the cause where a move needs a copy.
const ErrOtherDisk = unix.EXDEV
