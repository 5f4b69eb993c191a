package service

import (
	"context"

	"hearth/backend/core"
	"hearth/backend/platform/database"
	"hearth/backend/search"
	"hearth/backend/tool"
)

// Documents adds, lists and searches the user's documents.
type Documents struct {
	base           *base
	embeddingModel func() string
	embedder       search.Embedder
}

func newDocuments(shared *base, embeddingModel func() string) *Documents {
	return &Documents{base: shared, embeddingModel: embeddingModel}
}

func documentSchemas() []database.Schema { return nil }

func documentWorkers() map[string]func(args []string) error { return nil }

// resume indexes, in the background, whatever is waiting for its text or its vectors.
func (d *Documents) resume() {}

func (d *Documents) close() {}

func (d *Documents) tools() []*tool.Tool { return nil }

func (d *Documents) retrieval(conversation, question string, attached []string) (tool.Action, bool) {
	return tool.Action{}, false
}

func (d *Documents) incomplete(conversation string) *core.Problem { return nil }

func (d *Documents) attach(ctx context.Context, conversation string, paths []string, progress func(core.Progress)) error {
	return nil
}

func (d *Documents) awaitFresh(ctx context.Context, progress func(core.Progress)) {}

func (d *Documents) forget(conversation string) error { return nil }

func (d *Documents) checks(ctx context.Context) []core.Check { return nil }
