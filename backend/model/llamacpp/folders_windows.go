package llamacpp

import (
	"os"
	"path/filepath"
)

func usualFolders() []string {
	winget := filepath.Join(os.Getenv("LOCALAPPDATA"), "Microsoft", "WinGet")
	return []string{filepath.Join(winget, "Packages", "ggml.llamacpp_Microsoft.Winget.Source_8wekyb3d8bbwe"), filepath.Join(winget, "Links")}
}
