package judge

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hearth/backend/platform/paths"
)

// maxPath is the longest path that a system call takes.
const maxPath = 4096

// physical resolves a path as the kernel does: a .. leaves the folder that a link led to, not the link's own.
func physical(folder, path string) string {
	if !filepath.IsAbs(path) {
		path = folder + "/" + path
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	// Past the first name that is missing there are no more links.
	resolved, rest := "/", path
	for rest != "" {
		var name string
		name, rest, _ = strings.Cut(rest, "/")
		if resolved = paths.Real(filepath.Join(resolved, name)); !exists(resolved) && !strings.Contains(rest, "..") {
			break
		}
	}
	return filepath.Join(resolved, rest)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func isStream(path string) bool {
	return slices.Contains([]string{"/dev/null", "/dev/stdin", "/dev/stdout", "/dev/stderr"}, path)
}

// isPath reports whether an argument could be a file's name, and counts the work of resolving it.
func (j *judge) isPath(arg string) bool {
	depth := strings.Count(arg, "/")
	return arg != "" && !isStream(arg) && len(arg) < maxPath && j.spend(1+depth*depth/8)
}

func (j *judge) isDenied(path string) bool {
	return slices.ContainsFunc(j.Denied, func(place string) bool {
		return paths.Within(place, path) && (!paths.Within(place, j.Workspace) || !paths.Within(j.Workspace, path))
	})
}

func (j *judge) reads(folder string, args ...string) {
	for _, arg := range args {
		if j.isPath(arg) {
			j.found.Reads = append(j.found.Reads, physical(folder, arg))
		}
	}
}

func (j *judge) writes(folder string, args ...string) {
	for _, arg := range args {
		if j.isPath(arg) {
			j.found.Writes = append(j.found.Writes, physical(folder, arg))
		}
	}
}

// removes notes what is deleted or moved. A link stands for itself there.
func (j *judge) removes(folder string, args ...string) {
	for _, arg := range args {
		if j.isPath(arg) {
			parent, name := filepath.Split(arg)
			path := filepath.Join(physical(folder, parent), name)
			j.found.Writes, j.found.Removes = append(j.found.Writes, path), append(j.found.Removes, path)
		}
	}
}

// mentions notes those arguments of an unknown program that prove to be paths: alone, or as in --in=x, -ix and @x.
func (j *judge) mentions(folder string, args []string) {
	for _, arg := range args {
		candidates := []string{arg}
		if i := strings.LastIndexAny(arg, "=@"); i >= 0 {
			candidates = append(candidates, arg[i+1:])
		} else if len(arg) > 2 && arg[0] == '-' {
			candidates = append(candidates, arg[2:])
		}
		for _, candidate := range candidates {
			if !j.isPath(candidate) {
				continue
			}
			if path := physical(folder, candidate); exists(path) || j.isDenied(path) {
				j.found.Reads = append(j.found.Reads, path)
			}
		}
	}
}

// program gives the name of an installed program, or "" for one whose content the workspace could supply.
func (j *judge) program(name string) (known, file string) {
	for folder := range strings.SplitSeq(j.variable("PATH", ""), ":") {
		path := filepath.Join(folder, filepath.Base(name))
		if strings.Contains(name, "/") && name != path {
			continue
		}
		if info, err := os.Stat(path); err != nil || info.IsDir() || info.Mode()&0o111 == 0 {
			continue
		}
		if file = paths.Real(path); paths.Within(j.Workspace, file) || paths.Within(j.Workspace, paths.Real(folder)) {
			return "", ""
		}
		return filepath.Base(name), file
	}
	if strings.Contains(name, "/") {
		return "", ""
	}
	return name, ""
}
