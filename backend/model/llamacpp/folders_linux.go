package llamacpp

import (
	"os"
	"path/filepath"
)

func usualFolders() []string {
	return []string{filepath.Join(os.Getenv("HOME"), ".local", "bin"), "/home/linuxbrew/.linuxbrew/bin"}
}
