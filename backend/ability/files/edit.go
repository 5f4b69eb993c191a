package files

import (
	"context"
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"hearth/backend/core"
	"hearth/backend/platform/paths"
	"hearth/backend/platform/textfile"
	"hearth/backend/tool"
)

// maxPlaces is how many of several matches an error names.
const maxPlaces = 8

type editInput struct {
	Path string `json:"path"`
	Old  string `json:"old" jsonschema:"must occur once"`
	New  string `json:"new"`
}

func (s *sightings) prepareEdit(_ context.Context, env tool.Env, in editInput) (tool.Action, error) {
	path := paths.Resolve(env.Workspace, in.Path)
	action := writing(env, "Edit", path)
	action.Paths = action.Writes
	old, err := load(env, path)
	if err != nil {
		return failing(env, action, err)
	}
	text := old.plain()
	start, end, err := locate(text, textfile.PlainLines(in.Old))
	if err != nil {
		return failing(env, action, err)
	}
	data, err := old.Replace(start, end, in.New)
	return s.revising(action, revision{env: env, path: path, old: &old, data: data, text: text[:start] + in.New + text[end:]}, false, err)
}

// locate finds the one place of passage.
func locate(text, passage string) (start, end int, err error) {
	if passage == "" && text != "" {
		return 0, 0, core.Fail(core.CodeInvalid, "old is empty.").Try("To add text, give the line beside it as old, and both as new.")
	}
	if decomposed := norm.NFD.String(passage); !strings.Contains(text, passage) && strings.Contains(text, decomposed) {
		// read_file composes accents that the file has apart.
		passage = decomposed
	}
	var lines []string
	for from := 0; from <= len(text) && len(lines) <= maxPlaces; from = start + 1 {
		at := strings.Index(text[from:], passage)
		if at < 0 {
			break
		}
		start = from + at
		lines = append(lines, fmt.Sprint(1+strings.Count(text[:start], "\n")))
	}
	switch len(lines) {
	case 0:
		return 0, 0, core.Fail(core.CodeNotFound, "old does not occur in the file, so nothing was changed.").Try("%s", nearMiss(text, passage))
	case 1:
		return start, start + len(passage), nil
	case maxPlaces + 1:
		lines[maxPlaces] = "and more"
	}
	return 0, 0, core.Fail(core.CodeInvalid, "old occurs more than once (lines %s), so nothing was changed.", strings.Join(lines, ", ")).
		Try("Add the text around the one that you mean to both old and new.")
}

// nearMiss points at the place where most lines of passage agree with the text, spacing and case aside.
func nearMiss(text, passage string) string {
	loosely := func(line string) string { return strings.ToLower(strings.Join(strings.Fields(line), "")) }
	var wanted []string
	for line := range strings.Lines(strings.TrimSpace(passage)) {
		wanted = append(wanted, loosely(line))
	}
	var number, agreeing, best, bestEnd int
	for line := range strings.Lines(text) {
		if number++; best == len(wanted) {
			break
		}
		line = loosely(line)
		if !strings.Contains(line, wanted[agreeing]) {
			agreeing = 0
		}
		if strings.Contains(line, wanted[agreeing]) {
			if agreeing++; agreeing > best {
				best, bestEnd = agreeing, number
			}
		}
	}
	switch best {
	case 0:
		return "Read the file, and copy the passage exactly."
	case len(wanted):
		return fmt.Sprintf("The passage at line %d differs only in spacing or case: read it, and copy it exactly.", bestEnd-best+1)
	}
	return fmt.Sprintf("It starts at line %d but differs at line %d: read those lines, and copy them exactly.", bestEnd-best+1, bestEnd+1)
}
