package library

import (
	"context"
	"fmt"
	"path"
	"slices"

	"hearth/backend/core"
	"hearth/backend/model/catalogue"
	"hearth/backend/model/convert"
	"hearth/backend/model/hub"
	"hearth/backend/platform/download"
)

// Plan is a model that has been found, and can be installed.
type Plan struct {
	ID, Name, Job, Source string

	client download.Client
	// One of these three is set: files on the hub, the files of a GGUF model here, or a folder of safetensors here.
	remote []hub.File
	copies []string
	folder string
}

// Plan makes sure that the hub will give a model of the catalogue. A refusal has core.CodeRefused.
func (l Library) Plan(ctx context.Context, model catalogue.Model) (Plan, error) {
	plan := Plan{ID: model.ID, Name: model.Name, Job: model.Job, Source: model.Repo, client: l.hub.Client}
	repo := hub.Repo{Name: model.Repo, Revision: model.Revision}
	err := plan.client.Probe(ctx, l.hub.URL(repo, model.Files[0].Path))
	var listed []hub.File
	if err == nil && slices.ContainsFunc(model.Files, func(file catalogue.File) bool { return file.SHA256 == "" }) {
		listed, err = l.hub.List(ctx, repo)
	}
	if err != nil {
		return Plan{}, naming(model.Name, err)
	}
	for _, file := range model.Files {
		remote := hub.File{Path: file.Path, File: download.File{URL: l.hub.URL(repo, file.Path), Size: file.Size, Digest: "sha256:" + file.SHA256}}
		if file.SHA256 == "" {
			at := slices.IndexFunc(listed, func(entry hub.File) bool { return entry.Path == file.Path })
			if at < 0 {
				return Plan{}, core.Fail(core.CodeRefused, "%s is no longer on the model hub.", model.Name).Try("Choose another model.")
			}
			remote = listed[at]
		}
		plan.remote = append(plan.remote, remote)
	}
	return plan, nil
}

// naming says which model a refusal is about.
func naming(name string, err error) error {
	if !core.HasCode(err, core.CodeRefused) {
		return err
	}
	refusal := *core.AsProblem(err)
	refusal.Message = fmt.Sprintf("%s is not available here: %s", name, refusal.Message)
	return &refusal
}

// Space is the most disk space that a plan's download and conversion will take, beyond what has arrived.
func (l Library) Space(plan Plan) int64 {
	total := sizeOf(plan.remote)
	if plan.converts() {
		total += convert.EstimateSize(total)
	}
	return total - l.Arrived(plan.ID)
}

func (p Plan) converts() bool {
	return p.Job == catalogue.JobChat && len(p.remote) > 0 && !isGGUF(p.remote[0].Path)
}

func sizeOf(files []hub.File) (total int64) {
	for _, file := range files {
		total += file.Size
	}
	return total
}

// named keeps the files whose own names are in names.
func named(files []hub.File, names []string) []hub.File {
	return slices.DeleteFunc(slices.Clone(files), func(file hub.File) bool { return !slices.Contains(names, path.Base(file.Path)) })
}
