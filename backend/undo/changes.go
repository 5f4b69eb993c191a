package undo

import (
	"path/filepath"
	"strings"
)

// maxChanges is how many of a run's changes are listed. All of them are undone.
const maxChanges = 200

// Kind says what happened to a path.
type Kind string

// The kinds of Change.
const (
	Added   Kind = "added"
	Changed Kind = "changed"
	Removed Kind = "removed"
	Moved   Kind = "moved"
)

// Change is one line of a run's list.
type Change struct {
	// Path is absolute.
	Path string `json:"path"`
	Kind Kind   `json:"kind"`
	// From is where a moved file was.
	From   string `json:"from,omitempty"`
	Folder bool   `json:"folder,omitempty"`
}

// repositoryOf gives the .git folder that path lies in, or "".
func repositoryOf(path string) string {
	const inside = string(filepath.Separator) + ".git" + string(filepath.Separator)
	if at := strings.Index(path, inside); at >= 0 {
		return path[:at+len(inside)-1]
	}
	return ""
}

// listChanges takes differences in order of path. A file that went and came again elsewhere is one move, and the
// inside of a repository is one line.
func listChanges(all []difference) []Change {
	gone := map[state][]string{}
	for _, d := range all {
		if d.after.kind == absent && (d.before.kind == file || d.before.kind == unkept) && repositoryOf(d.path) == "" {
			gone[d.before] = append(gone[d.before], d.path)
		}
	}
	from, listed := map[string]string{}, map[string]bool{}
	for _, d := range all {
		if sources := gone[d.after]; d.before.kind == absent && len(sources) > 0 && repositoryOf(d.path) == "" {
			from[d.path], listed[sources[0]], gone[d.after] = sources[0], true, sources[1:]
		}
	}
	changes := []Change{}
	for _, d := range all {
		change := Change{Path: d.path, Kind: Changed, From: from[d.path], Folder: d.after.kind == folder}
		switch repository := repositoryOf(d.path); {
		case repository != "":
			change.Path, change.Folder = repository, true
		case change.From != "":
			change.Kind = Moved
		case d.before.kind == absent:
			change.Kind = Added
		case d.after.kind == absent:
			change.Kind, change.Folder = Removed, d.before.kind == folder
		}
		if !listed[change.Path] {
			listed[change.Path], changes = true, append(changes, change)
		}
	}
	return changes
}
