package undo

import (
	"os"

	"golang.org/x/sys/unix"
)

const canFlushDisk = true

func flushDisk(path string) error {
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	defer folder.Close()
	return unix.Syncfs(int(folder.Fd()))
}
