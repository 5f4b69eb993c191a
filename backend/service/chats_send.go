package service

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"hearth/backend/agent"
	"hearth/backend/chat"
	"hearth/backend/core"
)

const (
	maxMessageBytes = 2 << 20
	// A conversation is named after this much of its first message, until a model finds a better title.
	firstTitleLength = 48
)

// SendRequest is a message from the user.
type SendRequest struct {
	// Conversation is empty to start a new one.
	Conversation string `json:"conversation"`
	Text         string `json:"text"`
	// Attachments are files or folders for this conversation alone.
	Attachments []string `json:"attachments"`
	// Model, where set, replaces the conversation's model.
	Model string `json:"model"`
	// Workspace ("" for the default) and ToolsOff are read for a new conversation only.
	Workspace string   `json:"workspace"`
	ToolsOff  []string `json:"toolsOff"`
}

// Terminal is what a command brings to a run, in place of the window's defaults.
type Terminal struct {
	Env Environment
	// Workspace is for this run. A new conversation keeps it.
	Workspace string
	Approved  []core.Risk
	// CanAsk says that someone is there to answer approvals.
	CanAsk bool
}

// Send starts the answer to a message. During a run, it queues the message for that run's next step.
func (c *Chats) Send(request SendRequest) (chat.Conversation, error) {
	conversation, _, err := c.send(request, nil)
	return conversation, err
}

func (c *Chats) send(request SendRequest, terminal *Terminal) (chat.Conversation, *run, error) {
	message, err := userMessage(request.Text, request.Attachments)
	if err != nil {
		return chat.Conversation{}, nil, err
	}
	id := request.Conversation
	if id == "" {
		if id, err = c.create(request, message, terminal); err != nil {
			return chat.Conversation{}, nil, err
		}
	} else if r := c.running(id); r != nil && terminal == nil {
		if r.enqueue(message) {
			conversation, err := c.store.Get(c.base.life, id)
			conversation.Running = true
			return conversation, r, err
		}
		<-r.ended
	}
	return c.start(id, request.Model, terminal, func(tree *chat.Tree) (int64, core.Message, error) { return tree.Leaf, message, nil })
}

func (c *Chats) create(request SendRequest, first core.Message, terminal *Terminal) (string, error) {
	setup := chat.Setup{ToolsOff: request.ToolsOff}
	var err error
	if terminal != nil {
		setup.Workspace = terminal.Workspace
	} else if setup.Workspace, err = c.workspace(request.Workspace); err != nil {
		return "", err
	}
	conversation, err := c.store.Create(c.base.life, core.OneLine(first.Text, firstTitleLength), "", setup)
	return conversation.ID, err
}

func userMessage(text string, attachments []string) (core.Message, error) {
	text = strings.ToValidUTF8(strings.TrimSpace(text), "\uFFFD")
	if text == "" && len(attachments) > 0 {
		text = "Summarise what I attached."
	}
	switch {
	case text == "":
		return core.Message{}, core.Fail(core.CodeInvalid, "The message is empty.").Try("Type a question.")
	case len(text) > maxMessageBytes:
		return core.Message{}, core.Fail(core.CodeTooLarge, "The message has %s, and the limit is %s.",
			humanize.IBytes(uint64(len(text))), humanize.IBytes(maxMessageBytes)).Try("Save the text as a file, and attach that.")
	}
	return agent.UserMessage(text, attachments, time.Now()), nil
}

// Retry asks again the question that entry is or answers. The earlier answer stays, as another version.
func (c *Chats) Retry(id string, entry int64) error {
	_, _, err := c.start(id, "", nil, func(tree *chat.Tree) (int64, core.Message, error) {
		question, err := tree.Question(c.base.life, cmp.Or(entry, tree.Leaf))
		return question.ID, core.Message{}, err
	})
	return err
}

// Edit asks a changed question in place of the one at entry, which stays, as another version.
func (c *Chats) Edit(id string, entry int64, text string) error {
	_, _, err := c.start(id, "", nil, func(tree *chat.Tree) (int64, core.Message, error) {
		question, err := tree.Question(c.base.life, entry)
		if err != nil {
			return 0, core.Message{}, err
		}
		message, err := userMessage(text, question.Message.Attachments)
		return question.Parent, message, err
	})
	return err
}

// Continue lets a run that reached a limit go on.
func (c *Chats) Continue(id string) error {
	_, err := c.Send(SendRequest{Conversation: id, Text: "Continue."})
	return err
}

// Stop ends a conversation's run, if it has one. What was done so far stays.
func (c *Chats) Stop(id string) {
	if r := c.running(id); r != nil {
		r.stop()
	}
}

func (c *Chats) stopAll() {
	for _, r := range c.allRuns() {
		r.stop()
	}
}

// Answer replies to an approval. The first answer counts, and one that it does not offer denies.
func (c *Chats) Answer(approval string, answer core.Answer) error {
	for _, r := range c.allRuns() {
		if r.answer(approval, answer) {
			return nil
		}
	}
	return core.Fail(core.CodeNotFound, "That question has been answered already, or its run has ended.")
}

// start begins a run. place gives the entry that it follows, and the user's new message if there is one.
func (c *Chats) start(id, model string, terminal *Terminal, place func(*chat.Tree) (int64, core.Message, error)) (chat.Conversation, *run, error) {
	r, message, err := c.reserve(id, terminal, place)
	if err != nil {
		return chat.Conversation{}, nil, err
	}
	if message.Role != "" {
		entry, err := r.Append(message)
		if err != nil {
			defer c.base.background.Done()
			r.end(failed(err))
			return chat.Conversation{}, nil, err
		}
		r.history = append(r.history, entry)
	}
	r.model = cmp.Or(model, r.chosenModel())
	conversation := r.conversation
	conversation.Running, conversation.Model = true, r.model
	go func() {
		defer c.base.background.Done()
		r.work()
	}()
	c.base.feed.changed(TopicConversations)
	return conversation, r, nil
}

// reserve makes a run the conversation's one, and counts it as background work. It only reads.
func (c *Chats) reserve(id string, terminal *Terminal, place func(*chat.Tree) (int64, core.Message, error)) (*run, core.Message, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.runs[id] != nil {
		return nil, core.Message{}, stillAnswering()
	}
	// Once Hearth is closing, this read fails.
	conversation, tree, err := c.tree(id)
	if err != nil {
		return nil, core.Message{}, err
	}
	parent, message, err := place(tree)
	if err != nil {
		return nil, message, err
	}
	history, err := tree.Branch(c.base.life, parent)
	if err != nil {
		return nil, message, err
	}
	r := newRun(c, conversation, tree, parent, terminal)
	r.history, c.runs[id] = history, r
	c.base.background.Add(1)
	return r, message, nil
}

// joined makes one message of those typed during a run.
func joined(queue []core.Message) core.Message {
	message := queue[len(queue)-1]
	for _, earlier := range slices.Backward(queue[:len(queue)-1]) {
		message.Text = earlier.Text + "\n\n" + message.Text
		message.Attachments = slices.Concat(earlier.Attachments, message.Attachments)
	}
	return message
}
