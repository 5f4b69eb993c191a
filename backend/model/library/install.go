package library

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"

	"hearth/backend/core"
	"hearth/backend/model/catalogue"
	"hearth/backend/model/convert"
	"hearth/backend/model/hub"
	"hearth/backend/platform/atomicfile"
	"hearth/backend/platform/download"
)

// installation is one Install. Downloads go to files, and the finished model to made.
type installation struct {
	Plan
	staging, files, made string
	report               func(core.Progress)
	// downloading is set while a failure should keep what has arrived, whatever its cause.
	downloading bool
}

// Install carries out a plan, going on from what an earlier attempt downloaded.
func (l Library) Install(ctx context.Context, plan Plan, report func(core.Progress)) (Model, error) {
	unlock, err := l.lock(ctx, plan.ID, func() { report(core.Progress{Label: "Waiting for another Hearth to fetch " + plan.Name}) })
	if err != nil {
		return Model{}, err
	}
	defer unlock()
	if model, found := l.Find(plan.ID); found {
		if model.Source != plan.Source {
			return Model{}, core.Fail(core.CodeBusy, "Another model has just taken the name %s.", plan.ID).Try("Try again.")
		}
		return model, nil
	}
	staging := l.staging(plan.ID)
	job := &installation{Plan: plan, staging: staging, files: filepath.Join(staging, "files"), made: filepath.Join(staging, "made"), report: report}
	if err = job.run(ctx, l.home(plan.ID)); err != nil {
		hopeless := !job.downloading && slices.Contains([]core.Code{core.CodeUnsupported, core.CodeDamaged, core.CodeNotFound}, core.AsProblem(err).Code)
		if hopeless || l.Arrived(plan.ID) == 0 {
			_ = os.RemoveAll(staging)
		}
		_ = os.RemoveAll(job.made)
		return Model{}, naming(plan.Name, err)
	}
	model, _ := l.Find(plan.ID)
	return model, os.RemoveAll(staging)
}

func (i *installation) run(ctx context.Context, home string) error {
	if err := errors.Join(os.RemoveAll(i.made), os.MkdirAll(i.made, 0o700), os.MkdirAll(filepath.Dir(home), 0o700)); err != nil {
		return err
	}
	if err := i.assemble(ctx); err != nil {
		return err
	}
	model := Model{Name: i.Name, Job: i.Job, Source: i.Source}
	paths, err := model.measure(i.made)
	if err == nil && i.Job == catalogue.JobChat {
		err = model.describeChat(paths)
	}
	if err != nil {
		return err
	}
	manifest, err := json.MarshalIndent(model, "", "  ")
	if err != nil {
		return err
	}
	if err := errors.Join(atomicfile.Write(filepath.Join(i.made, manifestName), manifest, 0o600), os.RemoveAll(home)); err != nil {
		return err
	}
	return os.Rename(i.made, home)
}

func (i *installation) assemble(ctx context.Context) error {
	switch {
	case i.folder != "":
		return i.convert(ctx, i.folder)
	case i.copies != nil:
		return i.copy(ctx)
	case i.converts():
		return i.fetchAndConvert(ctx)
	}
	if err := i.fetch(ctx, "Downloading "+i.Name, i.remote, 0); err != nil {
		return err
	}
	for _, file := range i.remote {
		name := path.Base(file.Path)
		if err := os.Rename(filepath.Join(i.files, name), filepath.Join(i.made, name)); err != nil {
			return err
		}
	}
	return nil
}

// fetchAndConvert reads the small files first, so that a model which cannot be converted costs no large download.
func (i *installation) fetchAndConvert(ctx context.Context) error {
	if err := i.fetch(ctx, "Checking "+i.Name, named(i.remote, convert.SettingsFiles()), 0); err != nil {
		return err
	}
	if _, err := convert.Open(i.files); err != nil {
		return err
	}
	var names []string
	for _, file := range i.remote {
		names = append(names, path.Base(file.Path))
	}
	shards, err := convert.WeightFiles(i.files, names)
	if err != nil {
		return err
	}
	weights := named(i.remote, shards)
	if err := i.fetch(ctx, "Downloading "+i.Name, weights, convert.EstimateSize(sizeOf(weights))); err != nil {
		return err
	}
	return i.convert(ctx, i.files)
}

// fetch downloads files, if there is room for them and for spare bytes more.
func (i *installation) fetch(ctx context.Context, label string, files []hub.File, spare int64) error {
	i.downloading = true
	if err := download.NeedSpace(i.files, sizeOf(files)+spare-download.SizeOf(i.files)); err != nil {
		return err
	}
	if err := atomicfile.Write(filepath.Join(i.staging, sourceName), []byte(i.Source), 0o600); err != nil {
		return err
	}
	i.report(core.Progress{Label: label})
	meter := download.Meter(label, sizeOf(files), i.report)
	var earlier int64
	for _, file := range files {
		name := path.Base(file.Path)
		if !filepath.IsLocal(name) || filepath.Base(name) != name {
			return core.Fail(core.CodeUnsupported, "%s has a file whose name cannot be used here: %q.", i.Name, name).Try("Choose another model.")
		}
		if err := i.client.Fetch(ctx, file.File, filepath.Join(i.files, name), func(done int64) { meter(earlier + done) }); err != nil {
			return err
		}
		earlier += file.Size
	}
	i.downloading = false
	return nil
}

func (i *installation) convert(ctx context.Context, dir string) error {
	model, err := convert.Open(dir)
	if err != nil {
		return err
	}
	size, err := model.Size()
	if err == nil {
		err = download.NeedSpace(i.made, size)
	}
	if err != nil {
		return err
	}
	return i.create("model.gguf", func(out io.Writer) error {
		meter := download.Meter("Preparing "+i.Name, size, i.report)
		return model.Write(ctx, out, func(written int64) { meter(min(written, size)) })
	})
}

// copy keeps the model usable when the user moves or overwrites the original.
func (i *installation) copy(ctx context.Context) error {
	if err := (&Model{Name: i.Name}).describeChat(i.copies); err != nil {
		return err
	}
	var total, earlier int64
	for _, source := range i.copies {
		info, err := os.Stat(source)
		if err != nil {
			return err
		}
		total += info.Size()
	}
	if err := download.NeedSpace(i.made, total); err != nil {
		return err
	}
	meter := download.Meter("Copying "+i.Name, total, i.report)
	for _, source := range i.copies {
		err := i.create("model"+cmp.Or(splitSuffix.FindString(source), ".gguf"), func(out io.Writer) error {
			in, err := os.Open(source)
			if err != nil {
				return err
			}
			defer in.Close()
			copied, err := download.Copy(ctx, out, in, func(done int64) { meter(earlier + done) })
			earlier += copied
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (i *installation) create(name string, write func(io.Writer) error) error {
	out, err := os.OpenFile(filepath.Join(i.made, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	if err = write(out); err == nil {
		err = out.Sync()
	}
	return errors.Join(err, out.Close())
}
