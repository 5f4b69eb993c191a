package cli

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/backend/model/catalogue"
	"hearth/backend/platform/hardware"
	"hearth/backend/platform/paths"
	"hearth/backend/service"
	"hearth/tests/kit/modelkit"
)

// setupRig runs commands in a home whose hub serves one model, qwen3.5-2b. Typed text makes the input a terminal.
func setupRig(t *testing.T) (hub *modelkit.Hub, run func(typed, line string) (code int, out string)) {
	hub = modelkit.NewHub(t)
	served, _ := catalogue.Builtin().Find("qwen3.5-2b")
	hub.Add(served.Repo, map[string][]byte{served.Files[0].Path: modelkit.GGUF(nil)})
	t.Setenv("HF_ENDPOINT", hub.URL)
	h, err := service.Open(paths.Dirs{Home: t.TempDir(), Cache: t.TempDir()})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, h.Close()) })
	self, _ := os.Executable()
	quoted, _ := json.Marshal(self)
	require.NoError(t, h.Settings.Set("engine.path", string(quoted)))
	dir := modelkit.Save(t, modelkit.NewTiny("Qwen3").Files())
	return hub, func(typed, line string) (int, string) {
		var out strings.Builder
		invocation := Invocation{Args: strings.Fields(line), Dir: dir, Stdin: strings.NewReader(typed), Stdout: &out, Stderr: &out, CanAsk: typed != ""}
		return Run(t.Context(), invocation, func() (*service.Hearth, error) { return h, nil }), out.String()
	}
}

func TestSetupAndModelCommands(t *testing.T) {
	hub, run := setupRig(t)
	for _, step := range []struct {
		typed, line string
		code        int
		says        string
		offline     bool
	}{
		{"", "setup", exitRefused, "MiniLM L6 (91 MB)", true},
		{"n\n", "setup chat", exitRefused, "Fetch now?", true},
		{"", "setup --yes voice", exitUsage, "no voice", true},
		{"", "setup --yes --model nothing", exitFailed, "model list", true},
		{"", "model list --json", exitDone, `"installed":[]`, true},
		{"", "setup --yes --model qwen3.5-4b chat", exitFailed, "Qwen3.5 4B is not available", false},
		{"y\n", "setup --model qwen3.5-2b chat", exitDone, "Ready for chat: Qwen3.5 2B", false},
		{"", "setup chat", exitDone, "Ready for chat", true},
		{"", "model import . --name Mine --json", exitDone, `"id":"mine"`, true},
		{"", "model import missing.gguf", exitFailed, "Could not find", true},
		{"", "model list", exitDone, "cannot use tools", true},
		{"", "model remove mine", exitDone, "Removed mine", true},
		{"", "model remove mine", exitFailed, "no model called", true},
	} {
		before := len(hub.Requests())
		code, out := run(step.typed, step.line)
		require.Equal(t, step.code, code, "%s: %s", step.line, out)
		require.Contains(t, out, step.says, step.line)
		require.Equal(t, step.offline, len(hub.Requests()) == before, step.line)
	}
}

func TestSetupWithYesStepsDownByItself(t *testing.T) {
	_, run := setupRig(t)
	code, out := run("", "setup --yes chat")
	// The real machine chooses where the way down starts.
	switch recommended := catalogue.Builtin().Recommend(hardware.Detect()); {
	case recommended.MemoryGB > 8:
		require.Contains(t, out, "Fetching Qwen3.5 2B instead")
		fallthrough
	case recommended.MemoryGB == 8:
		require.Equal(t, exitDone, code, out)
	default:
		require.Contains(t, out, "No smaller model")
	}
}
