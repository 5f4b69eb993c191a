package app

import (
	"os"

	"golang.org/x/sys/unix"
)

func dropTypedAhead() { _ = unix.IoctlSetPointerInt(int(os.Stdin.Fd()), unix.TIOCFLUSH, unix.TCIFLUSH) }
