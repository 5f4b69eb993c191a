package app

import (
	"os"

	"golang.org/x/sys/windows"
)

func dropTypedAhead() { _ = windows.FlushConsoleInputBuffer(windows.Handle(os.Stdin.Fd())) }
