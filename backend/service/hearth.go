// Package service wires Hearth's parts together, and offers one small service a screen. The window binds every
// exported method of those services, so none takes a context: long work is started, and followed on the Feed.
package service

import (
	"context"
	"sync"

	"hearth/backend/platform/config"
	"hearth/backend/platform/database"
	"hearth/backend/platform/paths"
)

// Hearth is one open home.
type Hearth struct {
	Feed      *Feed
	Documents *Documents
	Models    *Models
	Settings  *Settings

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
	db, err := database.Open(life, dirs.Home, documentSchemas()...)
	if err != nil {
		stop()
		return nil, err
	}
	shared := &base{life: life, dirs: dirs, config: settings, db: db, feed: &Feed{}}
	h := &Hearth{Feed: shared.feed, Settings: &Settings{shared}, base: shared, stop: stop}
	h.Models = newModels(shared, func() { h.Documents.resume() })
	h.Documents = newDocuments(shared, h.Models.embeddingModel)
	return h, nil
}

// Resume takes up the work that an earlier process left unfinished. The owner calls it once, after Open.
func (h *Hearth) Resume() { h.Documents.resume() }

// Close stops all work and every child process.
func (h *Hearth) Close() error {
	h.stop()
	h.base.background.Wait()
	h.Documents.close()
	h.Models.close()
	return h.base.db.Close()
}

// Workers are the jobs that Hearth's own binary does as a child process, for process.AsWorker.
func Workers() map[string]func(args []string) error { return documentWorkers() }
