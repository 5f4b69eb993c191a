package paths

import (
	"io"
	"os"
	"path/filepath"
	"strings"
)

// maxGitSettings is how much of a repository's settings is read.
const maxGitSettings = 1 << 20

// StartupNames are the files, in lower case, that a shell or git obeys by their name.
func StartupNames() []string {
	return []string{
		".bashrc", ".bash_profile", ".bash_login", ".bash_logout", ".bash_aliases", ".profile", ".zshrc", ".zshenv", ".zprofile", ".zlogin",
		".zlogout", ".kshrc", ".cshrc", ".tcshrc", ".xprofile", ".xinitrc", ".envrc", "config.fish", "profile.ps1",
		"microsoft.powershell_profile.ps1", ".gitconfig",
	}
}

// IsGitStore reports whether a folder holds a repository's history. A bare or separate one is not named .git.
func IsGitStore(folder string) bool {
	for _, name := range []string{"HEAD", "objects", "refs"} {
		if _, err := os.Lstat(filepath.Join(folder, name)); err != nil {
			return false
		}
	}
	return true
}

// GitObeys gives the folder of hooks and the included settings that the repository in top names. Such projects as
// share their hooks keep them among their ordinary files.
func GitObeys(top string) []string {
	store := filepath.Join(top, ".git")
	settings := filepath.Join(store, "config")
	if info, err := os.Stat(settings); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(settings)
	if err != nil {
		return nil
	}
	defer file.Close()
	text, _ := io.ReadAll(io.LimitReader(file, maxGitSettings))
	var places []string
	for line := range strings.Lines(string(text)) {
		key, value, _ := strings.Cut(line, "=")
		base, names := map[string]string{"hookspath": top, "path": store}[strings.ToLower(strings.TrimSpace(key))]
		if value = strings.Trim(value, " \t\r\n\""); names && value != "" {
			if place := Resolve(base, value); !Within(place, top) {
				places = append(places, place)
			}
		}
	}
	return places
}
