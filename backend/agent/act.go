package agent

import (
	"cmp"
	"context"
	"strings"

	"hearth/backend/core"
	"hearth/backend/guard"
	"hearth/backend/tool"
)

// maxParallel bounds the reads that run at once.
const maxParallel = 8

// act runs a reply's calls and stores a result for each, in order. Reads that need no approval run side by side;
// anything else waits for what came before it.
func (r *run) act(ctx context.Context, calls []core.Call) error {
	if len(calls) == 0 {
		return nil
	}
	env := r.Guard.Env()
	env.ToolsOff, env.Room = r.ToolsOff, max(minResultTokens, r.budget().results/len(calls))
	report := func(card core.Outcome) { r.Journal.Emit(core.Event{Type: core.EventCall, Call: &card}) }
	r.repeats.beginStep()

	var running []chan core.Outcome
	var failure error
	stored := 0
	collect := func() {
		for _, outcome := range running {
			card := <-outcome
			stored++
			if failure == nil {
				failure = r.record(card, env.Room, stored == len(calls))
			}
		}
		running = nil
	}
	for _, call := range calls {
		outcome := make(chan core.Outcome, 1)
		action, err := r.resolve(ctx, env, call)
		if err = cmp.Or(ctx.Err(), failure, err); err != nil {
			// A call that failed after it looked at files may quote their names.
			looked := core.Result{Untrusted: len(action.Paths) > 0}
			card, _ := guard.Ended(core.Outcome{Call: call, Verb: action.Verb, Target: action.Target, Result: looked}, err)
			outcome <- card
			running = append(running, outcome)
			continue
		}
		alone := !r.isFreeRead(ctx, action)
		if alone || len(running) >= maxParallel {
			collect()
		}
		untrusted := r.untrusted()
		go func() {
			// The card says how it went.
			card, _ := r.Guard.Run(ctx, call, action, untrusted, report)
			outcome <- card
		}()
		if running = append(running, outcome); alone {
			collect()
		}
	}
	collect()
	return cmp.Or(failure, ctx.Err())
}

func (r *run) isFreeRead(ctx context.Context, action tool.Action) bool {
	if !action.OnlyReads() {
		return false
	}
	verdict, err := r.Guard.Judge(ctx, action, r.untrusted())
	return err == nil && verdict.Decision == guard.Allow
}

// resolve accepts any usable tool, whether or not the prompt has its schema.
func (r *run) resolve(ctx context.Context, env tool.Env, call core.Call) (tool.Action, error) {
	found, err := r.Tools.Registry.Get(call.Name, env.ToolsOff)
	if core.HasCode(err, core.CodeNotFound) {
		var names []string
		for _, offered := range r.offered() {
			names = append(names, offered.Name)
		}
		return tool.Action{}, core.AsProblem(err).Try("The tools are: %s.", strings.Join(names, ", "))
	} else if err != nil {
		return tool.Action{}, err
	}
	return found.Prepare(ctx, env, call.Arguments)
}

func (r *run) record(card core.Outcome, room int, lastOfStep bool) error {
	message := core.Message{Role: core.RoleTool, Outcome: &card}
	r.repeats.see(card)
	if lastOfStep {
		message.Note = r.repeats.endStep()
	}
	if err := r.fitResult(&card, room); err != nil {
		return err
	}
	if err := r.loadTools(card.Result.Tools); err != nil {
		return err
	}
	return r.append(message)
}
