//go:build unix

package engine

import (
	"os"
	"path/filepath"
)

// maxParentLength keeps a socket's path within the 104 bytes that macOS allows.
const maxParentLength = 64

func newLink() (*link, error) {
	var dir string
	var err error
	for _, parent := range []string{os.Getenv("XDG_RUNTIME_DIR"), os.TempDir(), "/tmp"} {
		if filepath.IsAbs(parent) && len(parent) <= maxParentLength {
			if dir, err = os.MkdirTemp(parent, "hearth-engine-"); err == nil {
				socket := filepath.Join(dir, "llama.sock")
				return dialling(dir, "unix", socket, "--host", socket), nil
			}
		}
	}
	return nil, err
}
