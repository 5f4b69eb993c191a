package llamacpp

import (
	"os"
	"path/filepath"
)

func usualFolders() []string {
	return []string{filepath.Join(os.Getenv("HOME"), ".local", "bin"), "/opt/homebrew/bin", "/usr/local/bin"}
}
