// Package llamacpp finds llama.cpp's llama-server on this machine, and installs it where there is none.
package llamacpp

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"hearth/backend/core"
	"hearth/backend/platform/process"
)

const (
	program    = "llama-server"
	recordName = "engine.json"
	// trialTime allows for a virus scanner's first look at a new program, and for compiling shaders.
	trialTime = 2 * time.Minute
)

// Engine is a llama-server.
type Engine struct {
	Path string `json:"path"`
	// Origin says where it came from, and Note why that is less than the best.
	Origin string `json:"origin"`
	Note   string `json:"note"`
}

// Places is where to look for an engine.
type Places struct {
	// Configured is the setting engine.path.
	Configured string
	// Folders hold the programs that are installed.
	Folders []string
	Cache   string
}

// SystemFolders is PATH, and the package managers' folders that a program started from the desktop often lacks there.
func SystemFolders() []string {
	return slices.Concat(filepath.SplitList(os.Getenv("PATH")), usualFolders())
}

// Find gives the configured engine, else an installed one, else the one in the cache. It starts nothing.
func (p Places) Find() (Engine, error) {
	if p.Configured != "" {
		for _, candidate := range []string{p.Configured, filepath.Join(p.Configured, program)} {
			if path, err := exec.LookPath(candidate); err == nil {
				path, err = filepath.Abs(path)
				return Engine{Path: path, Origin: "Chosen in the settings"}, err
			}
		}
		return Engine{}, core.Fail(core.CodeInvalid, "The setting engine.path names %s, which is not a program that Hearth can run.", p.Configured).
			Try("Correct it in Settings → Models, or clear it and let Hearth fetch an engine.")
	}
	if path := p.lookUp(program); path != "" {
		return Engine{Path: path, Origin: "Installed on this computer"}, nil
	}
	var engine Engine
	if text, err := os.ReadFile(filepath.Join(p.engines(), recordName)); err == nil && json.Unmarshal(text, &engine) == nil {
		if engine.Path, err = exec.LookPath(filepath.Join(p.engines(), engine.Path)); err == nil {
			return engine, nil
		}
	}
	return Engine{}, core.Fail(core.CodeNoEngine, "The engine that runs models on this computer is not installed.").
		Try("Install it in Settings → Models, or run `hearth setup chat`.")
}

func (p Places) engines() string { return filepath.Join(p.Cache, "engines") }

func (p Places) lookUp(name string) string {
	for _, folder := range p.Folders {
		if path, err := exec.LookPath(filepath.Join(folder, name)); err == nil && filepath.IsAbs(path) {
			return path
		}
	}
	return ""
}

// Command runs the engine without the LLAMA_* variables, which could open it to the network or give it tools.
func Command(path string, args ...string) *exec.Cmd {
	cmd := exec.Command(path, args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(strings.ToUpper(variable), "LLAMA_") })
	return cmd
}

// Try runs the engine once, and gives the names of the graphics processors that it can use.
func Try(ctx context.Context, path string) ([]string, error) {
	trial, cancel := context.WithTimeout(ctx, trialTime)
	defer cancel()
	cmd := Command(path, "--list-devices")
	var listing strings.Builder
	cmd.Stdout = &listing
	if words, err := run(trial, cmd); err != nil {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, core.Fail(core.CodeEngine, "The engine does not run on this computer (%v). %s", err, words).
			Try("Install a current llama.cpp for this system, and name its llama-server in Settings → Models.")
	}
	var devices []string
	for line := range strings.Lines(listing.String()) {
		kind, rest, _ := strings.Cut(strings.TrimSpace(line), ": ")
		if end := strings.LastIndex(rest, " ("); end > 0 && kind != "BLAS" && kind != "CPU" {
			devices = append(devices, rest[:end])
		}
	}
	return devices, nil
}

// run waits for cmd, and gives its last line of errors.
func run(ctx context.Context, cmd *exec.Cmd) (string, error) {
	child, err := process.Start(cmd)
	if err != nil {
		return "", err
	}
	select {
	case <-ctx.Done():
		child.Kill()
		return "", ctx.Err()
	case <-child.Done():
		words := child.LastWords()
		return words[strings.LastIndexByte(words, '\n')+1:], child.Wait()
	}
}
