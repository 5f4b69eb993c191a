package kit

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Tree describes all that is in a folder by its relative path: its mode, and its bytes or the target of its link.
// It opens locked files and folders for the time of the reading.
func Tree(folder string) map[string]string {
	tree := map[string]string{}
	var visit func(name string)
	visit = func(name string) {
		path := filepath.Join(folder, name)
		info, err := os.Lstat(path)
		if err != nil {
			tree[name] = err.Error()
			return
		}
		if needed := map[bool]fs.FileMode{true: 0o500, false: 0o400}[info.IsDir()]; info.Mode()&needed != needed {
			_ = os.Chmod(path, info.Mode()|needed)
			defer func() { _ = os.Chmod(path, info.Mode()) }()
		}
		var content string
		switch info.Mode().Type() {
		case fs.ModeSymlink:
			content, err = os.Readlink(path)
		case fs.ModeDir:
			var entries []os.DirEntry
			entries, err = os.ReadDir(path)
			for _, entry := range entries {
				visit(filepath.Join(name, entry.Name()))
			}
		case 0:
			var data []byte
			data, err = os.ReadFile(path)
			content = string(data)
		}
		tree[name] = fmt.Sprintf("%v %q %v", info.Mode(), content, err)
	}
	visit(".")
	return tree
}
