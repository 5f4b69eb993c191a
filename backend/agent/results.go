package agent

import (
	"context"
	"fmt"
	"strings"

	"hearth/backend/core"
	"hearth/backend/tool"
)

const (
	// noticeTokens is the room kept for the words that say how to read on.
	noticeTokens = 70
	// A line that matches a search is shown to this many bytes either side of the match.
	matchContext = 150
)

// fitResult numbers a result's sources and cuts it to room, keeping the whole for read_result.
func (r *run) fitResult(card *core.Outcome, room int) error {
	result := &card.Result
	room -= r.fitSources(result, room)
	if len(clip(result.Text, max(room, minResultTokens))) == len(result.Text) {
		return nil
	}
	if err := r.Journal.KeepResult(card.Call.ID, result.Text); err != nil {
		return err
	}
	result.Text = page(card.Call.ID, result.Text, 1, room)
	return nil
}

// fitSources keeps the best sources that fit in room, numbers them, and gives the room that they take.
func (r *run) fitSources(result *core.Result, room int) int {
	var kept []core.Source
	used := 0
	for _, source := range result.Sources {
		size := estimate(sourceText(source)) + 2
		if used+size > room {
			if len(kept) > 0 {
				break
			}
			source.Text, size = clip(source.Text, max(1, estimate(source.Text)-(size-room))), room
		}
		source.Number = r.sources.number(source)
		kept, used = append(kept, source), used+size
	}
	result.Sources = kept
	return used
}

// page gives as much of a long result as fits, from a position that counts characters from 1, and says how to go on.
func page(id, whole string, from, room int) string {
	total, start := 0, len(whole)
	for offset := range whole {
		if total++; total == from {
			start = offset
		}
	}
	shown := clip(whole[start:], max(room-noticeTokens, minResultTokens-noticeTokens))
	if start+len(shown) == len(whole) {
		return shown + "\n[End of the result.]"
	}
	if lineEnd := strings.LastIndexByte(shown, '\n'); lineEnd > len(shown)/2 {
		shown = shown[:lineEnd+1]
	}
	next := from + len([]rune(shown))
	return fmt.Sprintf("%s\n[Cut: this is characters %d to %d of %d. For more, call read_result with id %q and from %d, or with search.]",
		shown, from, next-1, total, id, next)
}

// matches lists the lines of a long result that hold phrase, from a position on, each with its position.
func matches(whole, phrase string, from, room int) string {
	var found strings.Builder
	room -= noticeTokens
	position, total, next := 1, 0, 0
	for line := range strings.Lines(whole) {
		// Lower-casing keeps the number of characters, though not of bytes.
		before, _, holds := strings.Cut(strings.ToLower(line), strings.ToLower(phrase))
		characters := []rune(line)
		if holds && position+len(characters) > from {
			at := len([]rune(before))
			start, end := max(0, at-matchContext), min(len(characters), at+len(phrase)+matchContext)
			hit := fmt.Sprintf("at %d: %s\n", position+start, strings.TrimSpace(string(characters[start:end])))
			if total == 0 {
				hit = clip(hit, max(room, 1))
			}
			if room -= estimate(hit); room >= 0 || total == 0 {
				found.WriteString(hit)
			} else if next == 0 {
				next = position
			}
			total++
		}
		position += len(characters)
	}
	if next > 0 {
		return fmt.Sprintf("%s[Cut: %d lines match. For more, search again with from %d.]", found.String(), total, next)
	}
	return fmt.Sprintf("%s[%d lines match.]", found.String(), total)
}

type readResultInput struct {
	ID     string `json:"id"`
	From   int    `json:"from,omitempty" jsonschema:"character to start at"`
	Search string `json:"search,omitempty" jsonschema:"show only lines with this text"`
}

// ReadResultTool lets the model page through or search a result that was cut. load gives what KeepResult stored.
func ReadResultTool(load func(ctx context.Context, conversation, id string) (string, error)) *tool.Tool {
	spec := tool.Spec{Name: "read_result", Description: "Read on in, or search, a result that was cut.", Category: Essentials, Core: true}
	return tool.New(spec, func(_ context.Context, env tool.Env, in readResultInput) (tool.Action, error) {
		action := tool.Action{Verb: "Read on in", Target: "a long result", Risks: []core.Risk{core.RiskRead}}
		if in.Search != "" {
			action.Verb, action.Target = "Search a long result for", in.Search
		}
		action.Run = func(ctx context.Context) (core.Result, error) {
			whole, err := load(ctx, env.Conversation, in.ID)
			if in.Search != "" {
				return core.Result{Text: matches(whole, in.Search, in.From, env.Room)}, err
			}
			return core.Result{Text: page(in.ID, whole, max(1, in.From), env.Room)}, err
		}
		return action, nil
	})
}
