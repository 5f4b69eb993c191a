package shell

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hearth/backend/ability/shell/judge"
	"hearth/backend/platform/paths"
)

const (
	// The search for repositories goes through this many folders, nearest the top first.
	maxSearchedFolders = 500

	startupNames = ".bashrc .bash_profile .bash_login .bash_logout .bash_aliases .profile .zshrc .zshenv .zprofile .zlogin .zlogout " +
		".cshrc .tcshrc .kshrc .envrc .gitconfig"
)

// startupFiles finds what in a workspace would later run outside the sandbox: git's settings and hooks, and the
// files that a shell starts from.
func startupFiles(workspace string, denied []string) []string {
	var found []string
	add := func(folder string, names ...string) {
		for _, name := range names {
			path := paths.Real(filepath.Join(folder, name))
			if _, err := os.Lstat(path); err == nil && path != workspace && paths.Within(workspace, path) {
				found = append(found, path)
			}
		}
	}
	add(workspace, ".config/fish", ".config/git")
	startup := strings.Fields(startupNames)
	folders := []string{workspace}
	for i := 0; i < min(len(folders), maxSearchedFolders); i++ {
		entries, _ := os.ReadDir(folders[i])
		for _, entry := range entries {
			switch name := entry.Name(); {
			case name == ".git" && !entry.Type().IsRegular():
				add(filepath.Join(folders[i], name), "config", "config.worktree", "hooks")
			case name == ".git", slices.Contains(startup, name):
				add(folders[i], name)
			case entry.IsDir() && name != "node_modules" && !slices.Contains(denied, filepath.Join(folders[i], name)):
				folders = append(folders, filepath.Join(folders[i], name))
			}
		}
	}
	return found
}

// splitByIntent parts the start-up files that a command sets out to change from those that stay frozen.
func splitByIntent(files []string, finding judge.Finding) (meant, frozen []string) {
	for _, file := range files {
		isWritten := slices.ContainsFunc(finding.Writes, func(path string) bool { return paths.Within(file, path) })
		if isWritten || slices.ContainsFunc(finding.Removes, func(path string) bool { return paths.Within(path, file) }) {
			meant = append(meant, file)
		} else {
			frozen = append(frozen, file)
		}
	}
	return meant, frozen
}
