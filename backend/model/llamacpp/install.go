package llamacpp

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"hearth/backend/core"
	"hearth/backend/platform/atomicfile"
	"hearth/backend/platform/download"
)

// unpackedRatio is a generous guess at how much larger a build is than its archive.
const unpackedRatio = 5

// Installer gets an engine into the cache.
type Installer struct {
	Places
	Release Release
	Client  download.Client
	// GPU says that the machine has a graphics processor.
	GPU    bool
	Report func(core.Progress)
}

// Install gives an engine that runs: from llama.cpp's release, or failing that from a package manager that is present.
func (i Installer) Install(ctx context.Context) (Engine, error) {
	unlock, err := download.Lock(ctx, filepath.Join(i.Cache, "locks", "engine"), func() {
		i.Report(core.Progress{Label: "Waiting for another Hearth to fetch the engine"})
	})
	if err != nil {
		return Engine{}, err
	}
	defer unlock()
	if engine, err := i.Find(); !core.HasCode(err, core.CodeNoEngine) {
		return engine, err
	}
	engine, err := i.fromRelease(ctx)
	if err != nil && slices.Contains([]core.Code{core.CodeUnreachable, core.CodeRefused, core.CodeServer, core.CodeNotFound, core.CodeEngine}, core.AsProblem(err).Code) {
		engine, err = i.fromManager(ctx, core.AsProblem(err))
	}
	if err != nil {
		return Engine{}, err
	}
	// The record is written last: until then, nothing in the cache counts as an engine.
	record := engine
	if record.Path, err = filepath.Rel(i.engines(), engine.Path); err != nil || !filepath.IsLocal(record.Path) {
		return engine, nil //nolint:nilerr // It was installed for the whole system, where Find looks first.
	}
	text, err := json.MarshalIndent(record, "", "  ")
	if err != nil {
		return Engine{}, err
	}
	return engine, atomicfile.Write(filepath.Join(i.engines(), recordName), text, 0o600)
}

const onProcessor = "Models run on the processor, which is slower: "

func (i Installer) fromRelease(ctx context.Context) (Engine, error) {
	var err error = core.Fail(core.CodeNotFound, "llama.cpp publishes no build for %s on %s.", runtime.GOOS, runtime.GOARCH)
	note := ""
	for _, build := range i.Release.Builds {
		if build.OS != runtime.GOOS || build.Arch != runtime.GOARCH || (build.Vulkan && !i.GPU) {
			continue
		}
		var engine Engine
		engine, err = i.fromArchive(ctx, build)
		if err == nil && note != "" {
			engine.Note = note
		}
		if !core.HasCode(err, core.CodeEngine) && !core.HasCode(err, core.CodeNotFound) {
			return engine, err
		}
		note = onProcessor + "the build for graphics cards failed. " + core.AsProblem(err).Message
	}
	return Engine{}, err
}

func (i Installer) fromArchive(ctx context.Context, build Build) (Engine, error) {
	const label = "Downloading the engine"
	i.Report(core.Progress{Label: label})
	// Where the release is blocked, a package manager should get its turn soon.
	impatient := i.Client
	impatient.Retries, impatient.Stall = 1, i.Client.Stall/3
	file, err := i.Release.Archive(ctx, impatient, build)
	if err == nil {
		err = download.NeedSpace(i.engines(), file.Size*(1+unpackedRatio))
	}
	archive := filepath.Join(i.engines(), i.Release.Name(build))
	if err == nil {
		err = i.Client.Fetch(ctx, file, archive, download.Meter(label, file.Size, i.Report))
	}
	if err != nil {
		return Engine{}, err
	}
	defer os.Remove(archive)
	dir := strings.TrimSuffix(strings.TrimSuffix(archive, ".zip"), ".tar.gz")
	return i.fill(ctx, dir, "llama.cpp "+i.Release.Tag, func() error { return download.Unpack(archive, dir) })
}

// fill has put make a new folder with an engine in it, and keeps that only if the engine runs.
func (i Installer) fill(ctx context.Context, dir, origin string, put func() error) (engine Engine, err error) {
	defer func() {
		if err != nil {
			_ = os.RemoveAll(dir)
		}
	}()
	if err := errors.Join(os.RemoveAll(dir), os.MkdirAll(filepath.Dir(dir), 0o700)); err != nil {
		return Engine{}, err
	}
	if err := put(); err != nil {
		return Engine{}, err
	}
	path := ""
	_ = filepath.WalkDir(dir, func(candidate string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.TrimSuffix(entry.Name(), ".exe") == program {
			path = candidate
			return fs.SkipAll
		}
		return nil
	})
	return i.accept(ctx, path, origin)
}

func (i Installer) accept(ctx context.Context, path, origin string) (Engine, error) {
	if path == "" {
		return Engine{}, core.Fail(core.CodeEngine, "%s came without %s.", origin, program)
	}
	i.Report(core.Progress{Label: "Trying the engine"})
	devices, err := Try(ctx, path)
	engine := Engine{Path: path, Origin: origin}
	if i.GPU && len(devices) == 0 {
		engine.Note = onProcessor + "the engine cannot use this computer's graphics. A newer graphics driver may help."
	}
	return engine, err
}
