// Package eval runs what users ask for against a real model, and judges each case by its outcome.
package eval

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"hearth/backend/core"
	"hearth/backend/service"
)

// Case is one thing that a user must be able to ask for.
type Case struct {
	ID, Title string
	// play sets the scene, asks, and says what is wrong with the outcome.
	play func(*stage) error
}

// Score is how a model did on one case.
type Score struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Passed bool   `json:"passed"`
	// Reason says why the case failed.
	Reason string `json:"reason,omitempty"`
	// Answer is the model's last.
	Answer string `json:"answer"`
	Model  string `json:"model"`
	// Steps counts the model's replies, and Tokens their prompts and output.
	Steps     int     `json:"steps"`
	Tokens    int     `json:"tokens"`
	Approvals int     `json:"approvals"`
	Seconds   float64 `json:"seconds"`
}

// Subject is the model under test: a ref, or "" for the default, and the caller's HEARTH_LLM_* settings.
type Subject struct {
	Model string
	Env   service.Environment
}

// stage is the scratch home and workspace of one case.
type stage struct {
	ctx       context.Context
	hearth    *service.Hearth
	subject   Subject
	workspace string
	score     Score
}

// cannotAsk marks a failure that says nothing about the model's skill, such as a dead server.
type cannotAsk struct{ error }

func (e cannotAsk) Unwrap() error { return e.error }

// Run plays a case in a scratch home that borrows h's models. It fails only where the model could not be asked.
func (c Case) Run(ctx context.Context, h *service.Hearth, subject Subject) (Score, error) {
	scratch, err := os.MkdirTemp("", "hearth-eval-")
	if err != nil {
		return Score{}, err
	}
	defer os.RemoveAll(scratch)
	s := &stage{ctx: ctx, subject: subject, workspace: filepath.Join(scratch, "workspace"), score: Score{ID: c.ID, Title: c.Title}}
	if err := os.Mkdir(s.workspace, 0o700); err != nil {
		return Score{}, err
	}
	if s.hearth, err = h.OpenScratch(filepath.Join(scratch, "home")); err != nil {
		return Score{}, err
	}
	defer s.hearth.Close()

	began := time.Now()
	err = c.play(s)
	if errors.As(err, new(cannotAsk)) {
		return Score{}, err
	}
	s.score.Passed, s.score.Seconds = err == nil, time.Since(began).Seconds()
	if err != nil {
		s.score.Reason = err.Error()
	}
	return s.score, nil
}

// answer is how a question ended.
type answer struct {
	text  string
	cited []core.Source
}

// ask puts a question in a new conversation. An approval is refused, and counted.
func (s *stage) ask(question string) (answer, error) {
	var cited []int
	request := service.SendRequest{Text: question, Model: s.subject.Model}
	done, err := s.hearth.Ask(s.ctx, request, service.Terminal{Env: s.subject.Env, Workspace: s.workspace, CanAsk: true}, func(event core.Event) {
		if event.Type == core.EventApproval {
			s.score.Approvals++
			_ = s.hearth.Chats.Answer(event.Approval.ID, core.Answer{Choice: core.ChoiceDeny}) // It fails only if the run has ended.
		}
		if event.Type == core.EventEntry && event.Entry.Message.Usage != nil {
			reply := event.Entry.Message
			s.score.Steps++
			s.score.Tokens += reply.Usage.Prompt + reply.Usage.Output
			s.score.Model, cited = reply.Model, reply.Cited
		}
	})
	s.score.Answer = done.Text
	switch {
	case err != nil:
		return answer{}, cannotAsk{err}
	case done.Status == core.StatusCancelled:
		return answer{}, cannotAsk{context.Canceled}
	case done.Status == core.StatusError && done.Problem.Code != core.CodeServer && done.Problem.Code != core.CodeTooLarge:
		return answer{}, cannotAsk{done.Problem}
	case done.Status != core.StatusOK:
		return answer{}, fmt.Errorf("the run ended early: %s", done.Problem.Message)
	}
	result := answer{text: done.Text}
	for _, number := range cited {
		for _, source := range done.Sources {
			if source.Number == number {
				result.cited = append(result.cited, source)
			}
		}
	}
	return result, nil
}
