package service

import "hearth/backend/platform/database"

// Documents adds, lists and searches the user's documents.
type Documents struct {
	base           *base
	embeddingModel func() string
}

func newDocuments(shared *base, embeddingModel func() string) *Documents {
	return &Documents{base: shared, embeddingModel: embeddingModel}
}

func documentSchemas() []database.Schema { return nil }

func documentWorkers() map[string]func(args []string) error { return nil }

// resume indexes, in the background, whatever is waiting for its text or its vectors.
func (d *Documents) resume() {}

func (d *Documents) close() {}
