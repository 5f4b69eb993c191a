package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"hearth/backend/core"
)

// runView prints a run: its events with --json, else its answer on standard output and its steps on standard error.
type runView struct {
	*session
	// midLine is set while streamed text has left the cursor inside a line.
	midLine bool
	entries []core.Entry
	// failure is the first write that failed.
	failure error
}

func (v *runView) show(event core.Event) {
	if v.json {
		v.failure = cmp.Or(v.failure, v.print(event, nil))
		if event.Type == core.EventDone && event.Problem != nil {
			v.note("hearth: %v", event.Problem)
		}
		return
	}
	switch event.Type {
	case core.EventProgress:
		v.status(*event.Progress)
	case core.EventReasoning:
		v.status(core.Progress{Label: "Thinking"})
	case core.EventText:
		// A file or a pipe gets only the final answer, since what is streamed may be taken back.
		if v.CanStream {
			v.write(event.Text)
			v.midLine = true
		}
	case core.EventReset:
		v.endLine()
	case core.EventEntry:
		v.endLine()
		v.entries = append(v.entries, *event.Entry)
		v.showStep(event.Entry.Message)
	case core.EventDone:
		v.showEnd(event)
	case core.EventCall:
		v.warn(event.Call.Warnings)
	case core.EventApproval, core.EventQueue:
	}
}

func (v *runView) status(progress core.Progress) {
	if !v.midLine {
		v.showProgress(progress)
	}
}

func (v *runView) write(text string) {
	v.failure = cmp.Or(v.failure, v.print(nil, func(w io.Writer) { fmt.Fprint(w, text) }))
}

func (v *runView) endLine() {
	if v.midLine {
		v.write("\n")
		v.midLine = false
	}
}

func (v *runView) showStep(message core.Message) {
	if card := message.Outcome; message.Role == core.RoleTool {
		line := strings.TrimSpace(cmp.Or(card.Verb, card.Call.Name) + " " + core.OneLine(card.Target, 200))
		if card.Status != core.CallDone {
			line += fmt.Sprintf(" (%s: %s)", card.Status, core.OneLine(card.Result.Text, 300))
		}
		v.note("· %s", line)
	} else if message.Role == core.RolePassages && message.Problem != nil {
		v.note("· %v", message.Problem)
	}
}

func (v *runView) showEnd(done core.Event) {
	v.endLine()
	if !v.CanStream && done.Text != "" {
		v.write(done.Text + "\n")
	}
	heading, sources := "Passages found:", done.Sources
	if len(v.entries) > 0 && done.Status == core.StatusOK {
		cited := v.entries[len(v.entries)-1].Message.Cited
		if named := slices.DeleteFunc(slices.Clone(sources), func(s core.Source) bool { return !slices.Contains(cited, s.Number) }); len(named) > 0 {
			heading, sources = "Sources:", named
		}
	}
	if len(sources) > 0 {
		v.write("\n" + heading + "\n")
	}
	for _, source := range sources {
		v.write(fmt.Sprintf("  [%d] %s\n", source.Number, source.Place()))
	}
	if done.Problem != nil {
		v.note("hearth: %v", done.Problem)
	} else if done.Status == core.StatusCancelled {
		v.note("Stopped.")
	}
	if done.Status == core.StatusLimit {
		v.note("To go on: hearth ask --conversation %s Continue", done.Conversation)
	}
}
