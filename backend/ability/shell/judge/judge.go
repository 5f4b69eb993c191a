// Package judge reads a bash command, without running it, and says what it would do. Whatever it cannot see into
// counts as running and writing. The sandbox enforces its answer, so a mistake here cannot make a reader write.
package judge

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hearth/backend/platform/paths"
)

// MaxLength is the longest command, in bytes. It is half of what Linux passes as one argument.
const MaxLength = 64 << 10

const (
	// maxSteps bounds the words, folder entries and statements looked at. Past it, a command is not seen into.
	maxSteps = 100_000
	// maxFolders bounds the folders that a command could be in after its cds.
	maxFolders = 8
	// maxDepth bounds commands that hold commands, such as sh -c.
	maxDepth = 8
	// maxListed is how many paths are listed before those in the workspace, which is read anyway, are left out.
	maxListed = 100
)

// Setting is where a command would run. Its paths are absolute, with links resolved.
type Setting struct {
	Workspace string
	// Denied places are never listed to expand a pattern.
	Denied []string
	// Env is the command's environment.
	Env []string
}

// Finding is what a command would do. Its paths are absolute, with links resolved.
type Finding struct {
	// ReadOnly is set where every part was shown to do no more than read.
	ReadOnly    bool
	Destructive bool
	// Reads and Writes are the paths that the command names. A program may touch others.
	Reads, Writes []string
	// Removes are those of Writes that are deleted or moved, with all that they hold.
	Removes []string
	// Programs are the files of the readers that it runs.
	Programs []string
	// Parts are what a standing grant must cover. There are none where no grant could.
	Parts []Part
	// RunsGit is set where a reader is git.
	RunsGit bool
	// Local is set where no part has any use for the network.
	Local bool
}

// Part is one thing that a command does besides reading.
type Part struct {
	// Deed is such as "run “npm test”".
	Deed   string
	Folder string
}

type judge struct {
	Setting
	found Finding
	// changes is set by any part that does more than read, and ungrantable by any that no grant may cover.
	changes, ungrantable bool
	// connects is set by any part that might use the network.
	connects bool
	// loops holds the variables of the for loops around the present statement.
	loops        map[string]string
	steps, depth int
}

// Command judges a command of at most MaxLength bytes.
func Command(command string, setting Setting) Finding {
	j := &judge{Setting: setting, loops: map[string]string{}}
	j.script(command, folders{setting.Workspace})
	found := j.found
	found.Destructive = found.Destructive || j.steps > maxSteps && soundsDestructive(command)
	found.ReadOnly, found.Local = !j.changes, !j.connects
	if j.ungrantable || found.Destructive || slices.ContainsFunc(found.Writes, isInGitStore) {
		found.Parts = nil
	}
	for _, list := range []*[]string{&found.Reads, &found.Writes, &found.Removes, &found.Programs} {
		slices.Sort(*list)
		*list = slices.Compact(*list)
	}
	if len(found.Reads) > maxListed {
		found.Reads = slices.DeleteFunc(found.Reads, func(path string) bool { return paths.Within(setting.Workspace, path) && !j.isDenied(path) })
	}
	return found
}

// soundsDestructive stands in for judging, where a command could not be followed to its end.
func soundsDestructive(text string) bool {
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\r\n;&|()`'\"\\/", r) })
	return anyAmong("rm rmdir unlink shred truncate dd -delete --delete --hard clean", words)
}

// opaque notes a part that cannot be seen into.
func (j *judge) opaque() { j.changes, j.ungrantable, j.connects = true, true, true }

// spend counts work, and reports whether there was room for it.
func (j *judge) spend(steps int) bool {
	if j.steps += steps; j.steps > maxSteps {
		j.opaque()
	}
	return j.steps <= maxSteps
}

func (j *judge) does(deed, folder string) {
	j.changes = true
	if part := (Part{Deed: deed, Folder: physical(folder, ".")}); !slices.Contains(j.found.Parts, part) {
		j.found.Parts = append(j.found.Parts, part)
	}
}

func (j *judge) script(text string, in folders) {
	// The parser takes a carriage return for a space and skips a NUL, where bash does neither.
	if strings.ContainsAny(text, "\r\x00") {
		j.opaque()
	}
	file, err := syntax.NewParser(syntax.Variant(syntax.LangBash), syntax.KeepComments(true)).Parse(strings.NewReader(text), "")
	if err != nil || j.depth == maxDepth || !j.spend(len(text)/8) {
		j.opaque()
		j.found.Destructive = j.found.Destructive || soundsDestructive(text)
		return
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		// To bash a comment ends at the line's end, whatever stands before that.
		if comment, ok := node.(*syntax.Comment); ok && strings.Contains(comment.Text, `\`) {
			j.opaque()
		}
		return true
	})
	j.depth++
	j.list(file.Stmts, in)
	j.depth--
}
