package undo

// canFlushDisk is false because that takes an administrator.
const canFlushDisk = false

func flushDisk(string) error { return nil }
