package guard

import (
	"os"
	"path/filepath"

	"hearth/backend/platform/paths"
)

// deniedPlace is a file or folder that no approval opens.
type deniedPlace struct {
	path, name string
	// mayHoldWorkspace lets a workspace that the user put inside the place be used.
	mayHoldWorkspace bool
}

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

func deniedPlaces(dirs paths.Dirs) []deniedPlace {
	places := []deniedPlace{
		{path: dirs.Home, name: "Hearth's own data and settings", mayHoldWorkspace: true},
		// A process's environment, and so its keys, can be read here.
		{path: "/proc", name: "the running programs' memory"},
	}
	if home, err := os.UserHomeDir(); err == nil {
		for name, stores := range credentialStores {
			for _, store := range stores {
				places = append(places, deniedPlace{path: filepath.Join(home, filepath.FromSlash(store)), name: name})
			}
		}
	}
	return places
}

// deniedPlace names the denied place that holds path, or gives "". Places are resolved afresh, since links change.
func (g *Guard) deniedPlace(path, workspace string) string {
	workspace = paths.Real(workspace)
	for _, place := range g.denied {
		root := paths.Real(place.path)
		inOwnWorkspace := place.mayHoldWorkspace && workspace != root && paths.Within(root, workspace) && paths.Within(workspace, path)
		if paths.Within(root, path) && !inOwnWorkspace {
			return place.name
		}
	}
	return ""
}
