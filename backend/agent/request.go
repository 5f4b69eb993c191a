package agent

import (
	"context"
	"errors"
	"fmt"
	"time"

	"hearth/backend/core"
	"hearth/backend/model/llm"
)

const (
	maxAttempts = 4
	// The waits between attempts start here and triple.
	firstBackoff = 250 * time.Millisecond
	// maxWaiting bounds all the waits of one request, a server's Retry-After included.
	maxWaiting = 20 * time.Second
	// maxRefits is how often a prompt is shortened after the server found it too long.
	maxRefits = 3
)

// reply gets the model's next message, within the window.
func (r *run) reply(ctx context.Context) (core.Message, error) {
	for refits := 0; ; refits++ {
		request, size, err := r.fittedRequest(ctx)
		if err == nil {
			err = r.withRetries(ctx, func() error {
				var err error
				r.unfinished, err = stream(ctx, r.Model, request, r.isTool, r.Journal.Emit)
				return err
			})
		}
		// The request for a summary may be the one that overflows.
		if failure, ok := errors.AsType[*llm.Error](err); ok && failure.Overflow && refits < maxRefits {
			r.learnOverflow(failure, size)
			continue
		}
		if err != nil {
			return core.Message{}, err
		}
		message := r.unfinished
		r.unfinished = core.Message{}
		r.learnUsage(message.Usage, size)
		message.Cited = r.sources.cited(message, r.history)
		return message, nil
	}
}

func (r *run) withRetries(ctx context.Context, attempt func() error) error {
	backoff, waited := firstBackoff, time.Duration(0)
	for attempts := 1; ; attempts++ {
		err := attempt()
		failure, ok := errors.AsType[*llm.Error](err)
		if !ok || !failure.Passing || attempts == maxAttempts {
			return err
		}
		wait := max(backoff, failure.RetryAfter)
		if waited += wait; waited > maxWaiting {
			return failure.Problem.Try("The server asks for a wait of %s. Try again then.", wait.Round(time.Second))
		}
		backoff *= 3
		r.unfinished = core.Message{}
		r.Journal.Emit(core.Event{Type: core.EventReset})
		r.progress(core.Progress{Label: fmt.Sprintf("No complete answer came; trying again (%d of %d)", attempts+1, maxAttempts)})
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(wait):
		}
	}
}

func (r *run) progress(progress core.Progress) {
	r.Journal.Emit(core.Event{Type: core.EventProgress, Progress: &progress})
}

// side asks the model for a text that is no part of the conversation.
func (r *run) side(ctx context.Context, instructions, text string, maxTokens int) (answer string, err error) {
	err = r.withRetries(ctx, func() error {
		answer, err = sideRequest(ctx, r.Model, instructions, text, maxTokens)
		return err
	})
	return answer, err
}

// sideRequest carries no tools. An answer that ran out of room is still of use.
func sideRequest(ctx context.Context, model Model, instructions, text string, maxTokens int) (string, error) {
	request := llm.Request{System: instructions, Messages: []llm.Message{{Role: core.RoleUser, Text: text}}, MaxTokens: maxTokens, Side: true}
	message, err := stream(ctx, model, request, func(string) bool { return false }, func(core.Event) {})
	if core.HasCode(err, core.CodeLimit) && message.Text != "" {
		err = nil
	}
	return message.Text, err
}
