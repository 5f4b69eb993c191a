package undo

import (
	"io/fs"
	"syscall"
)

const canFlushDisk = true

func stampOf(info fs.FileInfo) stamp {
	stat := info.Sys().(*syscall.Stat_t)
	return stamp{stat.Ctimespec.Nano(), int64(stat.Ino)}
}

func flushDisk(string) error { return syscall.Sync() }
