package service

import (
	"context"
	"os"

	"hearth/backend/agent"
	"hearth/backend/core"
	"hearth/backend/guard"
	"hearth/backend/tool"
)

// What follows is for commands, which wait for their work and bring a context. The window never sees it.

// Ask sends a message, hands each event of its run to show, and gives the last, which is done. When ctx ends, the
// run is stopped.
func (h *Hearth) Ask(ctx context.Context, request SendRequest, terminal Terminal, show func(core.Event)) (core.Event, error) {
	if err := terminal.check(); err != nil {
		return core.Event{}, err
	}
	updates := h.Feed.Subscribe()
	defer updates.Close()
	_, r, err := h.Chats.send(request, &terminal)
	if err != nil {
		return core.Event{}, err
	}
	defer context.AfterFunc(ctx, r.stop)()
	for {
		<-updates.Ready()
		for _, update := range updates.Take() {
			if event := update.Run; event != nil && event.Run == r.live.Run {
				if show(*event); event.Type == core.EventDone {
					<-r.ended
					return *event, nil
				}
			}
		}
	}
}

func (t Terminal) check() error {
	if info, err := os.Stat(t.Workspace); err != nil || !info.IsDir() {
		return core.Fail(core.CodeNotFound, "The workspace %s is not a folder.", t.Workspace).Try("Give --workspace a folder that exists.")
	}
	return nil
}

// CheckTool gives the guard's verdict on a call, and runs nothing.
func (h *Hearth) CheckTool(ctx context.Context, terminal Terminal, call core.Call) (guard.Verdict, error) {
	action, err := h.prepareTool(ctx, terminal, call)
	if err != nil {
		return guard.Verdict{}, err
	}
	return h.Tools.guard.Judge(guard.Caller{Workspace: terminal.Workspace, Approved: terminal.Approved}, action), nil
}

// CallTool runs one call through the guard. The result's text is as a model would read it.
func (h *Hearth) CallTool(ctx context.Context, terminal Terminal, call core.Call, ask func(context.Context, core.Approval) (bool, error)) (core.Result, error) {
	action, err := h.prepareTool(ctx, terminal, call)
	if err != nil {
		return core.Result{}, err
	}
	caller := guard.Caller{Workspace: terminal.Workspace, Approved: terminal.Approved}
	if terminal.CanAsk {
		caller.Ask = ask
	}
	card, err := h.Tools.guard.Run(ctx, caller, call, action, func(core.Outcome) {})
	card.Result.Text = agent.ResultText(card.Result)
	return card.Result, err
}

func (h *Hearth) prepareTool(ctx context.Context, terminal Terminal, call core.Call) (tool.Action, error) {
	if err := terminal.check(); err != nil {
		return tool.Action{}, err
	}
	env := tool.Env{Workspace: terminal.Workspace, ToolsOff: h.Tools.off(nil), Room: windowWithoutModel}
	found, err := h.Tools.box.Registry.Get(call.Name, env.ToolsOff)
	if err != nil {
		return tool.Action{}, core.AsProblem(err).Try("`hearth tool list` shows the tools.")
	}
	return found.Prepare(ctx, env, call.Arguments)
}
