package undo

import (
	"io/fs"
	"syscall"
)

// canFlushDisk is false because that takes an administrator.
const canFlushDisk = false

// stampOf has only the times of writing and of creation to go by.
func stampOf(info fs.FileInfo) stamp {
	data := info.Sys().(*syscall.Win32FileAttributeData)
	return stamp{data.LastWriteTime.Nanoseconds(), data.CreationTime.Nanoseconds()}
}

func flushDisk(string) error { return nil }
