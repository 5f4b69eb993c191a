package sandbox

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hearth/backend/core"
	"hearth/backend/platform/paths"
)

// Temp stands, in a Command's environment, for the path of its temporary folder.
const Temp = "\x00temp"

// Policy is what a command may do. Every path is absolute, with links resolved.
type Policy struct {
	// Dir is where the command starts. It is always readable, and is the one place that may lie inside a denied one.
	Dir string
	// ReadAll opens to reading all but Denied. Without it, only Read and the system's own folders are open.
	ReadAll bool
	Read    []string
	// Write are the folders that may change, besides a temporary folder of the command's own.
	Write []string
	// Frozen are files and folders inside Write that stay as they are.
	Frozen []string
	// Denied can be neither read nor written.
	Denied  []string
	Network bool
}

// Admits refuses a policy that this sandbox would seem to enforce, but could not.
func (s Sandbox) Admits(policy Policy) error {
	for _, place := range policy.Denied {
		if !s.Confines() || s.Seatbelt && place != policy.Dir {
			continue
		}
		_, err := os.Lstat(place)
		// A mask is a mount, which needs something to stand on.
		canMask := s.Namespaces && err == nil
		if place == policy.Dir || inAny(policy.Write, place) && !canMask {
			return core.Fail(core.CodeDenied, "Commands cannot work in %s, because the sandbox cannot keep them out of %s there.", policy.Dir, place).
				Try("Choose a workspace that does not hold that place, such as one project's folder.")
		}
	}
	return nil
}

// denies reports whether path is closed to the command.
func (p Policy) denies(path string) bool {
	return slices.ContainsFunc(p.Denied, func(place string) bool {
		return paths.Within(place, path) && (!paths.Within(place, p.Dir) || !paths.Within(p.Dir, path))
	})
}

// pinned lists the folders between a writable one and what is denied or frozen in it, outermost first. Were one of
// them renamed, the protected place would go with it, and a new one could be made at its path.
func (p Policy) pinned() []string {
	var folders []string
	for _, place := range slices.Concat(p.Denied, p.Frozen) {
		for parent := filepath.Dir(place); inAny(p.Write, parent) && !slices.Contains(p.Write, parent); parent = filepath.Dir(parent) {
			folders = append(folders, parent)
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

func inAny(folders []string, path string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return paths.Within(folder, path) })
}

func withTemp(env []string, temp string) []string {
	filled := []string{"TMPDIR=" + temp, "TMP=" + temp, "TEMP=" + temp}
	for _, variable := range env {
		filled = append(filled, strings.ReplaceAll(variable, Temp, temp))
	}
	return filled
}
