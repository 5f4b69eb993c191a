package guard

import (
	"cmp"
	"context"
	"fmt"

	"hearth/backend/core"
	"hearth/backend/tool"
)

// Run judges an action, asks if it must, runs it and logs it. It reports each state of the card on the way, and
// gives the last. The error, which the card also holds in words, is for callers that need its code.
func (s *Session) Run(ctx context.Context, call core.Call, action tool.Action, untrusted string, report func(core.Outcome)) (core.Outcome, error) {
	card := core.Outcome{Call: call, Verb: action.Verb, Target: spelt(action.Target)}
	verdict, err := s.Judge(ctx, action, untrusted)
	if err != nil {
		return Ended(card, err)
	}
	// What cannot be logged does not run.
	line, err := s.guard.logStart(ctx, s.caller.Conversation, call.Name, action, verdict)
	if err != nil {
		return Ended(card, err)
	}
	ctx, done := s.guard.track(ctx, line.ID)
	defer done()

	switch verdict.Decision {
	case Deny:
		err = core.Fail(core.CodeDenied, "%s", verdict.Reason)
	case Ask:
		card.Status = core.CallWaiting
		report(card)
		if action, line.Decision, err = s.ask(ctx, action, verdict, s.approval(call, action, verdict, untrusted)); err == nil {
			card.Approved, line.Risks = true, action.Risks
			err = s.guard.logUpdate(ctx, line, core.CallRunning, "")
		}
	case Allow:
		card.Warnings = verdict.Warnings
	}
	if err = cmp.Or(err, ctx.Err()); err == nil {
		card, err = s.perform(ctx, card, action, report)
		// The error of a tool that reads may quote what it read: a name, a heading, a cell.
		card.Result.Untrusted = card.Result.Untrusted || err != nil && len(action.Paths) > 0
	}
	card, err = Ended(card, err)
	detail := ""
	if err != nil {
		detail = core.AsProblem(err).Message
	}
	// The action has happened, so its result counts even if this fails; the log then shows it as cut off.
	_ = s.guard.logUpdate(ctx, line, card.Status, detail)
	return card, err
}

func (s *Session) perform(ctx context.Context, card core.Outcome, action tool.Action, report func(core.Outcome)) (_ core.Outcome, err error) {
	card.Status = core.CallRunning
	report(card)
	card.Warnings = nil
	running := card
	showing := tool.WithShow(ctx, func(view core.View) {
		shown := running
		shown.Result.View = &view
		report(shown)
	})
	run := func() (err error) {
		defer func() {
			// A fault in a tool fails its call, and nothing else.
			if fault := recover(); fault != nil {
				err = fmt.Errorf("%v", fault)
			}
		}()
		card.Result, err = action.Run(showing)
		return err
	}
	if s.caller.Recorder != nil && writes(action) {
		card.Run, err = s.caller.Recorder.Record(ctx, action, run)
	} else {
		err = run()
	}
	return card, err
}

// ask gives the action that the user allowed, which may be the wider one.
func (s *Session) ask(ctx context.Context, action tool.Action, verdict Verdict, approval core.Approval) (tool.Action, Basis, error) {
	if s.caller.Ask == nil {
		return action, BasisNobody, core.Fail(core.CodeDenied, "This needs the user's approval, and there is nobody to ask. %s", verdict.Reason).
			Try("The user can run the command in a terminal, or with --approve.")
	}
	answer, err := s.caller.Ask(ctx, approval)
	switch {
	case err != nil:
		return action, BasisAsked, err
	case !approval.Offers(answer.Choice), answer.Choice == core.ChoiceDeny:
		if reason := core.OneLine(answer.Reason, 2000); reason != "" {
			return action, BasisRefused, core.Fail(core.CodeDenied, "The user denied this, and said: %s", reason)
		}
		return action, BasisRefused, core.Fail(core.CodeDenied, "The user denied this.").Try("Do not try it another way.")
	case answer.Choice == core.ChoiceWider:
		action = action.Wider.Action
	}
	// The user may have switched to read-only mode while the card waited.
	if reason := s.denial(action); reason != "" {
		return action, BasisPolicy, core.Fail(core.CodeDenied, "%s", reason)
	}
	return action, Basis(answer.Choice), s.keep(ctx, answer.Choice, verdict.scopes)
}

// Ended gives a card the status and the words that err calls for, and hands err back. What a tool had shown
// before it failed stays.
func Ended(card core.Outcome, err error) (core.Outcome, error) {
	if err == nil {
		card.Status = core.CallDone
		return card, nil
	}
	problem := core.AsProblem(err)
	byCode := map[core.Code]core.CallStatus{core.CodeDenied: core.CallDenied, core.CodeCancelled: core.CallCancelled}
	card.Status = cmp.Or(byCode[problem.Code], core.CallFailed)
	card.Result = core.Result{Text: problem.Error(), View: card.Result.View, Untrusted: card.Result.Untrusted && card.Status != core.CallCancelled}
	return card, err
}
