// Package paths says where Hearth keeps things.
package paths

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"

	"hearth/backend/core"
)

// Dirs are Hearth's two folders.
type Dirs struct {
	// Home holds the user's data and settings.
	Home string `json:"home"`
	// Cache holds downloaded models and engines, and is shared by all homes.
	Cache string `json:"cache"`
}

// Find reads HEARTH_HOME and HEARTH_CACHE, and falls back on the system's usual places. It creates nothing.
func Find() (Dirs, error) {
	home, err := filepath.Abs(cmp.Or(os.Getenv("HEARTH_HOME"), filepath.Join(xdg.DataHome, "hearth")))
	if err != nil {
		return Dirs{}, err
	}
	cache, err := filepath.Abs(cmp.Or(os.Getenv("HEARTH_CACHE"), filepath.Join(xdg.CacheHome, "hearth")))
	return Dirs{Home: home, Cache: cache}, err
}

// Create makes the home, for this user alone.
func (d Dirs) Create() error {
	err := os.MkdirAll(d.Home, 0o700)
	if err == nil || core.HasCode(err, core.CodeDiskFull) {
		return err
	}
	return core.Fail(core.CodeUnreadable, "Hearth could not create its data folder: %v.", err).
		Try("Set HEARTH_HOME to a folder that you can write to.").Because(err)
}
