//go:build unix

package app

import "os"

// enableEscapes reports whether the terminal obeys the codes that redraw a line.
func enableEscapes(*os.File) bool { return os.Getenv("TERM") != "dumb" }
