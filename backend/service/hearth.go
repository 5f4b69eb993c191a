// Package service wires Hearth's parts together, and offers one small service a screen. The window binds every
// exported method of those services, so none takes a context: long work is started, and followed on the Feed.
package service

import (
	"context"
	"maps"
	"path/filepath"
	"sync"

	"hearth/backend/ability/files"
	"hearth/backend/ability/memory"
	"hearth/backend/ability/shell"
	"hearth/backend/agent"
	"hearth/backend/chat"
	"hearth/backend/guard"
	"hearth/backend/platform/config"
	"hearth/backend/platform/database"
	"hearth/backend/platform/paths"
	"hearth/backend/platform/sandbox"
	"hearth/backend/search"
	"hearth/backend/tool"
	"hearth/backend/undo"
)

// Hearth is one open home.
type Hearth struct {
	Feed      *Feed
	Activity  *Activity
	Changes   *Changes
	Chats     *Chats
	Safety    *Safety
	Documents *Documents
	Health    *Health
	Memories  *Memories
	Models    *Models
	Providers *Providers
	Settings  *Settings
	Tools     *Tools

	base *base
	stop context.CancelFunc
}

// base is what every service needs.
type base struct {
	// life ends when Hearth closes.
	life   context.Context
	dirs   paths.Dirs
	config *config.Store
	db     *database.DB
	feed   *Feed
	// background counts the goroutines that Close waits for.
	background sync.WaitGroup
}

// Open opens a home, making it if it is new. It starts no engine and makes no connection.
func Open(dirs paths.Dirs) (*Hearth, error) {
	if err := dirs.Create(); err != nil {
		return nil, err
	}
	settings, err := config.Open(dirs.Home)
	if err != nil {
		return nil, err
	}
	life, stop := context.WithCancel(context.Background())
	db, err := database.Open(life, dirs.Home, append(documentSchemas(), chat.Schema(), memory.Schema(), guard.Schema(), undo.Schema())...)
	if err != nil {
		stop()
		return nil, err
	}
	shared := &base{life: life, dirs: dirs, config: settings, db: db, feed: &Feed{}}
	h := &Hearth{Feed: shared.feed, Settings: &Settings{shared}, base: shared, stop: stop}
	h.wire()
	return h, nil
}

func (h *Hearth) wire() {
	shared, db := h.base, h.base.db
	notify := func(topic Topic) func() { return func() { shared.feed.changed(topic) } }
	h.Models = newModels(shared, func() { h.Documents.resume() })
	h.Documents = newDocuments(shared, h.Models.embeddingModel)
	h.Providers = &Providers{base: shared, models: h.Models, env: ProcessEnvironment()}
	h.Memories = &Memories{shared, memory.New(db, search.NewRanker(h.Documents.embedder), notify(TopicMemories))}
	conversations, commands := chat.NewStore(db), shell.New(notify(TopicActivity))
	policy := guard.New(db, shared.dirs, func() config.Safety { return shared.config.Get().Safety }, notify(TopicActivity))

	registry := &tool.Registry{}
	registry.Add(h.Documents.tools()...)
	registry.Add(files.Tools()...)
	registry.Add(commands.Tools()...)
	registry.Add(h.Memories.memory.Tools()...)
	registry.Add(agent.ReadResultTool(conversations.Result))

	h.Tools = &Tools{base: shared, box: agent.NewToolbox(registry, search.NewRanker(h.Documents.embedder))}
	h.Safety = &Safety{base: shared, guard: policy, conversations: conversations}
	h.Changes = &Changes{base: shared, guard: policy, store: undo.Open(db, filepath.Join(shared.dirs.Home, "undo"))}
	h.Chats = &Chats{
		base: shared, store: conversations, runs: map[string]*run{}, providers: h.Providers, documents: h.Documents,
		tools: h.Tools, memories: h.Memories, safety: h.Safety, changes: h.Changes, shell: commands,
	}
	h.Activity = &Activity{base: shared, guard: policy, shell: commands, chats: h.Chats}
	h.Health = &Health{base: shared, models: h.Models, documents: h.Documents, providers: h.Providers, shell: commands}
}

// Resume takes up the work that an earlier process left unfinished. The owner calls it once, after Open.
func (h *Hearth) Resume() { h.Documents.resume() }

// Close stops all work and every child process.
func (h *Hearth) Close() error {
	// Under this lock, no run is about to start.
	h.Chats.mu.Lock()
	h.stop()
	h.Chats.mu.Unlock()
	h.base.background.Wait()
	h.Activity.shell.Close()
	h.Documents.close()
	h.Models.close()
	return h.base.db.Close()
}

// Workers are the jobs that Hearth's own binary does as a child process, for process.AsWorker.
func Workers() map[string]func(args []string) error {
	workers := documentWorkers()
	maps.Copy(workers, sandbox.Workers())
	return workers
}

// OpenScratch opens a second home that answers with this one's models and servers, so that none is loaded twice.
func (h *Hearth) OpenScratch(home string) (*Hearth, error) {
	scratch, err := Open(paths.Dirs{Home: home, Cache: h.base.dirs.Cache})
	if err == nil {
		scratch.Chats.providers = h.Providers
	}
	return scratch, err
}
