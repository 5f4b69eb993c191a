package rooted

import (
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// ErrOtherDisk is the cause where a move needs a copy.
const ErrOtherDisk = windows.ERROR_NOT_SAME_DEVICE

// Move renames, and fails where the new name is taken. Between two disks it gives ErrOtherDisk.
func Move(from *os.Root, name string, to *os.Root, newName string) error {
	source, err := windows.UTF16PtrFromString(filepath.Join(from.Name(), name))
	if err != nil {
		return err
	}
	destination, err := windows.UTF16PtrFromString(filepath.Join(to.Name(), newName))
	if err != nil {
		return err
	}
	if err := windows.MoveFileEx(source, destination, 0); err != nil {
		return &os.LinkError{Op: "move", Old: name, New: newName, Err: err}
	}
	return nil
}
