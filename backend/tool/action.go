package tool

import (
	"context"
	"slices"

	"hearth/backend/core"
)

// Action is a call that is resolved but has not run. What the guard judges and the card shows is what runs.
type Action struct {
	// Verb and Target make the card's one line: "Read", "notes.txt".
	Verb   string
	Target string
	// Risks must name every kind of harm that Run could do. With none, the guard asks.
	Risks []core.Risk

	// Paths are the files and folders that Run reads, and Writes those that it makes, changes or removes. They are
	// absolute, with links resolved (but a link that is itself moved or removed stands for itself). Data that
	// Hearth holds has none.
	Paths, Writes []string
	// WritesWorkspace marks a program that may change anything in the workspace, which is then recorded whole.
	WritesWorkspace bool

	// Preview is the exact command, diff or draft.
	Preview *core.View
	// Items lists the things that a batch acts on.
	Items []string
	// Warnings tell the user what is not protected, or cannot be undone.
	Warnings []string
	// Refusal, where set, says why it could not be run safely. The guard then denies it, and logs that.
	Refusal string

	// Scopes are what a standing grant must cover, all of them, for a program to run unasked. With none, it always
	// asks. An action that only reads or writes files needs none: the guard takes its folder.
	Scopes []Scope
	// Outbound marks what could carry data out, or outlive the conversation. Once the model has read untrusted
	// content, no standing grant covers it.
	Outbound bool
	// Routine marks a small change to Hearth's own data that the user sees and can take back, such as a memory.
	// It counts as granted.
	Routine bool
	// Wider, where set, is the same call with more rights, which the card offers in its place.
	Wider *Wider

	// Run is for the guard alone to call.
	Run func(context.Context) (core.Result, error)
}

// Scope is one thing that can be granted.
type Scope struct {
	// Key is stored, and must match exactly: "command:npm test@/home/a/site".
	Key string
	// Label completes "Always allow Hearth to …": "run “npm test” in site".
	Label string
}

// Wider is an action with more rights than the one that holds it.
type Wider struct {
	// Label says what it adds: "Let it use the network".
	Label  string
	Action Action
}

// OnlyReads reports whether reading is the action's one risk.
func (a Action) OnlyReads() bool { return len(a.Risks) == 1 && a.Risks[0] == core.RiskRead }

// HasRisk reports whether the action has any of these risks.
func (a Action) HasRisk(risks ...core.Risk) bool {
	return slices.ContainsFunc(a.Risks, func(risk core.Risk) bool { return slices.Contains(risks, risk) })
}

type showKey struct{}

// WithShow gives Run a way to draw on its card.
func WithShow(ctx context.Context, show func(core.View)) context.Context {
	return context.WithValue(ctx, showKey{}, show)
}

// Show replaces what the card of a running action shows. Each call is an event, so keep them few and small, and
// make none after Run has returned.
func Show(ctx context.Context, view core.View) {
	if show, ok := ctx.Value(showKey{}).(func(core.View)); ok {
		show(view)
	}
}
