package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"hearth/backend/core"
	"hearth/backend/service"
)

// cacheReuse asks the real engine as the window does, so that a title, and then another conversation, come between
// a question and its follow-ups.
func cacheReuse(_ context.Context, r *rig) ([]figure, error) {
	notes := filepath.Join(r.workspace, "minutes.md")
	if err := os.WriteFile(notes, []byte(strings.Repeat(paragraph, 4)+"The treasurer is Ms Okafor."), 0o600); err != nil {
		return nil, err
	}
	first, err := r.inWindow(service.SendRequest{Text: "According to the minutes of the committee, who is the treasurer?", Attachments: []string{notes}})
	if err != nil {
		return nil, err
	}
	var figures []figure
	earlier := first
	for _, between := range []string{"a title", "another conversation"} {
		if between != "a title" {
			if _, err := r.inWindow(service.SendRequest{Text: "Name one colour."}); err != nil {
				return nil, err
			}
		}
		later, err := r.inWindow(service.SendRequest{Conversation: first.conversation, Text: "Say that again, briefly."})
		if err != nil {
			return nil, err
		}
		share := 100 * float64(min(later.first.Cached, earlier.last.Prompt)) / float64(earlier.last.Prompt)
		figures = append(figures, figure{
			fmt.Sprintf("Earlier prompt reused by a follow-up, after %s (%s)", between, later.model),
			fmt.Sprintf("%.0f%% of %d tokens", share, earlier.last.Prompt), "95%", share >= 95,
		})
		earlier = later
	}
	return figures, nil
}

// turn holds the token counts of a run's first and last request.
type turn struct {
	conversation, model string
	first, last         *core.Usage
}

func (r *rig) inWindow(request service.SendRequest) (turn, error) {
	updates := r.Feed.Subscribe()
	defer updates.Close()
	request.Workspace = r.workspace
	conversation, err := r.Chats.Send(request)
	result := turn{conversation: conversation.ID}
	for err == nil {
		<-updates.Ready()
		for _, update := range updates.Take() {
			switch event := update.Run; {
			case event == nil:
			case event.Entry != nil && event.Entry.Message.Usage != nil:
				result.model, result.last = event.Entry.Message.Model, event.Entry.Message.Usage
				result.first = cmp.Or(result.first, result.last)
			case event.Type == core.EventDone && event.Status == core.StatusOK:
				return result, nil
			case event.Type == core.EventDone:
				err = errors.Join(fmt.Errorf("the run ended as %s", event.Status), event.Problem)
			}
		}
	}
	return result, err
}
