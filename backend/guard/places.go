package guard

import (
	"fmt"
	"maps"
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
	"your SSH and GPG keys": {".ssh", ".gnupg", "AppData/Roaming/gnupg"},
	"your keyring": {
		".local/share/keyrings", ".local/share/kwalletd", ".password-store", "Library/Keychains",
		"AppData/Roaming/Microsoft/Credentials", "AppData/Local/Microsoft/Credentials", "AppData/Roaming/Microsoft/Protect",
	},
	"your saved credentials": {
		".aws", ".azure", ".config/gcloud", ".kube", ".docker/config.json", ".config/gh", ".git-credentials",
		".netrc", "_netrc", ".npmrc", ".pypirc", ".cache/huggingface/token", ".cache/huggingface/stored_tokens", ".config/git/credentials",
		".cargo/credentials", ".cargo/credentials.toml", ".gem/credentials", ".local/share/gem/credentials", ".config/containers/auth.json",
		".terraform.d/credentials.tfrc.json", ".vault-token", ".config/rclone", ".config/glab-cli", ".oci", ".s3cfg", ".pgpass",
		"AppData/Roaming/gcloud", "AppData/Roaming/GitHub CLI", "AppData/Roaming/rclone",
	},
	"a browser's or mail program's profile": {
		".mozilla", ".config/mozilla", ".thunderbird", ".config/google-chrome", ".config/chromium", ".config/BraveSoftware",
		".config/microsoft-edge", ".config/vivaldi", "snap/firefox", "snap/chromium", ".var/app/org.mozilla.firefox",
		".config/opera", ".config/google-chrome-beta", ".librewolf", "snap/thunderbird", "snap/brave", "snap/opera",
		".var/app/org.mozilla.Thunderbird", ".var/app/com.google.Chrome", ".var/app/org.chromium.Chromium", ".var/app/com.brave.Browser",
		".var/app/com.microsoft.Edge", "Library/Application Support/Chromium", "Library/Application Support/Vivaldi",
		"Library/Application Support/com.operasoftware.Opera", "Library/Containers/com.apple.Safari", "Library/Mail",
		"AppData/Local/Chromium", "AppData/Local/Vivaldi", "AppData/Roaming/Opera Software",
		"Library/Application Support/Google/Chrome", "Library/Application Support/Firefox", "Library/Application Support/BraveSoftware",
		"Library/Application Support/Microsoft Edge", "Library/Safari", "Library/Cookies", "Library/Thunderbird",
		"AppData/Local/Google/Chrome", "AppData/Local/Microsoft/Edge", "AppData/Local/BraveSoftware",
		"AppData/Roaming/Mozilla", "AppData/Roaming/Thunderbird",
	},
}

// movedBy names the variables that put a store, or a folder of stores, somewhere else.
var movedBy = map[string]string{
	".config": "XDG_CONFIG_HOME", ".local/share": "XDG_DATA_HOME", ".cache": "XDG_CACHE_HOME", ".gnupg": "GNUPGHOME",
	".password-store": "PASSWORD_STORE_DIR", ".cargo": "CARGO_HOME", ".docker": "DOCKER_CONFIG",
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
		moved := movedFolders(home)
		for _, name := range slices.Sorted(maps.Keys(credentialStores)) {
			for _, store := range credentialStores[name] {
				places = append(places, deniedPlace{resolvedIn(home, store), name})
				for usual, folder := range moved {
					if rest, inside := strings.CutPrefix(store+"/", usual+"/"); inside {
						places = append(places, deniedPlace{resolvedIn(folder, rest), name})
					}
				}
			}
		}
	}
	return places
}

func movedFolders(home string) map[string]string {
	moved := map[string]string{}
	for usual, variable := range movedBy {
		if folder := os.Getenv(variable); filepath.IsAbs(folder) && paths.Real(folder) != resolvedIn(home, usual) {
			moved[usual] = paths.Real(folder)
		}
	}
	return moved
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
