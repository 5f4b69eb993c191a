// Package guard judges every Action, asks the user where it must, and is the only caller of Action.Run.
package guard

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"slices"

	"hearth/backend/core"
	"hearth/backend/platform/paths"
	"hearth/backend/tool"
)

// Decision is what the guard makes of an action.
type Decision string

// The decisions.
const (
	Allow Decision = "allow"
	Ask   Decision = "ask"
	Deny  Decision = "deny"
)

// Verdict is a decision and its reason.
type Verdict struct {
	Risks    []core.Risk `json:"risks"`
	Decision Decision    `json:"decision"`
	Reason   string      `json:"reason,omitempty"`
}

// Caller is who wants an action run, and what they may do.
type Caller struct {
	Workspace string
	// Approved are the risks that the user accepted in advance.
	Approved []core.Risk
	// Untrusted names content that the model has read and that someone else may have written, or is "".
	Untrusted string
	// Ask puts a question to the user. Where it is nil, whatever would ask is refused.
	Ask func(context.Context, core.Approval) (bool, error)
}

// Guard holds the policy of one home.
type Guard struct{ denied []deniedPlace }

// New makes the guard for the given folders of Hearth's own.
func New(dirs paths.Dirs) *Guard { return &Guard{denied: deniedPlaces(dirs)} }

// Judge decides without running anything. The strictest rule wins.
func (g *Guard) Judge(caller Caller, action tool.Action) Verdict {
	verdict := Verdict{Risks: append([]core.Risk{}, action.Risks...)}
	verdict.Decision, verdict.Reason = g.decide(caller, action)
	isCovered := len(action.Risks) > 0 && !slices.ContainsFunc(action.Risks, func(risk core.Risk) bool {
		return !slices.Contains(caller.Approved, risk)
	})
	if verdict.Decision == Ask && isCovered {
		verdict.Decision, verdict.Reason = Allow, ""
	}
	return verdict
}

func (g *Guard) decide(caller Caller, action tool.Action) (Decision, string) {
	for _, path := range action.Paths {
		if place := g.deniedPlace(path, caller.Workspace); place != "" {
			return Deny, fmt.Sprintf("%s is part of %s, which Hearth never opens.", path, place)
		}
	}
	switch {
	case len(action.Risks) == 0:
		return Ask, "Hearth cannot tell what this would do."
	case action.Routine && caller.Untrusted != "":
		return Ask, fmt.Sprintf("This outlasts the conversation, and the model has read %s, which may hold someone else's instructions.", caller.Untrusted)
	case action.Routine:
		return Allow, ""
	case !action.OnlyReads():
		return Ask, "This changes something."
	}
	for _, path := range action.Paths {
		if !paths.Within(paths.Real(caller.Workspace), path) {
			return Ask, fmt.Sprintf("%s is outside the workspace, %s.", path, caller.Workspace)
		}
	}
	return Allow, ""
}

// Run judges an action, asks if it must, and runs it. It reports each state of the card on the way, and gives the
// last. The error, which the card also holds in words, is for callers that need its code.
func (g *Guard) Run(ctx context.Context, caller Caller, call core.Call, action tool.Action, report func(core.Outcome)) (core.Outcome, error) {
	card := core.Outcome{Call: call, Verb: action.Verb, Target: action.Target}
	switch verdict := g.Judge(caller, action); verdict.Decision {
	case Deny:
		return Ended(card, core.Fail(core.CodeDenied, "%s", verdict.Reason))
	case Ask:
		card.Status = core.CallWaiting
		report(card)
		if err := ask(ctx, caller, card, action, verdict); err != nil {
			return Ended(card, err)
		}
		card.Approved = true
	case Allow:
	}
	if ctx.Err() != nil {
		return Ended(card, ctx.Err())
	}
	card.Status = core.CallRunning
	report(card)
	var err error
	card.Result, err = action.Run(ctx)
	return Ended(card, err)
}

func ask(ctx context.Context, caller Caller, card core.Outcome, action tool.Action, verdict Verdict) error {
	if caller.Ask == nil {
		return core.Fail(core.CodeDenied, "This needs the user's approval, and there is nobody to ask. %s", verdict.Reason).
			Try("The user can run the command in a terminal, or with --approve.")
	}
	allowed, err := caller.Ask(ctx, core.Approval{
		ID: rand.Text(), CallID: card.Call.ID, Verb: action.Verb, Target: action.Target,
		Risks: verdict.Risks, Reason: verdict.Reason, Preview: action.Preview,
	})
	if err == nil && !allowed {
		return core.Fail(core.CodeDenied, "The user denied this.").Try("Do not try it another way.")
	}
	return err
}

// Ended gives a card the status and the words that err calls for, and hands err back.
func Ended(card core.Outcome, err error) (core.Outcome, error) {
	if err == nil {
		card.Status = core.CallDone
		return card, nil
	}
	problem := core.AsProblem(err)
	byCode := map[core.Code]core.CallStatus{core.CodeDenied: core.CallDenied, core.CodeCancelled: core.CallCancelled}
	card.Status, card.Result = cmp.Or(byCode[problem.Code], core.CallFailed), core.Result{Text: problem.Error()}
	return card, err
}
