// Package library keeps models in the cache. A model is put together under downloads/ and moved to models/ in one
// step, so a folder there is always whole.
package library

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"hearth/backend/core"
	"hearth/backend/model/hub"
	"hearth/backend/platform/download"
)

const (
	manifestName = "model.json"
	sourceName   = "source"
)

// Library is the models of one cache, which other processes may be using too.
type Library struct {
	cache string
	hub   hub.Hub
}

// New gives the library in cache. It touches neither disk nor network.
func New(cache string, from hub.Hub) Library { return Library{cache, from} }

// Model is an installed model, as its model.json describes it.
type Model struct {
	ID     string `json:"-"`
	Dir    string `json:"-"`
	Name   string `json:"name"`
	Job    string `json:"job"`
	Source string `json:"source"`
	// Files gives each file's size, by which a model that was tampered with or cleaned away is noticed.
	Files map[string]int64 `json:"files"`

	// The rest describes a chat model. Weights is the file that the engine is given.
	Weights    string `json:"weights,omitempty"`
	Parameters int64  `json:"parameters,omitempty"`
	MaxContext int    `json:"max_context,omitempty"`
	// TokenBytes is the memory that each token of the window takes.
	TokenBytes  int64 `json:"token_bytes,omitempty"`
	HasTemplate bool  `json:"has_template,omitempty"`
	CallsTools  bool  `json:"calls_tools,omitempty"`
}

// Size is the model's bytes on disk.
func (m Model) Size() (total int64) {
	for _, size := range m.Files {
		total += size
	}
	return total
}

var validID = regexp.MustCompile(`^[\p{Ll}\p{Lo}\p{N}][\p{Ll}\p{Lo}\p{N}._-]*$`)

func (l Library) home(id string) string    { return filepath.Join(l.cache, "models", id) }
func (l Library) staging(id string) string { return filepath.Join(l.cache, "downloads", id) }

// Find gives a model if all of it is there.
func (l Library) Find(id string) (Model, bool) {
	model := Model{ID: id, Dir: l.home(id)}
	if !validID.MatchString(id) {
		return Model{}, false
	}
	text, err := os.ReadFile(filepath.Join(model.Dir, manifestName))
	if err != nil || json.Unmarshal(text, &model) != nil || len(model.Files) == 0 {
		return Model{}, false
	}
	for name, size := range model.Files {
		if info, err := os.Stat(filepath.Join(model.Dir, name)); err != nil || info.Size() != size {
			return Model{}, false
		}
	}
	return model, true
}

// List gives the installed models, by id.
func (l Library) List() []Model {
	var models []Model
	entries, _ := os.ReadDir(l.home(""))
	for _, entry := range entries {
		if model, found := l.Find(entry.Name()); found {
			models = append(models, model)
		}
	}
	return models
}

// Unfinished is a download that was stopped.
type Unfinished struct {
	ID     string `json:"id"`
	Source string `json:"source"`
	Bytes  int64  `json:"bytes"`
}

// Unfinished lists the downloads that can be resumed.
func (l Library) Unfinished() []Unfinished {
	unfinished := []Unfinished{}
	entries, _ := os.ReadDir(l.staging(""))
	for _, entry := range entries {
		if bytes := l.Arrived(entry.Name()); bytes > 0 {
			source, _ := os.ReadFile(filepath.Join(l.staging(entry.Name()), sourceName))
			unfinished = append(unfinished, Unfinished{entry.Name(), string(source), bytes})
		}
	}
	return unfinished
}

// Arrived is how much of a model's download is on disk.
func (l Library) Arrived(id string) int64 {
	return download.SizeOf(filepath.Join(l.staging(id), "files"))
}

// Remove deletes a model, or what has arrived of it.
func (l Library) Remove(ctx context.Context, id string) error {
	_, homeErr := os.Stat(l.home(id))
	_, stagingErr := os.Stat(l.staging(id))
	if !validID.MatchString(id) || (homeErr != nil && stagingErr != nil) {
		return core.Fail(core.CodeNotFound, "There is no model called %q on this computer.", id).
			Try("Settings → Models, or `hearth model list`, shows those that are.")
	}
	ctx, giveUp := context.WithCancel(ctx)
	defer giveUp()
	unlock, err := l.lock(ctx, id, giveUp)
	if errors.Is(err, context.Canceled) {
		return core.Fail(core.CodeBusy, "That model is being downloaded.").Try("Cancel the download first.")
	}
	if err != nil {
		return err
	}
	defer unlock()
	// Without its manifest, a folder that is only partly deleted no longer counts.
	if err := os.Remove(filepath.Join(l.home(id), manifestName)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return errors.Join(os.RemoveAll(l.home(id)), os.RemoveAll(l.staging(id)))
}

func (l Library) lock(ctx context.Context, id string, waiting func()) (func(), error) {
	return download.Lock(ctx, filepath.Join(l.cache, "locks", "model-"+id), waiting)
}
