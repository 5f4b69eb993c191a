package llamacpp

import (
	"context"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"hearth/backend/core"
	"hearth/backend/platform/download"
)

const (
	// condaBytes covers llama.cpp with its maths libraries, and the manager's own copy of them.
	condaBytes  = 2 << 30
	managerTime = 30 * time.Minute
)

// fromManager tries each package manager that is present. why is what kept the release from being used.
func (i Installer) fromManager(ctx context.Context, why *core.Problem) (Engine, error) {
	failures := []string{"Hearth could not get the engine.", why.Message}
	for _, name := range []string{"micromamba", "mamba", "conda", "brew", "winget"} {
		manager := i.lookUp(name)
		if manager == "" {
			continue
		}
		engine, err := i.with(ctx, name, manager)
		if !core.HasCode(err, core.CodeEngine) {
			engine.Note = strings.TrimSpace("llama.cpp's own release could not be used, so the engine came through " + name + ", and may be slower. " + engine.Note)
			return engine, err
		}
		failures = append(failures, core.AsProblem(err).Message)
	}
	return Engine{}, core.Fail(core.CodeNoEngine, "%s", strings.Join(failures, " ")).
		Try("Check your internet connection and try again, or install llama.cpp yourself and name its llama-server in Settings → Models.").Because(why)
}

func (i Installer) with(ctx context.Context, name, manager string) (Engine, error) {
	install := func(args ...string) error {
		i.Report(core.Progress{Label: "Installing the engine with " + name})
		limited, cancel := context.WithTimeout(ctx, managerTime)
		defer cancel()
		words, err := run(limited, exec.Command(manager, args...))
		if err != nil && ctx.Err() == nil {
			return core.Fail(core.CodeEngine, "%s could not install it (%v). %s", name, err, words)
		}
		return ctx.Err()
	}
	origin := "llama.cpp, through " + name
	if args, systemWide := map[string][]string{
		"brew":   {"install", "llama.cpp"},
		"winget": {"install", "--id", "ggml.llamacpp", "--exact", "--source", "winget", "--disable-interactivity", "--accept-source-agreements"},
	}[name]; systemWide {
		if err := install(args...); err != nil {
			return Engine{}, err
		}
		return i.accept(ctx, i.lookUp(program), origin)
	}
	if err := download.NeedSpace(i.engines(), condaBytes); err != nil {
		return Engine{}, err
	}
	prefix := filepath.Join(i.engines(), "conda")
	var engine Engine
	var err error
	for _, spec := range i.condaPackages() {
		engine, err = i.fill(ctx, prefix, origin, func() error {
			return install("create", "--yes", "--prefix", prefix, "--override-channels", "--channel", "conda-forge", spec)
		})
		if !core.HasCode(err, core.CodeEngine) {
			break
		}
	}
	return engine, err
}

// condaPackages names the builds to try. Left to itself, the solver may pick CUDA's, which is several gigabytes.
func (i Installer) condaPackages() []string {
	switch {
	case runtime.GOOS == "darwin":
		return []string{"llama.cpp"}
	case i.GPU:
		return []string{"llama.cpp=*=vulkan*", "llama.cpp=*=cpu*"}
	}
	return []string{"llama.cpp=*=cpu*"}
}
