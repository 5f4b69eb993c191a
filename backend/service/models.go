package service

import (
	"context"

	"hearth/backend/core"
	"hearth/backend/model/engine"
)

// Models installs, lists and runs the models on this machine.
type Models struct {
	base *base
	// searchInstalled is called when the embedding model has arrived.
	searchInstalled func()
}

func newModels(shared *base, searchInstalled func()) *Models {
	return &Models{base: shared, searchInstalled: searchInstalled}
}

// embeddingModel gives the folder that holds the embedding model's model.onnx and tokenizer.json, or "".
func (m *Models) embeddingModel() string { return "" }

func (m *Models) close() {}

// localModel is a chat model on this machine.
type localModel struct {
	ID, Name string
	// Context is the window in tokens that the engine is started with.
	Context int
}

// installed lists the chat models, best first. It starts nothing and connects to nothing.
func (m *Models) installed() []localModel { return nil }

// acquire starts or reuses the engine for a model, and returns once it is ready.
func (m *Models) acquire(_ context.Context, id string, _ func(core.Progress)) (engine.Lease, error) {
	return engine.Lease{}, core.Fail(core.CodeNoModel, "The model %s is not installed.", id)
}

// checks are the health check's lines about this machine, the engine and the chat model.
func (m *Models) checks(context.Context) []core.Check { return nil }
