package service

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"hearth/backend/core"
	"hearth/backend/model/catalogue"
	"hearth/backend/model/library"
	"hearth/backend/model/llamacpp"
	"hearth/backend/platform/download"
)

// lowSpace is where the health check starts to warn: less than the smallest good model needs.
const lowSpace = 2e9

// ModelOffer is a model of the catalogue that is not installed.
type ModelOffer struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Job     string `json:"job"`
	GoodFor string `json:"goodFor"`
	// Bytes is the download, of which Arrived is already on disk.
	Bytes   int64 `json:"bytes"`
	Arrived int64 `json:"arrived"`
	// Fit is "good", "slow" or "too_large". MemoryGB is what the model is meant for.
	Fit         catalogue.Fit `json:"fit"`
	MemoryGB    int           `json:"memoryGB"`
	Recommended bool          `json:"recommended"`
}

// InstalledModel is a model on this machine.
type InstalledModel struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Job     string `json:"job"`
	GoodFor string `json:"goodFor"`
	Source  string `json:"source"`
	Bytes   int64  `json:"bytes"`
	Context int    `json:"context"`
	// State is "loading", "loaded" or empty.
	State string `json:"state"`
	// Note names a limit that the user would otherwise have to find out.
	Note string `json:"note"`
}

// ModelOverview is everything that the Models screen shows.
type ModelOverview struct {
	// Machine describes the memory and the GPU.
	Machine string `json:"machine"`
	// Either Engine or EngineProblem is set.
	Engine        *llamacpp.Engine `json:"engine,omitempty"`
	EngineProblem *core.Problem    `json:"engineProblem,omitempty"`
	// Installed has the chat models, best first, then the search model.
	Installed []InstalledModel `json:"installed"`
	Available []ModelOffer     `json:"available"`
	// Unfinished holds stopped imports. A stopped download from the catalogue is in Available.
	Unfinished []library.Unfinished `json:"unfinished"`
}

// Overview connects to nothing.
func (m *Models) Overview() ModelOverview {
	overview := ModelOverview{Machine: m.machine().String(), Installed: []InstalledModel{}, Available: []ModelOffer{}}
	if engine, err := m.places().Find(); err == nil {
		overview.Engine = &engine
	} else {
		overview.EngineProblem = core.AsProblem(err)
	}
	models := m.chatModels()
	if search, found := m.library.Find(m.catalogue.Search().ID); found {
		models = append(models, search)
	}
	for _, model := range models {
		overview.Installed = append(overview.Installed, m.describe(model))
	}
	for _, row := range m.catalogue {
		if !slices.ContainsFunc(models, func(model library.Model) bool { return model.ID == row.ID }) {
			overview.Available = append(overview.Available, m.offer(row))
		}
	}
	overview.Unfinished = slices.DeleteFunc(m.library.Unfinished(), func(unfinished library.Unfinished) bool {
		_, listed := m.catalogue.Find(unfinished.ID)
		return listed
	})
	return overview
}

func (m *Models) offer(row catalogue.Model) ModelOffer {
	return ModelOffer{
		ID: row.ID, Name: row.Name, Job: row.Job, GoodFor: row.GoodFor, Bytes: row.Size(), Arrived: m.library.Arrived(row.ID),
		Fit: row.Fit(m.machine()), MemoryGB: row.MemoryGB, Recommended: row.ID == m.catalogue.Recommend(m.machine()).ID,
	}
}

func (m *Models) describe(model library.Model) InstalledModel {
	row, _ := m.catalogue.Find(model.ID)
	described := InstalledModel{ID: model.ID, Name: model.Name, Job: model.Job, GoodFor: row.GoodFor, Source: model.Source, Bytes: model.Size()}
	if model.Job != catalogue.JobChat {
		return described
	}
	described.Context = m.window(model)
	running := m.supervisor.State()
	if running.ID == model.ID {
		described.State, described.Note = "loaded", running.Note
		if running.Loading {
			described.State = "loading"
		}
	}
	switch {
	case described.Note != "":
	case !model.Fits(m.memory()):
		described.Note = "It is large for this computer's memory, so it may be very slow or fail to load."
	case row.Template != "":
	case !model.HasTemplate:
		described.Note = "It has no chat template, so it may not have been trained to hold a conversation."
	case !model.CallsTools:
		described.Note = "It cannot use tools. It still answers from the passages that Hearth finds for it."
	}
	return described
}

// checks are the health check's lines about this machine, the engine and the chat model.
func (m *Models) checks(ctx context.Context) []core.Check {
	return []core.Check{core.Passed("This computer", m.machine().String()), m.checkEngine(ctx), m.checkChatModel(), m.checkSpace()}
}

func (m *Models) checkEngine(ctx context.Context) core.Check {
	const name = "Engine"
	engine, err := m.places().Find()
	if core.HasCode(err, core.CodeNoEngine) && len(m.chatModels()) == 0 {
		return core.NotPassed(name, core.CheckWarning, err)
	}
	var devices []string
	if err == nil {
		devices, err = llamacpp.Try(ctx, engine.Path)
	}
	if err != nil {
		return core.NotPassed(name, core.CheckFailed, err)
	}
	if len(devices) == 0 {
		devices = []string{"the processor"}
	}
	return core.Passed(name, strings.TrimSpace(fmt.Sprintf("%s, running on %s (%s). %s", engine.Origin, strings.Join(devices, " and "), engine.Path, engine.Note)))
}

func (m *Models) checkChatModel() core.Check {
	const name = "Local chat model"
	var names []string
	for _, model := range m.chatModels() {
		names = append(names, model.Name)
	}
	if names == nil {
		return core.NotPassed(name, core.CheckWarning, core.Fail(core.CodeNoModel, "No chat model is installed on this computer.").
			Try("Install %s in Settings → Models, or run `hearth setup chat`.", m.recommended().Name))
	}
	return core.Passed(name, strings.Join(names, ", "))
}

func (m *Models) checkSpace() core.Check {
	const name = "Space for models"
	free, err := download.FreeSpace(m.base.dirs.Cache)
	detail := fmt.Sprintf("%s free in %s", humanize.Bytes(uint64(free)), m.base.dirs.Cache)
	if err == nil && free < lowSpace {
		err = core.Fail(core.CodeDiskFull, "There is only %s.", detail).Try("Free some space before you install a model, or remove one in Settings → Models.")
	}
	if err != nil {
		return core.NotPassed(name, core.CheckWarning, err)
	}
	return core.Passed(name, detail)
}
