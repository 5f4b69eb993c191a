package guard

import (
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"hearth/backend/core"
	"hearth/backend/platform/paths"
	"hearth/backend/tool"
)

// A card lists this many of a batch's items, and says how many more there are.
const maxItems = 2000

var neverConfined = []core.Risk{core.RiskSend, core.RiskScreen, core.RiskInput}

// approval is the question as the user sees it. Names and texts in it may be someone else's, so all are spelt out.
func (s *Session) approval(call core.Call, action tool.Action, verdict Verdict, untrusted string) core.Approval {
	approval := core.Approval{
		ID: rand.Text(), CallID: call.ID, Verb: action.Verb, Target: spelt(action.Target), Risks: verdict.Risks, Reason: SpeltLine(verdict.Reason),
		Warnings: speltLines(verdict.Warnings), Choices: slices.Clone(verdict.choices),
		Items: speltLines(action.Items[:min(len(action.Items), maxItems)]), Count: len(action.Items),
	}
	if action.Preview != nil {
		preview := *action.Preview
		preview.Text = spelt(preview.Text)
		if approval.Preview = &preview; SpeltLine(preview.Text) == approval.Target {
			// The faces show a target that equals its preview once, and a script reads better on its own lines.
			approval.Target = preview.Text
		}
	}
	workspace := paths.Real(s.caller.Workspace)
	approval.Confined = len(action.Risks) > 0 && len(action.Warnings) == 0 && !action.Outbound && !action.HasRisk(neverConfined...) &&
		!slices.ContainsFunc(slices.Concat(action.Paths, action.Writes), func(path string) bool { return !paths.Within(workspace, path) })
	if len(verdict.choices) > 0 {
		var labels []string
		for _, scope := range verdict.scopes {
			labels = append(labels, scope.Label)
		}
		approval.Covers = SpeltLine(strings.Join(slices.Compact(labels), ", and "))
	}
	if wider := action.Wider; wider != nil {
		approval.Wider, approval.Choices = wider.Label, append(approval.Choices, core.ChoiceWider)
		if untrusted != "" && wider.Action.Outbound {
			approval.Wider += SpeltLine(fmt.Sprintf(" (the model has read %s, %s)", untrusted, mayInstruct))
		}
	}
	return approval
}

// spelt shows the characters that could make one text look like another: controls, and those that reorder what
// follows. The joiners, marks and spaces of ordinary writing stay.
func spelt(text string) string {
	var shown strings.Builder
	for _, r := range text {
		reorders := r >= '\u202a' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069'
		if reorders || unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) && r != '\n' && r != '\t' {
			fmt.Fprintf(&shown, "⟨U+%04X⟩", r)
		} else {
			shown.WriteRune(r)
		}
	}
	return shown.String()
}

// SpeltLine keeps a name to one line, and shows the characters by which it could pass for another.
func SpeltLine(text string) string { return strings.ReplaceAll(spelt(text), "\n", " ⏎ ") }

func speltLines(texts []string) (lines []string) {
	for _, text := range texts {
		lines = append(lines, SpeltLine(text))
	}
	return lines
}
