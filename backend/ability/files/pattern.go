package files

import (
	"context"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"hearth/backend/core"
	"hearth/backend/platform/paths"
	"hearth/backend/tool"
)

func isGlob(text string) bool { return strings.ContainsAny(text, "*?[{") }

// folded makes names that a person takes for the same, the same.
func folded(name string) string { return strings.ToLower(norm.NFC.String(name)) }

func globMatcher(pattern string) (func(relative string) bool, error) {
	glob := folded(pattern)
	if !doublestar.ValidatePattern(glob) {
		return nil, core.Fail(core.CodeInvalid, "%q is not a pattern.", pattern).Try("Write it like *.md, or **/*.md to include subfolders.")
	}
	return func(relative string) bool { return doublestar.MatchUnvalidated(glob, folded(relative)) }, nil
}

// nameFilter matches part of a name, a pattern for the name or, where that has a slash, for the path.
func nameFilter(pattern string) (func(relative string) bool, error) {
	pattern = strings.TrimPrefix(filepath.ToSlash(pattern), "./")
	if pattern == "" {
		return func(string) bool { return true }, nil
	}
	part := folded(pattern)
	matches, err := globMatcher(pattern)
	if err != nil {
		return nil, err
	}
	return func(relative string) bool {
		if !strings.Contains(pattern, "/") {
			relative = path.Base(relative)
		}
		return strings.Contains(folded(relative), part) || matches(relative)
	}, nil
}

// expand gives what a pattern matches, and the folder that was searched. As in a shell, a hidden name is matched
// only by a pattern that has one; so are node_modules and .git.
func expand(ctx context.Context, env tool.Env, pattern string) (base string, matched []string, err error) {
	base, pattern = doublestar.SplitPattern(filepath.ToSlash(pattern))
	base = paths.Resolve(env.Workspace, filepath.FromSlash(base))
	pattern, foldersOnly := strings.CutSuffix(pattern, "/")
	if pattern == "**" || strings.HasSuffix(pattern, "/**") {
		pattern += "/*"
	}
	matches, err := globMatcher(pattern)
	if err != nil {
		return base, nil, err
	}
	hiddenToo := strings.Contains("/"+pattern, "/.") || strings.Contains(pattern, "{.") || strings.Contains(pattern, ",.")
	w := walk{env: env, visit: func(f found) error {
		switch name := f.Name(); {
		case name[0] == '.' && !hiddenToo, (name == ".git" || name == "node_modules") && !strings.Contains(pattern, name):
			return fs.SkipDir
		case matches(f.relative) && (f.IsDir() || !foldersOnly):
			if matched = append(matched, f.path); len(matched) > maxBatch {
				return tooMany()
			}
			return fs.SkipDir
		case !strings.Contains(pattern, "**") && f.depth > strings.Count(pattern, "/"):
			return fs.SkipDir
		}
		return nil
	}}
	err = w.from(ctx, base)
	return base, matched, err
}
