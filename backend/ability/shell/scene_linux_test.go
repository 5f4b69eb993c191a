package shell

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"hearth/backend/core"
	"hearth/backend/platform/paths"
	"hearth/backend/platform/process"
	"hearth/backend/platform/sandbox"
	"hearth/backend/tool"
)

func TestMain(m *testing.M) {
	process.AsWorker(sandbox.Workers())
	goleak.VerifyTestMain(m)
}

type args = map[string]any

// scene is a shell, and a home that holds its workspace.
type scene struct {
	*Shell
	t       *testing.T
	home    string
	env     tool.Env
	changes atomic.Int32
}

func newScene(t *testing.T) *scene {
	s := &scene{t: t, home: paths.Real(t.TempDir())}
	for _, name := range []string{"XDG_CONFIG_HOME", "GOPATH", "GOMODCACHE", "CARGO_HOME"} {
		t.Setenv(name, "")
	}
	t.Setenv("HOME", s.home)
	s.Shell = New(func() { s.changes.Add(1) })
	t.Cleanup(s.Close)
	if gaps := s.sandbox().Gaps(); len(gaps) > 0 {
		t.Skip("this kernel lacks part of the sandbox: ", gaps)
	}
	s.env = tool.Env{Conversation: "c1", Workspace: s.home + "/work", Denied: []string{s.home + "/.ssh", "/proc"}}
	s.put("notes.txt", "one\ntwo\n")
	s.put("../.ssh/key", "kestrel\n")
	return s
}

func (s *scene) path(name string) string { return filepath.Join(s.env.Workspace, name) }

func (s *scene) put(name, content string) {
	require.NoError(s.t, os.MkdirAll(filepath.Dir(s.path(name)), 0o755))
	require.NoError(s.t, os.WriteFile(s.path(name), []byte(content), 0o755))
}

// outside runs a script as the user would, with no sandbox.
func (s *scene) outside(script string) string {
	s.t.Helper()
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir, cmd.Env = s.env.Workspace, environment(false)
	output, err := cmd.CombinedOutput()
	require.NoError(s.t, err, "%s", output)
	return string(output)
}

func (s *scene) try(name string, arguments args) (tool.Action, error) {
	registry := &tool.Registry{}
	registry.Add(s.Tools()...)
	found, err := registry.Get(name, nil)
	if err != nil {
		return tool.Action{}, err
	}
	text, err := json.Marshal(arguments)
	require.NoError(s.t, err)
	return found.Prepare(s.t.Context(), s.env, string(text))
}

func (s *scene) action(name string, arguments args) tool.Action {
	s.t.Helper()
	action, err := s.try(name, arguments)
	require.NoError(s.t, err)
	return action
}

func (s *scene) command(command string) tool.Action {
	s.t.Helper()
	return s.action("run_command", args{"command": command})
}

func (s *scene) result(action tool.Action) core.Result {
	s.t.Helper()
	result, err := action.Run(s.t.Context())
	require.NoError(s.t, err)
	return result
}

func (s *scene) run(command string) string {
	s.t.Helper()
	return s.result(s.command(command)).Text
}
