package service

import (
	"context"
	"slices"
	"strings"

	"hearth/backend/chat"
	"hearth/backend/core"
)

// Live is the part of a run that is not stored yet. Events of that Run with a higher Seq continue it.
type Live struct {
	Run       string          `json:"run"`
	Seq       int             `json:"seq"`
	Text      string          `json:"text"`
	Reasoning string          `json:"reasoning"`
	Progress  *core.Progress  `json:"progress,omitempty"`
	Calls     []core.Outcome  `json:"calls"`
	Approvals []core.Approval `json:"approvals"`
	Queue     []string        `json:"queue"`
}

type liveState struct {
	Live
	text, reasoning strings.Builder
}

func (l *liveState) apply(event core.Event) {
	l.Seq, l.Progress = event.Seq, event.Progress
	switch event.Type {
	case core.EventText:
		l.text.WriteString(event.Text)
	case core.EventReasoning:
		l.reasoning.WriteString(event.Text)
	case core.EventReset:
		l.reset()
	case core.EventEntry:
		if message := event.Entry.Message; message.Role == core.RoleAssistant {
			l.reset()
		} else if message.Role == core.RoleTool {
			l.Calls = slices.DeleteFunc(l.Calls, isCall(message.Outcome.Call.ID))
			l.settle(message.Outcome.Call.ID)
		}
	case core.EventCall:
		if i := slices.IndexFunc(l.Calls, isCall(event.Call.Call.ID)); i >= 0 {
			l.Calls[i] = *event.Call
		} else {
			l.Calls = append(l.Calls, *event.Call)
		}
		l.settle(event.Call.Call.ID)
	case core.EventApproval:
		l.Approvals = append(l.Approvals, *event.Approval)
	case core.EventQueue:
		l.Queue = event.Queue
	case core.EventProgress, core.EventDone:
	}
}

func (l *liveState) reset() {
	l.text.Reset()
	l.reasoning.Reset()
	l.Calls = nil
}

func (l *liveState) settle(call string) {
	l.Approvals = slices.DeleteFunc(l.Approvals, func(approval core.Approval) bool { return approval.CallID == call })
}

func isCall(id string) func(core.Outcome) bool {
	return func(card core.Outcome) bool { return card.Call.ID == id }
}

// snapshot and emit are called with r.mu held.
func (r *run) snapshot() *Live {
	live := r.live.Live
	live.Text, live.Reasoning = r.live.text.String(), r.live.reasoning.String()
	live.Calls = append([]core.Outcome{}, live.Calls...)
	live.Approvals = append([]core.Approval{}, live.Approvals...)
	live.Queue = append([]string{}, live.Queue...)
	return &live
}

func (r *run) mark(conversation *chat.Conversation) {
	conversation.Running, conversation.Waiting = true, r.waiting.Load() > 0
}

func (r *run) emit(event core.Event) {
	event.Conversation, event.Run, event.Seq = r.conversation.ID, r.live.Run, r.live.Seq+1
	r.live.apply(event)
	r.chats.base.feed.publish(Update{Topic: TopicRun, Run: &event})
}

func (r *run) Emit(event core.Event) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.emit(event)
}

// lasting lets a stopped run, or one that Hearth's exit ends, still store what it had done.
func (r *run) lasting() context.Context { return context.WithoutCancel(r.life) }

func (r *run) Append(message core.Message) (core.Entry, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	entry, err := r.chats.store.Append(r.lasting(), r.conversation.ID, r.leaf, message)
	if err != nil {
		return entry, err
	}
	if len(r.siblings) > 0 {
		entry.Versions = slices.Concat(r.siblings, []int64{entry.ID})
	}
	r.leaf, r.siblings = entry.ID, nil
	r.emit(core.Event{Type: core.EventEntry, Entry: &entry})
	return entry, nil
}

func (r *run) KeepResult(callID, text string) error {
	return r.chats.store.KeepResult(r.lasting(), r.conversation.ID, callID, text)
}

func (r *run) KeepTools(names []string) error {
	return r.chats.store.Change(r.lasting(), r.conversation.ID, func(conversation *chat.Conversation) { conversation.Setup.Tools = names })
}

func (r *run) Queued(last bool) (core.Message, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.queue) == 0 {
		r.closed = last
		return core.Message{}, false
	}
	message := joined(r.queue)
	r.queue = nil
	r.emit(core.Event{Type: core.EventQueue})
	return message, true
}

// enqueue reports false where the run is ending, and will read no more.
func (r *run) enqueue(message core.Message) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed || r.life.Err() != nil {
		return false
	}
	r.queue = append(r.queue, message)
	r.emit(core.Event{Type: core.EventQueue, Queue: append(slices.Clone(r.live.Queue), message.Text)})
	return true
}

func (r *run) ask(ctx context.Context, approval core.Approval) (core.Answer, error) {
	answered := make(chan core.Answer, 1)
	r.mu.Lock()
	r.approvals[approval.ID] = answered
	r.waiting.Add(1)
	r.emit(core.Event{Type: core.EventApproval, Approval: &approval})
	r.mu.Unlock()
	r.chats.base.feed.changed(TopicConversations)
	defer r.chats.base.feed.changed(TopicConversations)
	select {
	case answer := <-answered:
		return answer, nil
	case <-ctx.Done():
		r.answer(approval.ID, core.Answer{})
		return core.Answer{}, ctx.Err()
	}
}

func (r *run) answer(approval string, answer core.Answer) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	answered, isOpen := r.approvals[approval]
	if isOpen {
		delete(r.approvals, approval)
		r.waiting.Add(-1)
		answered <- answer
	}
	return isOpen
}
