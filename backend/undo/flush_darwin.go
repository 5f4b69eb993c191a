package undo

import "syscall"

const canFlushDisk = true

func flushDisk(string) error { return syscall.Sync() }
