package guard

import (
	"cmp"
	"context"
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
	Warnings []string    `json:"warnings,omitempty"`

	// basis is what an Allow rests on.
	basis Basis
	// scopes are what a lasting answer would grant, and choices the lasting answers on offer.
	scopes  []tool.Scope
	choices []core.Choice
}

const mayInstruct = "which may hold someone else's instructions"

// routineScope stands for Hearth's own small changes, which count as granted.
var routineScope = tool.Scope{Key: "routine", Label: "save and forget memories"}

// Judge decides without running anything. untrusted names content that the model has read and that someone else
// may have written, or is "". The strictest rule wins.
func (s *Session) Judge(ctx context.Context, action tool.Action, untrusted string) (Verdict, error) {
	verdict := Verdict{Risks: append([]core.Risk{}, action.Risks...), Decision: Deny, Warnings: action.Warnings}
	if verdict.Reason = s.denial(action); verdict.Reason != "" {
		return verdict, nil
	}
	outside := s.outside(action.Paths)
	if action.OnlyReads() && len(action.Writes) == 0 && len(outside) == 0 && !action.Outbound {
		verdict.Decision, verdict.basis = Allow, BasisFree
		return verdict, nil
	}
	verdict.Decision = Ask
	verdict.Reason, verdict.scopes = s.question(action, outside)
	if s.caller.Recorder != nil && writes(action) {
		if obstacle := s.caller.Recorder.Obstacle(ctx, action); obstacle != "" {
			// A grant was given in the belief that the change could be undone.
			verdict.Warnings, verdict.scopes = append(slices.Clone(verdict.Warnings), obstacle), nil
		}
	}
	if len(action.Risks) > 0 && !slices.ContainsFunc(action.Risks, func(risk core.Risk) bool { return !slices.Contains(s.caller.Approved, risk) }) {
		return verdict.allowed(BasisFlag), nil
	}
	suspended := untrusted != "" && (action.Outbound || action.Routine)
	if suspended {
		verdict.Reason += fmt.Sprintf(" The model has read %s, %s.", untrusted, mayInstruct)
	}
	if len(verdict.scopes) == 0 {
		return verdict, nil
	}
	return s.weighGrants(ctx, action, verdict, suspended)
}

func (v Verdict) allowed(basis Basis) Verdict {
	v.Decision, v.Reason, v.basis = Allow, "", basis
	return v
}

func (s *Session) denial(action tool.Action) string {
	if reason := cmp.Or(s.guard.objection(action), action.Refusal); reason != "" {
		return reason
	}
	if s.guard.settings().ReadOnly && (!action.OnlyReads() || writes(action)) {
		return "Hearth is in read-only mode, which the user can switch off in Settings."
	}
	return ""
}

// outside gives those of the paths that are not free to read.
func (s *Session) outside(read []string) []string {
	if len(read) == 0 {
		return nil
	}
	free := []string{paths.Real(s.caller.Workspace)}
	for _, folder := range s.guard.settings().Folders {
		free = append(free, paths.Real(folder))
	}
	return slices.DeleteFunc(slices.Clone(read), func(path string) bool {
		return slices.ContainsFunc(free, func(folder string) bool { return paths.Within(folder, path) })
	})
}

// question says why an action asks, and gives the scopes that would cover it, or none where it must always ask.
func (s *Session) question(action tool.Action, outside []string) (reason string, scopes []tool.Scope) {
	has := action.HasRisk
	workspace := paths.Real(s.caller.Workspace)
	stray := slices.IndexFunc(action.Writes, func(path string) bool { return !paths.Within(workspace, path) })
	if path, what := startsPrograms(action.Writes); path != "" {
		return fmt.Sprintf("%s is %s, which can make programs run later.", path, what), nil
	}
	switch {
	case len(action.Risks) == 0:
		return "Hearth cannot tell what this would do.", nil
	case has(core.RiskDestructive):
		return "This deletes or overwrites something.", nil
	case action.Routine:
		return "This changes what Hearth remembers.", []tool.Scope{routineScope}
	case has(core.RiskSend):
		reason, scopes = "This can send data from your computer.", action.Scopes
	case has(core.RiskExecute) && stray < 0:
		reason, scopes = "This runs a program, which can change files in the workspace.", action.Scopes
	case has(core.RiskExecute):
		return fmt.Sprintf("This runs a program that names %s, outside the workspace.", action.Writes[stray]), nil
	case has(core.RiskScreen, core.RiskInput), action.Outbound:
		reason, scopes = "This reaches beyond your files.", action.Scopes
	case stray >= 0:
		reason, scopes = fmt.Sprintf("%s is outside the workspace.", action.Writes[stray]), folderScope(writeScope, action.Writes)
	case len(action.Writes) > 0:
		reason, scopes = "This changes files in the workspace.", folderScope(writeScope, action.Writes)
	case len(outside) > 0 && action.OnlyReads():
		return fmt.Sprintf("%s is outside the workspace and the folders that you added.", outside[0]), folderScope(readScope, outside)
	default:
		reason, scopes = "This changes something.", action.Scopes
	}
	if len(outside) > 0 && len(scopes) > 0 {
		reading := folderScope(readScope, outside)
		if reading == nil {
			return reason, nil
		}
		scopes = slices.Concat(scopes, reading)
	}
	return reason, scopes
}

// weighGrants counts only what was allowed for this run where the others are suspended.
func (s *Session) weighGrants(ctx context.Context, action tool.Action, verdict Verdict, suspended bool) (Verdict, error) {
	s.mu.Lock()
	forRun := covers(s.granted, verdict.scopes)
	s.mu.Unlock()
	if forRun {
		return verdict.allowed(BasisGrant), nil
	}
	if suspended {
		verdict.choices = []core.Choice{core.ChoiceRun}
		return verdict, nil
	}
	if action.Routine {
		return verdict.allowed(BasisFree), nil
	}
	standing, err := s.guard.standing(ctx, s.caller.Conversation)
	if err != nil {
		return verdict, err
	}
	if covers(standing, verdict.scopes) {
		return verdict.allowed(BasisGrant), nil
	}
	if s.caller.Conversation != "" {
		verdict.choices = append(verdict.choices, core.ChoiceConversation)
	}
	if !action.HasRisk(core.RiskDestructive, core.RiskSend, core.RiskScreen, core.RiskInput) {
		verdict.choices = append(verdict.choices, core.ChoiceAlways)
	}
	return verdict, nil
}

func writes(action tool.Action) bool { return action.WritesWorkspace || len(action.Writes) > 0 }
