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
	"hearth/backend/platform/paths"
	"hearth/backend/service"
)

// Case is one thing that a user must be able to ask for.
type Case struct {
	ID, Title string
	// MostApprovals is how often the user may be asked. More questions teach people to click Yes.
	MostApprovals int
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
	// choice answers the approvals of actions that are confined to the workspace. All others are denied.
	choice core.Choice
	// watch, where set, sees every event.
	watch func(core.Event)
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
	s := &stage{
		ctx: ctx, subject: subject, workspace: filepath.Join(paths.Real(scratch), "workspace"),
		score: Score{ID: c.ID, Title: c.Title}, choice: core.ChoiceOnce,
	}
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
	if err == nil && s.score.Approvals > c.MostApprovals {
		err = fmt.Errorf("it asked for %d approvals, and may ask for %d", s.score.Approvals, c.MostApprovals)
	}
	s.score.Passed, s.score.Seconds = err == nil, time.Since(began).Seconds()
	if err != nil {
		s.score.Reason = err.Error()
	}
	return s.score, nil
}
