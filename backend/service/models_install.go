package service

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"

	"hearth/backend/core"
	"hearth/backend/model/catalogue"
	"hearth/backend/model/library"
	"hearth/backend/model/llamacpp"
	"hearth/backend/platform/download"
)

// InstallRequest names the jobs that Hearth should become able to do.
type InstallRequest struct {
	Chat   bool `json:"chat"`
	Search bool `json:"search"`
	// Model is the chat model's id. Empty means any that is installed, or else the recommended one.
	Model string `json:"model"`
}

// InstallNeeds is what a request would fetch.
type InstallNeeds struct {
	Engine bool         `json:"engine"`
	Models []ModelOffer `json:"models"`
}

// Needs says what Install would fetch. It connects to nothing.
func (m *Models) Needs(request InstallRequest) (InstallNeeds, error) {
	needs := InstallNeeds{Models: []ModelOffer{}}
	if request.Search && m.embeddingModel() == "" {
		needs.Models = append(needs.Models, m.offer(m.catalogue.Search()))
	}
	if !request.Chat {
		return needs, nil
	}
	_, err := m.places().Find()
	if needs.Engine = core.HasCode(err, core.CodeNoEngine); err != nil && !needs.Engine {
		return needs, err
	}
	for _, model := range m.chatModels() {
		if request.Model == "" || request.Model == model.ID {
			return needs, nil
		}
	}
	row, found := m.catalogue.For(catalogue.JobChat).Find(cmp.Or(request.Model, m.recommended().ID))
	if !found {
		return needs, core.Fail(core.CodeNotFound, "There is no chat model called %q.", request.Model).Try("Settings → Models, or `hearth model list`, shows the ones there are.")
	}
	needs.Models = append(needs.Models, m.offer(row))
	return needs, nil
}

// recommended is the chat model for this machine, unless the user has already begun to download another.
func (m *Models) recommended() catalogue.Model {
	for _, row := range m.catalogue.For(catalogue.JobChat) {
		if m.library.Arrived(row.ID) > 0 {
			return row
		}
	}
	return m.catalogue.Recommend(m.machine())
}

// Install starts to fetch whatever the request needs. Follow it with Job.
func (m *Models) Install(request InstallRequest) (ModelJob, error) {
	needs, err := m.Needs(request)
	if err != nil {
		return ModelJob{}, err
	}
	job := ModelJob{Chat: request.Chat, Model: request.Model}
	for _, model := range needs.Models {
		if model.Job == catalogue.JobChat {
			job.Model = model.ID
		} else {
			job.Search = true
		}
	}
	again := func() (ModelJob, error) {
		next := InstallRequest{Chat: request.Chat, Search: request.Search, Model: job.Model}
		if offer := m.Job().Offer; offer != nil {
			next.Model = offer.ID
		}
		return m.Install(next)
	}
	return m.begin(job, again, func(ctx context.Context) error { return m.install(ctx, needs) })
}

// install asks about every model, and about space, before it downloads anything.
func (m *Models) install(ctx context.Context, needs InstallNeeds) error {
	var plans []library.Plan
	var space int64
	// A refused search model is reported at the end, so that it does not keep the user from chatting.
	var searchErr error
	for _, model := range needs.Models {
		row, _ := m.catalogue.Find(model.ID)
		plan, err := m.library.Plan(ctx, row)
		switch {
		case err == nil:
			plans, space = append(plans, plan), space+m.library.Space(plan)
		case !core.HasCode(err, core.CodeRefused):
			return err
		case row.Job == catalogue.JobSearch:
			searchErr = err
		default:
			return m.offerSmaller(ctx, row, err)
		}
	}
	if err := download.NeedSpace(m.base.dirs.Cache, space); err != nil {
		return err
	}
	steps := len(plans)
	next := func() { m.updateJob(func(job *ModelJob) { job.Step, job.Steps = job.Step+1, steps }) }
	if needs.Engine {
		steps++
		next()
		if err := m.installEngine(ctx); err != nil {
			return err
		}
	}
	for _, plan := range plans {
		next()
		_, err := m.library.Install(ctx, plan, m.report)
		if row, _ := m.catalogue.Find(plan.ID); row.Job == catalogue.JobChat && core.HasCode(err, core.CodeRefused) {
			return m.offerSmaller(ctx, row, err)
		}
		if err != nil {
			return err
		}
		if plan.Job == catalogue.JobSearch {
			m.searchInstalled()
		}
	}
	return searchErr
}

// offerSmaller sets the job's offer to the next model that the hub does give, and returns why the job ends.
func (m *Models) offerSmaller(ctx context.Context, refused catalogue.Model, refusal error) error {
	for _, row := range m.catalogue.Below(refused.ID, m.machine()) {
		var err error
		if _, installed := m.library.Find(row.ID); !installed {
			_, err = m.library.Plan(ctx, row)
		}
		if err == nil {
			offer := m.offer(row)
			m.updateJob(func(job *ModelJob) { job.Offer = &offer })
			return refusal
		}
		if !core.HasCode(err, core.CodeRefused) {
			return err
		}
	}
	return core.Fail(core.CodeRefused, "%s No smaller model is available either.", core.AsProblem(refusal).Message).
		Try("Try another network, import a model from a file in Settings → Models, or use a server.")
}

func (m *Models) installEngine(ctx context.Context) error {
	release := llamacpp.Builtin()
	release.Releases = cmp.Or(m.base.config.Get().Engine.ReleasesURL, release.Releases)
	installer := llamacpp.Installer{Places: m.places(), Release: release, Client: m.client, GPU: m.machine().GPU != "", Report: m.report}
	_, err := installer.Install(ctx)
	return err
}

// Import starts to add a model of the user's own: a GGUF file or a folder of safetensors by its full path, or a
// repository of the hub. name may be empty. Follow it with Job.
func (m *Models) Import(source, name string) (ModelJob, error) {
	// A file manager's "Copy as path" adds quotes.
	source = strings.Trim(strings.TrimSpace(source), `"'`)
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(source, "~/") {
		source = filepath.Join(home, source[2:])
	}
	request := library.Import{Source: source, Name: name, Token: os.Getenv("HF_TOKEN"), Reserved: m.catalogue}
	again := func() (ModelJob, error) { return m.Import(source, name) }
	return m.begin(ModelJob{Chat: true}, again, func(ctx context.Context) error {
		plan, err := m.library.PlanImport(ctx, request)
		if err != nil {
			return err
		}
		m.updateJob(func(job *ModelJob) { job.Model, job.Step, job.Steps = plan.ID, 1, 1 })
		_, err = m.library.Install(ctx, plan, m.report)
		return err
	})
}
