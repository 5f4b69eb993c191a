package app

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableEscapes has the console obey the codes that redraw a line, and reports whether it can.
func enableEscapes(console *os.File) bool {
	var mode uint32
	handle := windows.Handle(console.Fd())
	return windows.GetConsoleMode(handle, &mode) == nil && windows.SetConsoleMode(handle, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
