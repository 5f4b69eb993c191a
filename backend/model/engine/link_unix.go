//go:build unix

package engine

import (
	"errors"
	"net"
	"os"
	"path/filepath"
	"syscall"
)

const (
	// maxParentLength keeps a socket's path within the 104 bytes that macOS allows.
	maxParentLength = 64
	socketName      = "llama.sock"
)

func newLink() (*link, error) {
	var dir string
	var err error
	for _, parent := range []string{os.Getenv("XDG_RUNTIME_DIR"), os.TempDir(), "/tmp"} {
		if filepath.IsAbs(parent) && len(parent) <= maxParentLength {
			sweep(parent)
			if dir, err = os.MkdirTemp(parent, folderPrefix); err == nil {
				socket := filepath.Join(dir, socketName)
				return dialling(dir, "unix", socket, "--host", socket), nil
			}
		}
	}
	return nil, err
}

// sweep removes the folders of engines that were killed with their Hearth: nobody listens on their sockets.
func sweep(parent string) {
	sockets, _ := filepath.Glob(filepath.Join(parent, folderPrefix+"*", socketName))
	for _, socket := range sockets {
		if connection, err := net.Dial("unix", socket); err == nil {
			_ = connection.Close()
		} else if errors.Is(err, syscall.ECONNREFUSED) {
			_ = os.RemoveAll(filepath.Dir(socket))
		}
	}
}
