package guard

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hearth/backend/platform/paths"
)

// gitFolders count wherever they lie. startupFolders are relative to the home folder.
var (
	gitFolders     = []string{".git", ".githooks", ".husky"}
	startupFolders = []string{
		".config/fish", ".config/git", ".config/autostart", ".config/systemd", ".config/environment.d", ".bashrc.d",
		"Library/LaunchAgents", "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Startup",
	}
)

// startsPrograms finds a path whose change could make a program run later, outside any sandbox, and says what it is.
func startsPrograms(written []string) (path, what string) {
	startupFiles := paths.StartupNames()
	var linked []string
	if home, err := os.UserHomeDir(); err == nil && len(written) > 0 {
		// Start-up files are often links into a folder of dotfiles, under other names.
		for _, name := range slices.Concat(startupFiles, startupFolders) {
			linked = append(linked, resolvedIn(paths.Real(home), name))
		}
	}
	ofGit := gitPlaces(written)
	for _, path := range written {
		names := strings.Split(strings.ToLower(path), string(filepath.Separator))
		holds := func(place string) bool { return paths.Within(place, path) }
		switch {
		case slices.ContainsFunc(names, func(name string) bool { return slices.Contains(gitFolders, name) }), slices.ContainsFunc(ofGit, holds):
			return path, "part of git's settings and hooks"
		case slices.Contains(startupFiles, names[len(names)-1]), slices.ContainsFunc(linked, holds):
			return path, "a start-up file"
		}
	}
	return "", ""
}

// gitPlaces finds, in the folders above the paths, the stores, hooks and settings that their names do not give away.
func gitPlaces(written []string) []string {
	var places []string
	seen := map[string]bool{}
	for _, path := range written {
		for folder := filepath.Dir(path); !seen[folder]; folder = filepath.Dir(folder) {
			if seen[folder] = true; paths.IsGitStore(folder) {
				places = append(places, folder)
			}
			places = append(places, paths.GitObeys(folder)...)
		}
	}
	return places
}
