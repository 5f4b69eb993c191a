package service

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"hearth/backend/core"
	"hearth/backend/model/catalogue"
	"hearth/backend/model/engine"
	"hearth/backend/model/hub"
	"hearth/backend/model/library"
	"hearth/backend/model/llamacpp"
	"hearth/backend/platform/config"
	"hearth/backend/platform/download"
	"hearth/backend/platform/hardware"
)

// Models installs, lists and runs the models on this machine.
type Models struct {
	base *base
	// searchInstalled is called when the embedding model has arrived.
	searchInstalled func()

	catalogue  catalogue.Catalogue
	client     download.Client
	library    library.Library
	supervisor *engine.Supervisor
	// machine may start a program, once; memory never does.
	machine func() hardware.Machine
	memory  func() int64
	folders []string
	jobs    modelJobs
}

func newModels(shared *base, searchInstalled func()) *Models {
	client := download.NewClient()
	idle := func() time.Duration { return time.Duration(shared.config.Get().Engine.IdleMinutes) * time.Minute }
	return &Models{
		base: shared, searchInstalled: searchInstalled,
		catalogue:  catalogue.Builtin(),
		client:     client,
		library:    library.New(shared.dirs.Cache, hub.New(os.Getenv("HF_ENDPOINT"), client)),
		supervisor: engine.New(engine.SystemClock(), idle, func() { shared.feed.changed(TopicModels) }),
		machine:    sync.OnceValue(hardware.Detect),
		memory:     sync.OnceValue(hardware.Memory),
		folders:    llamacpp.SystemFolders(),
	}
}

// embeddingModel gives the folder that holds the embedding model's model.onnx and tokenizer.json, or "".
func (m *Models) embeddingModel() string {
	model, _ := m.library.Find(m.catalogue.Search().ID)
	return model.Dir
}

func (m *Models) close() {
	m.supervisor.Close()
	m.client.Close()
}

// localModel is a chat model on this machine.
type localModel struct {
	ID, Name string
	// Context is the window in tokens that the engine is started with.
	Context int
}

// installed lists the chat models, best first. It starts nothing and connects to nothing.
func (m *Models) installed() []localModel {
	var models []localModel
	for _, model := range m.chatModels() {
		models = append(models, localModel{model.ID, model.Name, m.window(model)})
	}
	return models
}

// chatModels puts the largest that fits in memory first, and the largest that does not last.
func (m *Models) chatModels() []library.Model {
	rank := func(model library.Model) int64 {
		if model.Fits(m.memory()) {
			return -model.Parameters
		}
		return model.Parameters
	}
	models := slices.DeleteFunc(m.library.List(), func(model library.Model) bool { return model.Job != catalogue.JobChat })
	slices.SortStableFunc(models, func(a, b library.Model) int { return cmp.Compare(rank(a), rank(b)) })
	return models
}

func (m *Models) window(model library.Model) int {
	return model.Context(m.base.config.Get().Engine.Context, m.memory())
}

func (m *Models) places() llamacpp.Places {
	return llamacpp.Places{Configured: m.base.config.Get().Engine.Path, Folders: m.folders, Cache: m.base.dirs.Cache}
}

// acquire starts or reuses the engine for a model, and returns once it is ready.
func (m *Models) acquire(ctx context.Context, id string, progress func(core.Progress)) (engine.Lease, error) {
	model, found := m.library.Find(id)
	if !found || model.Job != catalogue.JobChat {
		return engine.Lease{}, core.Fail(core.CodeNoModel, "The model %s is not installed.", id).
			Try("Choose another, or install it in Settings → Models or with `hearth setup`.")
	}
	server, err := m.places().Find()
	if err != nil {
		return engine.Lease{}, err
	}
	if progress == nil {
		progress = func(core.Progress) {}
	}
	row, _ := m.catalogue.Find(id)
	return m.supervisor.Acquire(ctx, engine.Spec{
		ID: id, Name: model.Name, Server: server.Path, Weights: filepath.Join(model.Dir, model.Weights), Template: row.ChatTemplate(),
		Context: m.window(model), Threads: m.base.config.Get().Engine.Threads,
		CacheMiB: int(min(2048, m.memory()>>20/16)), GPU: m.machine().GPU != "",
	}, progress)
}

// Unload frees the memory that a model takes. It loads again when it is next used.
func (m *Models) Unload(id string) error { return m.supervisor.Unload(id) }

// Remove deletes an installed model, or an unfinished download.
func (m *Models) Remove(id string) error {
	if err := m.supervisor.Unload(id); err != nil {
		return err
	}
	if err := m.library.Remove(m.base.life, id); err != nil {
		return err
	}
	m.Dismiss()
	if m.base.config.Get().Chat.Model != "local:"+id {
		return nil
	}
	defer m.base.feed.changed(TopicModels)
	defer m.base.feed.changed(TopicSettings)
	return m.base.config.Update(func(settings *config.Settings) { settings.Chat.Model = "" })
}
