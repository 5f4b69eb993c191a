// Package app chooses the face that a start of Hearth shows: a worker, the window or a command.
package app

import (
	"context"
	"os"

	"hearth/app/cli"
	"hearth/app/desktop"
	"hearth/backend/platform/paths"
	"hearth/backend/platform/process"
	"hearth/backend/service"
)

// Main runs Hearth and exits.
func Main() {
	process.AsWorker(service.Workers())
	dirs, _ := paths.Find()
	var h *service.Hearth
	open := func() (opened *service.Hearth, err error) {
		h, err = service.Open(dirs)
		return h, err
	}
	code := 0
	if len(os.Args) == 1 {
		_, err := open()
		if desktop.Run(context.Background(), h, err, nil) != nil {
			code = 1
		}
	} else {
		dir, _ := os.Getwd()
		code = cli.Run(context.Background(), cli.Invocation{Args: os.Args[1:], Dir: dir, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}, open)
	}
	if h != nil {
		_ = h.Close()
	}
	os.Exit(code)
}
