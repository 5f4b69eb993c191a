package paths

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// maxLinks is how many links in a row are followed to a file that does not exist.
const maxLinks = 40

// Resolve makes a path as a person or a model wrote it absolute: ~ is the user's home, and anything relative starts
// at base. Links are resolved.
func Resolve(base, path string) string {
	if rest, fromHome := strings.CutPrefix(path, "~"); fromHome && (rest == "" || os.IsPathSeparator(rest[0])) {
		if home, err := os.UserHomeDir(); err == nil {
			path = home + rest
		}
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(base, path)
	}
	return Real(path)
}

// Real resolves the links in an absolute path, as far as it exists.
func Real(path string) string { return resolveLinks(filepath.Clean(path), maxLinks) }

func resolveLinks(path string, links int) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	parent = resolveLinks(parent, links)
	path = filepath.Join(parent, filepath.Base(path))
	target, err := os.Readlink(path)
	if err != nil || links == 0 {
		return path
	}
	if !filepath.IsAbs(target) {
		target = filepath.Join(parent, target)
	}
	return resolveLinks(filepath.Clean(target), links-1)
}

// Within reports whether path is folder or lies below it. Both are absolute and clean.
func Within(folder, path string) bool {
	if runtime.GOOS != "linux" {
		folder, path = strings.ToLower(folder), strings.ToLower(path)
	}
	rest, below := strings.CutPrefix(path, strings.TrimRight(folder, string(filepath.Separator)))
	return below && folder != "." && (rest == "" || os.IsPathSeparator(rest[0]))
}

// Shown is a path as a person is shown it: short below base, whole elsewhere.
func Shown(base, path string) string {
	if relative, err := filepath.Rel(base, path); err == nil && relative != "." && Within(base, path) {
		return relative
	}
	return path
}
