package judge

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"hearth/backend/platform/paths"
)

// expand gives the arguments that words become, as far as they can be known, and whether all could. Patterns are
// matched now, so a file named -delete is judged as the option that it would be.
func (j *judge) expand(words []*syntax.Word, folder string) (args []string, known bool) {
	known = true
	config := &expand.Config{
		Env:      expand.FuncEnviron(func(name string) string { return j.variable(name, folder) }),
		ReadDir2: j.listFolder,
	}
	for _, word := range words {
		if !j.isPlain(word, folder) || hasOddTilde(word) || !j.spend(braceSteps(word)) {
			known = false
			continue
		}
		for field, err := range expand.FieldsSeq(config, word) {
			if err != nil || !j.spend(1+len(field)/256) {
				known = false
				break
			}
			args = append(args, field)
		}
	}
	return args, known
}

// braceSteps is about what expanding a word's braces costs, which grows faster than their number.
func braceSteps(word *syntax.Word) int {
	braces, size := 0, 0
	for _, part := range word.Parts {
		if text, ok := part.(*syntax.Lit); ok {
			braces, size = braces+strings.Count(text.Value, "{"), size+len(text.Value)
		}
	}
	return braces * (size + len(word.Parts))
}

// isPlain reports whether a word holds only text and variables of known value. It judges the commands in one that
// holds more.
func (j *judge) isPlain(word *syntax.Word, folder string) bool {
	plain := true
	syntax.Walk(word, func(node syntax.Node) bool {
		switch node := node.(type) {
		case nil, *syntax.Word, *syntax.Lit:
		case *syntax.SglQuoted:
			plain = plain && (!node.Dollar || hasOnlyCommonEscapes(node.Value))
		case *syntax.DblQuoted:
			plain = plain && !node.Dollar
		case *syntax.ParamExp:
			plain = plain && isBare(node) && j.variable(node.Param.Value, folder) != ""
		default:
			plain = false
		}
		plain = plain && j.spend(1)
		return plain
	})
	if !plain && j.spend(1) {
		j.ungrantable = true
		j.inside(word, folders{folder})
	}
	return plain
}

func hasOnlyCommonEscapes(text string) bool {
	return !strings.Contains(strings.NewReplacer(`\t`, "", `\n`, "", `\r`, "").Replace(text), `\`)
}

// isBare tells $name and ${name} from the forms that compute or assign.
func isBare(p *syntax.ParamExp) bool {
	return p.Param != nil && !p.Excl && !p.Length && p.Index == nil && p.Slice == nil && p.Repl == nil && p.Names == 0 && p.Exp == nil
}

// hasOddTilde finds ~user, ~+, ~- and name=~, which bash expands in ways of its own.
func hasOddTilde(word *syntax.Word) bool {
	first, ok := word.Parts[0].(*syntax.Lit)
	if !ok {
		return false
	}
	isHome := first.Value == "~" && len(word.Parts) == 1 || strings.HasPrefix(first.Value, "~/")
	return strings.HasPrefix(first.Value, "~") && !isHome ||
		slices.ContainsFunc([]string{"=~", ":~", "{~", ",~", "}~"}, func(mark string) bool { return strings.Contains(first.Value, mark) })
}

// onlyEchoes recognises an echo whose unknown words, whatever they hold, are merely printed: "$(date)" and $?.
func onlyEchoes(call *syntax.CallExpr) bool {
	printed := len(call.Args) > 0 && call.Args[0].Lit() == "echo"
	for _, word := range call.Args {
		for _, part := range word.Parts {
			parts := []syntax.WordPart{part}
			quoted, isQuoted := part.(*syntax.DblQuoted)
			if isQuoted {
				parts = quoted.Parts
			}
			for _, part := range parts {
				switch part := part.(type) {
				case *syntax.Lit:
					printed = printed && (isQuoted || !strings.ContainsAny(part.Value, "*?[{~"))
				case *syntax.SglQuoted:
				case *syntax.CmdSubst:
					// Unquoted, its output would be taken as a pattern. Backquotes have escapes of their own.
					printed = printed && isQuoted && !part.Backquotes && !part.TempFile && !part.ReplyVar
				case *syntax.ParamExp:
					printed = printed && isBare(part) && (isQuoted || part.Param.Value == "?")
				default:
					printed = false
				}
			}
		}
	}
	return printed
}

// variable gives the value that a variable is sure to have, or "".
func (j *judge) variable(name, folder string) string {
	if name == "PWD" {
		return folder
	}
	if value, ok := j.loops[name]; ok {
		return value
	}
	for _, variable := range j.Env {
		// A NUL marks a value that is filled in when the command starts.
		if value, ok := strings.CutPrefix(variable, name+"="); ok && !strings.Contains(value, "\x00") {
			return value
		}
	}
	return ""
}

// listFolder serves the matching of patterns, which reads a folder as ls does.
func (j *judge) listFolder(path string) ([]fs.DirEntry, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return nil, fs.ErrNotExist
	}
	path = physical("/", path)
	if !paths.Within(j.Workspace, path) || j.isDenied(path) {
		j.found.Reads = append(j.found.Reads, path)
	}
	if j.isDenied(path) {
		return nil, nil
	}
	entries, _ := os.ReadDir(path)
	if !j.spend(1 + len(entries)/16) {
		return nil, errors.New("too many files to look through")
	}
	return entries, nil
}
