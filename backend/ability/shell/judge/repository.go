package judge

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"hearth/backend/platform/paths"
)

// maxPackedRefs is how much of a repository's list of branches and tags is read.
const maxPackedRefs = 16 << 20

// repository finds the working tree that holds folder, and where its history is stored. It gives "" for none.
func repository(folder string) (top, store string) {
	for top = folder; !exists(filepath.Join(top, ".git")); top = filepath.Dir(top) {
		if top == filepath.Dir(top) {
			return "", ""
		}
	}
	store = paths.Real(filepath.Join(top, ".git"))
	if elsewhere, ok := strings.CutPrefix(pointer(store), "gitdir: "); ok {
		store = physical(top, elsewhere)
	}
	return top, store
}

// commonStore gives the store that a linked working tree shares with the main one.
func commonStore(store string) string {
	if store == "" {
		return ""
	}
	return physical(store, pointer(filepath.Join(store, "commondir")))
}

// pointer reads a file that holds one path.
func pointer(path string) string { return strings.TrimSpace(firstBytes(path, maxPath)) }

// refsBelow lists the branches whose full names have a prefix, without it.
func refsBelow(store, prefix string) (names []string) {
	_ = fs.WalkDir(os.DirFS(filepath.Join(store, prefix)), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return nil
	})
	for line := range strings.Lines(firstBytes(filepath.Join(store, "packed-refs"), maxPackedRefs)) {
		if _, name, found := strings.Cut(strings.TrimSpace(line), " "+prefix); found {
			names = append(names, name)
		}
	}
	return names
}

// firstBytes reads the start of a plain file, and gives "" for anything else.
func firstBytes(path string, most int64) string {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	text, _ := io.ReadAll(io.LimitReader(file, most))
	return string(text)
}

func isInGitStore(path string) bool { return strings.Contains(strings.ToLower(path)+"/", "/.git/") }
