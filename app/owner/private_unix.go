//go:build unix

package owner

import (
	"os"
	"syscall"
)

// isPrivate keeps a command from talking to another user, who could have made a killed owner's folder anew.
func isPrivate(folder string) bool {
	info, err := os.Lstat(folder)
	if err != nil {
		return false
	}
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Geteuid() && info.IsDir() && info.Mode().Perm() == 0o700
}
