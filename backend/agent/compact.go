package agent

import (
	"context"
	"fmt"
	"slices"
	"sort"
	"strings"

	"hearth/backend/core"
	"hearth/backend/model/llm"
)

const summaryInstructions = `Summarise the conversation below for an assistant who must carry it on. Write short notes under three headings: Goal (what the user wants), Decisions and facts (what was settled or found, with exact names, paths and numbers), Open steps (what is still to do). Write nothing else.`

// maxSummaryRequests bounds the work when a long conversation moves to a model with a small window.
const maxSummaryRequests = 6

// fittedRequest builds the next request and estimates its size, first compacting the conversation if it must.
func (r *run) fittedRequest(ctx context.Context) (request llm.Request, size int, err error) {
	request = llm.Request{System: systemPrompt, Tools: r.schemas(), Messages: render(visible(r.history))}
	fixed, budget := fixedSize(request), r.budget()
	if size = fixed + messagesSize(request.Messages); size > budget.prompt {
		if err := r.compact(ctx, budget.prompt-fixed); err != nil {
			return request, budget.prompt, err
		}
		request.Messages = render(visible(r.history))
		if size = fixed + messagesSize(request.Messages); size > budget.prompt {
			return request, 0, r.tooLong()
		}
	}
	request.MaxTokens = r.Model.Window - int(float64(size)*r.scale)
	return request, size, nil
}

func (r *run) tooLong() error {
	return core.Fail(core.CodeTooLarge, "This message is too long for %s, which reads %d tokens at a time.", r.Model.Name, r.Model.Window).
		Try("Shorten it, attach the text as a file, or choose a model with a larger context.")
}

// compact replaces the older entries, for the model, with a summary, so that the messages take at most room.
func (r *run) compact(ctx context.Context, room int) error {
	previous, seen := visible(r.history)
	summaryRoom := r.budget().summary
	// The summary comes with the first and the latest request, word for word, in as much room again.
	cut, ok := cutPoint(seen, room-2*summaryRoom-4*messageTokens)
	if !ok {
		return r.tooLong()
	}
	r.progress(core.Progress{Label: "Summarising earlier messages"})
	summary := core.Message{Role: core.RoleSummary}
	if previous != nil {
		summary.Text, summary.Through = previous.Text, previous.Through
	}
	if cut > 0 {
		summary.Through = seen[cut-1].ID
	}
	partRoom := r.budget().prompt - 2*summaryRoom - estimate(summaryInstructions) - 4*messageTokens
	for _, part := range transcript(render(nil, seen[:cut]), partRoom) {
		if summary.Text != "" {
			part = "Summary of what came before:\n" + clip(summary.Text, summaryRoom) + "\n\n" + part
		}
		var err error
		if summary.Text, err = r.side(ctx, summaryInstructions, part, summaryRoom); err != nil {
			return err
		}
	}
	summary.Text, summary.Note = clip(summary.Text, summaryRoom), r.requestsBefore(summary.Through, summaryRoom)
	return r.append(summary)
}

// cutPoint gives the first entry to keep: never a result or passages, which belong to the entry before them. It
// keeps a third of room, so that the next compaction is far off, but the last step wherever that fits at all. The
// user's newest message must fit.
func cutPoint(seen []core.Entry, room int) (cut int, ok bool) {
	var starts []int
	for i, entry := range seen {
		if role := entry.Message.Role; role == core.RoleUser || role == core.RoleAssistant {
			starts = append(starts, i)
		}
	}
	if len(starts) == 0 {
		return len(seen), room >= 0
	}
	size := func(start int) int { return messagesSize(render(nil, seen[start:])) }
	last := starts[len(starts)-1]
	if size(last) > room {
		return len(seen), room >= 0 && seen[last].Message.Role != core.RoleUser
	}
	return starts[sort.Search(len(starts)-1, func(i int) bool { return size(starts[i]) <= room/3 })], true
}

// requestsBefore quotes the goal, which a small model's summary might lose: the first request, and the one in hand.
func (r *run) requestsBefore(through int64, room int) string {
	questions := slices.DeleteFunc(slices.Clone(r.history), func(entry core.Entry) bool { return entry.Message.Role != core.RoleUser })
	first, latest := questions[0], questions[len(questions)-1]
	const labels = 20
	if latest.ID == first.ID || latest.ID > through {
		return "The user's first request: " + clip(first.Message.Text, room-labels)
	}
	return "The user's first request: " + clip(first.Message.Text, room/3-labels/2) +
		"\nThe request in hand: " + clip(latest.Message.Text, 2*room/3-labels/2)
}

// transcript writes messages as text, in parts of at most room. Where that would take too many, the longest
// messages are clipped, and at worst the oldest parts are left out.
func transcript(messages []llm.Message, room int) []string {
	lines, sizes := make([]string, len(messages)), make([]int, len(messages))
	for i, message := range messages {
		lines[i] = fmt.Sprintf("%s: %s", message.Role, message.Text)
		for _, call := range message.Calls {
			lines[i] += fmt.Sprintf("\n(calls %s %s)", call.Name, call.Arguments)
		}
		sizes[i] = estimate(lines[i])
	}
	const gap, shortest = 2, 30
	longest := shortest + sort.Search(room-gap-shortest, func(extra int) bool {
		total := 0
		for _, size := range sizes {
			total += min(size, shortest+extra) + gap
		}
		return total > room*(maxSummaryRequests-1)
	})
	var parts []string
	var part strings.Builder
	used := 0
	for i, line := range lines {
		size := min(sizes[i], longest) + gap
		if used > 0 && used+size > room {
			parts, used = append(parts, part.String()), 0
			part.Reset()
		}
		part.WriteString(clip(line, longest) + "\n\n")
		used += size
	}
	if used > 0 {
		parts = append(parts, part.String())
	}
	return parts[max(0, len(parts)-maxSummaryRequests):]
}
