package files

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"hearth/backend/platform/paths"
	"hearth/backend/platform/rooted"
	"hearth/backend/platform/textfile"
	"hearth/backend/tool"
)

const ignoreFile = ".gitignore"

// ignoreRule is one line of a .gitignore.
type ignoreRule struct {
	pattern string
	// skip is the length of the path of the rule's folder, with its separator.
	skip                           int
	negated, foldersOnly, anchored bool
}

// ignoreRules are in order from the outermost file's first line. The last that matches decides.
type ignoreRules []ignoreRule

// rulesAbove reads the rules that reach path from the folders above it, as far up as is free to read.
func rulesAbove(env tool.Env, path string) ignoreRules {
	parent := filepath.Dir(path)
	if parent == path || !paths.Within(env.Workspace, parent) && !within(env.Folders, parent) {
		return nil
	}
	rules := rulesAbove(env, parent)
	if root, err := rooted.Folder(parent); err == nil {
		defer root.Close()
		return rules.with(env, root, parent)
	}
	return rules
}

// with adds the rules of a folder. Where they cannot be read, nothing more is left out.
func (r ignoreRules) with(env tool.Env, root *os.Root, folder string) ignoreRules {
	if within(env.Denied, filepath.Join(folder, ignoreFile)) {
		return r
	}
	data, _, _ := readBytes(root, ignoreFile)
	file, _ := textfile.Decode(data)
	r = slices.Clip(r)
	for line := range strings.SplitSeq(textfile.PlainLines(file.Text), "\n") {
		if trimmed := strings.TrimRight(line, " "); trimmed != line && strings.HasSuffix(trimmed, `\`) {
			line = trimmed + " "
		} else {
			line = trimmed
		}
		if line == "" || line[0] == '#' {
			continue
		}
		rule := ignoreRule{skip: len(strings.TrimSuffix(folder, string(filepath.Separator))) + 1}
		line, rule.negated = strings.CutPrefix(line, "!")
		line, rule.foldersOnly = strings.CutSuffix(line, "/")
		rule.anchored = strings.Contains(line, "/")
		// To git, braces are plain characters, and "a/**" is what is in a but not a itself.
		rule.pattern = strings.NewReplacer("{", `\{`, "}", `\}`).Replace(strings.TrimPrefix(line, "/"))
		if strings.HasSuffix(rule.pattern, "/**") {
			rule.pattern += "/*"
		}
		if doublestar.ValidatePattern(rule.pattern) {
			r = append(r, rule)
		}
	}
	return r
}

func (r ignoreRules) ignore(path string, isFolder bool) bool {
	path = filepath.ToSlash(path)
	name := path[strings.LastIndexByte(path, '/')+1:]
	for _, rule := range slices.Backward(r) {
		subject := name
		if rule.anchored {
			subject = path[rule.skip:]
		}
		if (isFolder || !rule.foldersOnly) && doublestar.MatchUnvalidated(rule.pattern, subject) {
			return !rule.negated
		}
	}
	return false
}
