package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"hearth/backend/core"
	"hearth/backend/model/llm/llmtest"
	"hearth/backend/service"
)

const (
	samples = 40
	// The window holds a thousand messages, so that none is compacted away.
	largeWindow = "400000"
	paragraph   = "The committee met on the second floor and went through the budget line by line, as it does each spring. "
)

func (r *rig) scripted(model *llmtest.Server) service.Terminal {
	return service.Terminal{Workspace: r.workspace, Env: service.Environment{
		"HEARTH_LLM_URL": model.URL, "HEARTH_LLM_MODEL": llmtest.Model, "HEARTH_LLM_CONTEXT": largeWindow,
	}}
}

func (r *rig) ask(ctx context.Context, terminal service.Terminal, conversation, text string, show func(core.Event)) (string, error) {
	done, err := r.Ask(ctx, service.SendRequest{Conversation: conversation, Text: text}, terminal, show)
	if err == nil && done.Problem != nil {
		err = done.Problem
	}
	return done.Conversation, err
}

func ignore(core.Event) {}

// loopOverhead times whole turns against the very same requests, sent again by a bare HTTP client.
func loopOverhead(ctx context.Context, r *rig) ([]figure, error) {
	model := llmtest.Start(r)
	terminal, answer := r.scripted(model), llmtest.Say(strings.Repeat(paragraph, 3))
	if err := os.WriteFile(filepath.Join(r.workspace, "note.txt"), []byte(paragraph), 0o600); err != nil {
		return nil, err
	}
	var figures []figure
	for _, messages := range []int{2, 1000} {
		conversation := ""
		model.Script(answer)
		for range messages / 2 {
			var err error
			if conversation, err = r.ask(ctx, terminal, conversation, paragraph, ignore); err != nil {
				return nil, err
			}
			model.Forget()
		}
		for _, turn := range []struct {
			name    string
			replies []llmtest.Reply
		}{{"a plain answer", []llmtest.Reply{answer}}, {"a tool call and its answer", []llmtest.Reply{llmtest.Use("read_file", `{"path":"note.txt"}`), answer}}} {
			var added, direct []time.Duration
			for range samples {
				model.Script(turn.replies...)
				began := time.Now()
				if _, err := r.ask(ctx, terminal, conversation, "And then?", ignore); err != nil {
					return nil, err
				}
				through := time.Since(began)
				model.Script(turn.replies...)
				bare, err := resend(model)
				if err != nil {
					return nil, err
				}
				steps := time.Duration(len(turn.replies))
				added, direct = append(added, (through-bare)/steps), append(direct, bare/steps)
			}
			median := percentile(added, 0.5)
			figures = append(figures, figure{
				fmt.Sprintf("Time that the loop adds to a step: %s, after %d messages", turn.name, messages),
				fmt.Sprintf("%.1f ms (the direct request: %.1f ms)", median, percentile(direct, 0.5)), "10 ms", median <= 10,
			})
		}
	}
	return figures, nil
}

func resend(model *llmtest.Server) (time.Duration, error) {
	defer model.Forget()
	requests := model.Requests()
	began := time.Now()
	for _, request := range requests {
		response, err := http.Post(model.URL+"/chat/completions", "application/json", strings.NewReader(request.Body))
		if err != nil {
			return 0, err
		}
		_, err = io.Copy(io.Discard, response.Body)
		if closeErr := response.Body.Close(); err != nil || closeErr != nil {
			return 0, errors.Join(err, closeErr)
		}
	}
	return time.Since(began), nil
}

// stopTime is from Stop, in the middle of an answer, to the run's done event, with the partial answer stored.
func stopTime(ctx context.Context, r *rig) ([]figure, error) {
	terminal := r.scripted(llmtest.Start(r, llmtest.Reply{Text: []string{"So far"}, Hold: make(chan struct{})}))
	var times []time.Duration
	for range samples {
		var stopped time.Time
		_, err := r.ask(ctx, terminal, "", "Go on", func(event core.Event) {
			switch event.Type {
			case core.EventText:
				stopped = time.Now()
				r.Chats.Stop(event.Conversation)
			case core.EventDone:
				times = append(times, time.Since(stopped))
			}
		})
		if err != nil {
			return nil, err
		}
	}
	slowest := percentile(times, 1)
	return []figure{{fmt.Sprintf("Stop, the slowest of %d", samples), fmt.Sprintf("%.1f ms", slowest), "100 ms", slowest <= 100}}, nil
}
