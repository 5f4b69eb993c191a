package shell

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hearth/backend/ability/shell/judge"
	"hearth/backend/platform/paths"
)

// The search for repositories goes through this many folders, nearest the top first.
const maxSearchedFolders = 500

// gitControls are what, in a repository's store, can make git run a program. commondir moves the others.
func gitControls() []string { return []string{"config", "config.worktree", "commondir", "hooks"} }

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
	addStore := func(store string) {
		add(store, gitControls()...)
		modules, _ := os.ReadDir(filepath.Join(store, "modules"))
		for _, module := range modules {
			add(filepath.Join(store, "modules", module.Name()), gitControls()...)
		}
	}
	add(workspace, ".config/fish", ".config/git")
	startup := paths.StartupNames()
	folders := []string{workspace}
	for i := 0; i < min(len(folders), maxSearchedFolders); i++ {
		// A command can make any folder look like a store, so the search goes on in one.
		isStore := paths.IsGitStore(folders[i])
		if isStore {
			addStore(folders[i])
		}
		entries, _ := os.ReadDir(folders[i])
		for _, entry := range entries {
			switch name := entry.Name(); {
			case name == ".git" && !entry.Type().IsRegular():
				addStore(filepath.Join(folders[i], name))
				add("", paths.GitObeys(folders[i])...)
			case name == ".git", slices.Contains(startup, strings.ToLower(name)):
				add(folders[i], name)
			case isStore && name == "objects":
			case entry.IsDir() && name != "node_modules" && !slices.Contains(denied, filepath.Join(folders[i], name)):
				folders = append(folders, filepath.Join(folders[i], name))
			}
		}
	}
	return found
}

// meantToChange picks the start-up files that a command sets out to change. The others stay frozen.
func meantToChange(files []string, finding judge.Finding) []string {
	return slices.DeleteFunc(files, func(file string) bool {
		return !slices.ContainsFunc(finding.Writes, func(path string) bool { return paths.Within(file, path) }) &&
			!slices.ContainsFunc(finding.Removes, func(path string) bool { return paths.Within(path, file) })
	})
}

func without(files, others []string) []string {
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool { return slices.Contains(others, file) })
}

// plantedNote names the start-up files that a command made unannounced, since only those that exist can be frozen.
// A whole new repository, as from git clone, is no news.
func plantedNote(made []string) string {
	planted := slices.DeleteFunc(slices.Clone(made), func(file string) bool {
		return slices.Contains(made, filepath.Join(filepath.Dir(file), "config"))
	})
	if len(planted) == 0 {
		return ""
	}
	return " It made " + visibleLine(strings.Join(planted, ", ")) + ", which git or a shell may later obey outside the sandbox."
}
