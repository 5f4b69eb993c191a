package service

import (
	"context"

	"hearth/backend/agent"
	"hearth/backend/core"
	"hearth/backend/guard"
	"hearth/backend/tool"
)

// What follows is for commands, which wait for their work and bring a context. The window never sees it.

// Ask sends a message, hands each event of its run to show, and gives the last, which is done. When ctx ends, the
// run is stopped.
func (h *Hearth) Ask(ctx context.Context, request SendRequest, terminal Terminal, show func(core.Event)) (core.Event, error) {
	if err := requireFolder(terminal.Workspace); err != nil {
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

// CheckTool gives the guard's verdict on a call, and runs nothing.
func (h *Hearth) CheckTool(ctx context.Context, terminal Terminal, call core.Call) (guard.Verdict, error) {
	session, action, err := h.prepareTool(ctx, terminal, call, nil)
	if err != nil {
		return guard.Verdict{}, err
	}
	return session.Judge(ctx, action, "")
}

// CallTool runs one call through the guard, as a run of its own. The result's text is as a model would read it.
func (h *Hearth) CallTool(ctx context.Context, terminal Terminal, call core.Call, ask guard.Asker, report func(core.Outcome)) (core.Result, error) {
	session, action, err := h.prepareTool(ctx, terminal, call, ask)
	if err != nil {
		return core.Result{}, err
	}
	card, err := session.Run(ctx, call, action, "", report)
	card.Result.Text = agent.ResultText(card.Result)
	return card.Result, err
}

func (h *Hearth) prepareTool(ctx context.Context, terminal Terminal, call core.Call, ask guard.Asker) (*guard.Session, tool.Action, error) {
	if err := requireFolder(terminal.Workspace); err != nil {
		return nil, tool.Action{}, err
	}
	session := h.Changes.begin(newRunID(), "", terminal.caller("", ask))
	env := session.Env()
	env.ToolsOff, env.Room = h.Tools.off(nil), windowWithoutModel
	found, err := h.Tools.box.Registry.Get(call.Name, env.ToolsOff)
	if err != nil {
		return nil, tool.Action{}, core.AsProblem(err).Try("`hearth tool list` shows the tools.")
	}
	action, err := found.Prepare(ctx, env, call.Arguments)
	return session, action, err
}

func (t Terminal) caller(conversation string, ask guard.Asker) guard.Caller {
	caller := guard.Caller{Conversation: conversation, Workspace: t.Workspace, Approved: t.Approved}
	if t.CanAsk {
		caller.Ask = ask
	}
	return caller
}
