package guard

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hearth/backend/platform/paths"
	"hearth/backend/tool"
)

// deniedPlace is a file or folder that no approval opens.
type deniedPlace struct{ path, name string }

// credentialStores are relative to the user's home folder, on every system.
var credentialStores = map[string][]string{
	"your SSH and GPG keys": {".ssh", ".gnupg"},
	"your keyring": {
		".local/share/keyrings", ".local/share/kwalletd", ".password-store", "Library/Keychains",
		"AppData/Roaming/Microsoft/Credentials", "AppData/Local/Microsoft/Credentials", "AppData/Roaming/Microsoft/Protect",
	},
	"your saved credentials": {
		".aws", ".azure", ".config/gcloud", ".kube", ".docker/config.json", ".config/gh", ".git-credentials",
		".netrc", "_netrc", ".npmrc", ".pypirc", ".cache/huggingface/token",
	},
	"a browser's or mail program's profile": {
		".mozilla", ".config/mozilla", ".thunderbird", ".config/google-chrome", ".config/chromium", ".config/BraveSoftware",
		".config/microsoft-edge", ".config/vivaldi", "snap/firefox", "snap/chromium", ".var/app/org.mozilla.firefox",
		"Library/Application Support/Google/Chrome", "Library/Application Support/Firefox", "Library/Application Support/BraveSoftware",
		"Library/Application Support/Microsoft Edge", "Library/Safari", "Library/Cookies", "Library/Thunderbird",
		"AppData/Local/Google/Chrome", "AppData/Local/Microsoft/Edge", "AppData/Local/BraveSoftware",
		"AppData/Roaming/Mozilla", "AppData/Roaming/Thunderbird",
	},
}

var ofProcess = regexp.MustCompile(`^/proc/\d+(/|$)`)

// deniedPlaces resolves the places afresh, since links change.
func (g *Guard) deniedPlaces() []deniedPlace {
	places := []deniedPlace{
		{paths.Real(g.dirs.Home), "Hearth's own data and settings"},
		{paths.Real(g.dirs.Cache), "Hearth's own models and engines"},
	}
	if home, err := os.UserHomeDir(); err == nil {
		home = paths.Real(home)
		for name, stores := range credentialStores {
			for _, store := range stores {
				places = append(places, deniedPlace{resolvedIn(home, store), name})
			}
		}
	}
	return places
}

// resolvedIn is paths.Real for a path below a resolved folder, and quick for the many that do not exist.
func resolvedIn(folder, relative string) string {
	first, _, _ := strings.Cut(relative, "/")
	path := filepath.Join(folder, filepath.FromSlash(relative))
	if _, err := os.Lstat(filepath.Join(folder, first)); err != nil {
		return path
	}
	return paths.Real(path)
}

// Denial says why nothing may open a folder, or gives "".
func (g *Guard) Denial(folder string) string {
	return g.objection(tool.Action{Paths: []string{paths.Real(folder)}})
}

func (g *Guard) objection(action tool.Action) string {
	if len(action.Paths)+len(action.Writes) == 0 {
		return ""
	}
	for _, path := range action.Paths {
		if ofProcess.MatchString(path) {
			return path + " belongs to a running program and may hold its keys, so Hearth never opens it."
		}
	}
	for _, place := range g.deniedPlaces() {
		for _, path := range slices.Concat(action.Paths, action.Writes) {
			if paths.Within(place.path, path) {
				return fmt.Sprintf("%s is part of %s, which Hearth never opens.", path, place.name)
			}
		}
		for _, path := range action.Writes {
			// Moving a folder would carry the place out of its protection, or put another in its stead.
			if paths.Within(path, place.path) {
				return fmt.Sprintf("%s holds the place for %s, which Hearth never touches.", path, place.name)
			}
		}
	}
	return ""
}

// startupFiles are run by a shell or by git, wherever they lie. startupFolders are relative to the home folder.
var (
	startupFiles = []string{
		".bashrc", ".bash_profile", ".bash_login", ".bash_logout", ".bash_aliases", ".profile", ".zshrc", ".zshenv", ".zprofile", ".zlogin",
		".zlogout", ".kshrc", ".cshrc", ".tcshrc", ".xprofile", ".xinitrc", ".envrc", "config.fish", "profile.ps1",
		"microsoft.powershell_profile.ps1", ".gitconfig",
	}
	gitFolders     = []string{".git", ".githooks", ".husky"}
	startupFolders = []string{
		".config/fish", ".config/git", ".config/autostart", ".config/systemd", ".config/environment.d", ".bashrc.d",
		"Library/LaunchAgents", "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Startup",
	}
)

// startsPrograms finds a path whose change could make a program run later, outside any sandbox, and says what it is.
func startsPrograms(written []string) (path, what string) {
	var linked []string
	if home, err := os.UserHomeDir(); err == nil && len(written) > 0 {
		// Start-up files are often links into a folder of dotfiles, under other names.
		for _, name := range slices.Concat(startupFiles, startupFolders) {
			linked = append(linked, resolvedIn(paths.Real(home), name))
		}
	}
	for _, path := range written {
		names := strings.Split(strings.ToLower(path), string(filepath.Separator))
		switch {
		case slices.ContainsFunc(names, func(name string) bool { return slices.Contains(gitFolders, name) }):
			return path, "part of git's settings and hooks"
		case slices.Contains(startupFiles, names[len(names)-1]),
			slices.ContainsFunc(linked, func(place string) bool { return paths.Within(place, path) }):
			return path, "a start-up file"
		}
	}
	return "", ""
}
