package service

import (
	"errors"
	"maps"
	"os"
	"slices"
	"sync"

	"hearth/backend/ability/shell"
	"hearth/backend/chat"
	"hearth/backend/core"
)

const (
	// pageSize is about how many entries Open gives at once.
	pageSize       = 60
	maxTitleLength = 200
)

// Chats holds the conversations, and runs their answers side by side.
type Chats struct {
	base      *base
	store     *chat.Store
	providers *Providers
	documents *Documents
	tools     *Tools
	memories  *Memories
	safety    *Safety
	changes   *Changes
	shell     *shell.Shell

	// mu is never held across a write to the database, which may have to wait for indexing.
	mu sync.Mutex
	// runs holds the one run of each conversation that has one.
	runs map[string]*run
}

// Thread is a conversation as the window shows it.
type Thread struct {
	Conversation chat.Conversation `json:"conversation"`
	// Entries is a page of the current branch. It starts with a user's message.
	Entries []core.Entry `json:"entries"`
	// Earlier says that Open, given the first entry, has more.
	Earlier bool `json:"earlier"`
	// Sources are those that Entries cite, but that were retrieved before them.
	Sources []core.Source `json:"sources"`
	Live    *Live         `json:"live,omitempty"`
}

// List gives every conversation, the latest first.
func (c *Chats) List() ([]chat.Conversation, error) { return c.Search("") }

// Search gives the conversations whose title or messages hold the words of query.
func (c *Chats) Search(query string) ([]chat.Conversation, error) {
	found, err := c.store.Search(c.base.life, query)
	for i := range found {
		if r := c.running(found[i].ID); r != nil {
			r.mark(&found[i])
		}
	}
	return found, err
}

// Open gives the newest entries of a conversation, or, where before is an entry, those that precede it.
func (c *Chats) Open(id string, before int64) (Thread, error) {
	for {
		r := c.running(id)
		// A run that started or ended meanwhile would not match the entries.
		if thread, err := c.open(id, before, r); err != nil || c.running(id) == r {
			return thread, err
		}
	}
}

func (c *Chats) open(id string, before int64, r *run) (Thread, error) {
	if r != nil {
		// The run stores no entry while the snapshot is taken.
		r.mu.Lock()
		defer r.mu.Unlock()
	}
	conversation, tree, err := c.tree(id)
	if err != nil {
		return Thread{}, err
	}
	thread := Thread{Conversation: conversation, Sources: []core.Source{}}
	if r != nil {
		r.mark(&thread.Conversation)
		thread.Live = r.snapshot()
	}
	if thread.Entries, thread.Earlier, err = tree.Page(c.base.life, before, pageSize); err != nil || !thread.Earlier {
		return thread, err
	}
	var cited []int
	for _, entry := range thread.Entries {
		cited = append(cited, entry.Message.Cited...)
	}
	for _, source := range core.SourcesOf(thread.Entries) {
		cited = slices.DeleteFunc(cited, func(number int) bool { return number == source.Number })
	}
	thread.Sources, err = tree.SourcesBefore(c.base.life, thread.Entries[0].ID, cited)
	return thread, err
}

// ShowVersion switches to the branch through one of an entry's Versions.
func (c *Chats) ShowVersion(id string, entry int64) error {
	if c.running(id) != nil {
		return stillAnswering()
	}
	_, tree, err := c.tree(id)
	if err != nil {
		return err
	}
	return tree.Show(c.base.life, entry)
}

// Rename gives a conversation a title.
func (c *Chats) Rename(id, title string) error {
	if title = core.OneLine(title, maxTitleLength); title == "" {
		return core.Fail(core.CodeInvalid, "A title cannot be empty.").Try("Type a few words.")
	}
	return c.change(id, func(conversation *chat.Conversation) { conversation.Title = title })
}

// SetModel chooses the model for a conversation's next answers.
func (c *Chats) SetModel(id, ref string) error {
	if err := c.providers.checkRef(ref); err != nil {
		return err
	}
	return c.change(id, func(conversation *chat.Conversation) { conversation.Model = ref })
}

// SetWorkspace chooses the folder where a conversation's next runs work.
func (c *Chats) SetWorkspace(id, folder string) error {
	folder, err := c.workspace(folder)
	if err != nil {
		return err
	}
	return c.change(id, func(conversation *chat.Conversation) { conversation.Setup.Workspace = folder })
}

// workspace checks a folder that was chosen in the window. "" is the default, which is made when it is needed.
func (c *Chats) workspace(folder string) (string, error) {
	usual, err := defaultWorkspace()
	if err != nil || folder != "" && folder != usual {
		return c.safety.CheckFolder(folder)
	}
	return usual, os.MkdirAll(usual, 0o755)
}

// SetToolsOff names the categories of tools that are off in one conversation.
func (c *Chats) SetToolsOff(id string, categories []string) error {
	return c.change(id, func(conversation *chat.Conversation) { conversation.Setup.ToolsOff = categories })
}

// Delete stops a conversation, and removes it with the index of its attachments. The files themselves stay.
func (c *Chats) Delete(id string) error {
	if r := c.running(id); r != nil {
		r.stop()
		<-r.ended
	}
	c.shell.StopConversation(id)
	if err := errors.Join(c.documents.forget(id), c.safety.guard.Forget(c.base.life, id), c.changes.store.Forget(c.base.life, id)); err != nil {
		return err
	}
	defer c.base.feed.changed(TopicConversations)
	return c.store.Delete(c.base.life, id)
}

// Export gives the current branch as "markdown" or "json".
func (c *Chats) Export(id, format string) (string, error) {
	conversation, tree, err := c.tree(id)
	if err != nil {
		return "", err
	}
	entries, err := tree.Branch(c.base.life, tree.Leaf)
	if err != nil {
		return "", err
	}
	return chat.Export(conversation, entries, format)
}

func (c *Chats) tree(id string) (chat.Conversation, *chat.Tree, error) {
	conversation, err := c.store.Get(c.base.life, id)
	if err != nil {
		return conversation, nil, err
	}
	tree, err := c.store.Tree(c.base.life, conversation)
	return conversation, tree, err
}

func (c *Chats) change(id string, edit func(*chat.Conversation)) error {
	defer c.base.feed.changed(TopicConversations)
	return c.store.Change(c.base.life, id, edit)
}

func (c *Chats) running(id string) *run {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.runs[id]
}

func (c *Chats) allRuns() []*run {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Collect(maps.Values(c.runs))
}

func stillAnswering() error {
	return core.Fail(core.CodeBusy, "Hearth is still answering in this conversation.").Try("Wait for it, or stop it first.")
}
