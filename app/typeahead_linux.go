package app

import (
	"os"

	"golang.org/x/sys/unix"
)

func dropTypedAhead() { _ = unix.IoctlSetInt(int(os.Stdin.Fd()), unix.TCFLSH, unix.TCIFLUSH) }
