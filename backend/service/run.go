package service

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"hearth/backend/ability/memory"
	"hearth/backend/agent"
	"hearth/backend/chat"
	"hearth/backend/core"
	"hearth/backend/guard"
)

// windowWithoutModel sizes the passages of a run that has no model to give them to.
const windowWithoutModel = 8192

// run is one answer in progress, and the agent's Journal.
type run struct {
	chats        *Chats
	conversation chat.Conversation
	// terminal is nil for a run that the window began.
	terminal *Terminal
	model    string
	history  []core.Entry
	life     context.Context
	stop     context.CancelFunc
	ended    chan struct{}
	// waiting counts the open approvals, for readers that must not wait for mu.
	waiting atomic.Int32

	mu   sync.Mutex
	live liveState
	leaf int64
	// siblings are the entries that the next one is another version of.
	siblings  []int64
	queue     []core.Message
	closed    bool
	approvals map[string]chan core.Answer
}

func newRun(chats *Chats, conversation chat.Conversation, tree *chat.Tree, parent int64, terminal *Terminal) *run {
	r := &run{
		chats: chats, conversation: conversation, terminal: terminal, leaf: parent, siblings: tree.Children(parent),
		ended: make(chan struct{}), approvals: map[string]chan core.Answer{},
	}
	r.live.Run = newRunID()
	r.life, r.stop = context.WithCancel(chats.base.life)
	return r
}

func newRunID() string { return strings.ToLower(rand.Text()[:12]) }

func (r *run) env() Environment {
	if r.terminal != nil {
		return r.terminal.Env
	}
	return r.chats.providers.env
}

// chosenModel keeps a conversation with its model, so that a new default never sends an old one elsewhere. Only a
// command's own HEARTH_LLM_* settings come first.
func (r *run) chosenModel() string {
	if r.terminal != nil && r.terminal.Env.ref() != "" {
		return r.terminal.Env.ref()
	}
	return cmp.Or(r.conversation.Model, r.chats.providers.defaultRef(r.env()))
}

func (r *run) work() {
	model := r.connect()
	done := r.answerWith(model)
	r.end(done)
	if done.Status == core.StatusOK && len(r.history) == 1 && r.terminal == nil {
		r.retitle(model)
	}
}

// end announces done and frees the conversation in one step, so that whoever hears of it can start the next run.
func (r *run) end(done core.Event) {
	r.mu.Lock()
	r.chats.mu.Lock()
	r.closed = true
	r.emit(done)
	delete(r.chats.runs, r.conversation.ID)
	r.chats.mu.Unlock()
	r.mu.Unlock()
	r.stop()
	close(r.ended)
	r.chats.base.feed.changed(TopicConversations)
}

func failed(err error) core.Event {
	return core.Event{Type: core.EventDone, Status: core.StatusError, Sources: []core.Source{}, Problem: core.AsProblem(err)}
}

func (r *run) connect() agent.Model {
	model, err := r.chats.providers.connect(r.life, r.model, r.env())
	// The mark is stored before anything is sent.
	if err == nil && (r.conversation.Model != r.model || model.Remote && !r.conversation.Remote) {
		err = r.chats.change(r.conversation.ID, func(conversation *chat.Conversation) {
			conversation.Model, conversation.Remote = r.model, conversation.Remote || model.Remote
		})
	}
	if err != nil {
		return agent.Model{Client: missingClient{err}, Window: windowWithoutModel}
	}
	return model
}

func (r *run) answerWith(model agent.Model) (done core.Event) {
	defer func() {
		// A fault in one run must not take the window and the other runs with it.
		if fault := recover(); fault != nil {
			done = failed(fmt.Errorf("%v", fault))
		}
	}()
	tools, setup := r.chats.tools, r.conversation.Setup
	caller := guard.Caller{Conversation: r.conversation.ID, Workspace: setup.Workspace, Ask: r.ask}
	if r.terminal != nil {
		caller = r.terminal.caller(r.conversation.ID, r.ask)
	}
	session, off := r.chats.changes.begin(r.live.Run, r.history[len(r.history)-1].Message.Text, caller), tools.off(setup.ToolsOff)
	return agent.Run(r.life, agent.Config{
		Model: model, Journal: r, Tools: tools.box, Loaded: setup.Tools, ToolsOff: off, Guard: session,
		MaxSteps: r.chats.base.config.Get().Chat.MaxSteps,
		Lookups:  func(ctx context.Context, seen []core.Entry) ([]agent.Lookup, error) { return r.lookups(ctx, off, seen) },
	}, r.history)
}

// lookups fetches what the user's memory and documents hold on a question.
func (r *run) lookups(ctx context.Context, off []string, seen []core.Entry) ([]agent.Lookup, error) {
	question, documents := seen[len(seen)-1].Message, r.chats.documents
	progress := func(progress core.Progress) { r.Emit(core.Event{Type: core.EventProgress, Progress: &progress}) }
	var lookups []agent.Lookup
	if !slices.Contains(off, memory.Category) {
		action, ok, err := r.chats.memories.memory.Lookup(ctx, question.Text, seen)
		if err != nil {
			return nil, err
		} else if ok {
			lookups = append(lookups, agent.Lookup{Action: action})
		}
	}
	var unread *core.Problem
	if len(question.Attachments) > 0 {
		// The other attachments may still hold the answer, so the run goes on, with the problem in view.
		unread = core.AsProblem(documents.attach(ctx, r.conversation.ID, question.Attachments, progress))
	} else if slices.Contains(off, documentsCategory) {
		return lookups, nil
	}
	documents.awaitFresh(ctx, progress)
	action, ok := documents.retrieval(r.conversation.ID, question.Text, question.Attachments)
	if !ok && unread != nil {
		return nil, unread
	}
	if ok {
		lookups = append(lookups, agent.Lookup{Action: action, Shortfall: func() *core.Problem {
			return cmp.Or(unread, documents.incomplete(r.conversation.ID))
		}})
	}
	return lookups, ctx.Err()
}

// retitle lets the model name a new conversation. Another program's server on this machine is not asked: it may
// have one slot, and would then drop the conversation's cache.
func (r *run) retitle(model agent.Model) {
	if _, isEngine := model.Client.(engineClient); !isEngine && !model.Remote {
		return
	}
	// Without a better title, the first one stands.
	question := r.history[0].Message.Text
	first := core.OneLine(question, firstTitleLength)
	if first == question {
		return
	}
	if title, _ := agent.Title(r.chats.base.life, model, question); title != "" {
		_ = r.chats.change(r.conversation.ID, func(conversation *chat.Conversation) {
			if conversation.Title == first {
				conversation.Title = title
			}
		})
	}
}
