package kit

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/backend/core"
)

// Product runs the built binary as a user would, with no display and with folders of its own.
type Product struct {
	t                      testing.TB
	Home, Cache, Workspace string
	// Env is added to the test's own environment.
	Env []string
}

// NewProduct gives a new user.
func NewProduct(t testing.TB) *Product {
	return &Product{t: t, Home: t.TempDir(), Cache: t.TempDir(), Workspace: t.TempDir()}
}

// Command is the binary with these arguments, not yet started.
func (p *Product) Command(args ...string) *exec.Cmd {
	command := exec.Command(Binary(p.t), args...)
	inherited := slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "HEARTH_") })
	own := []string{"HEARTH_HOME=" + p.Home, "HEARTH_CACHE=" + p.Cache, "DISPLAY=", "WAYLAND_DISPLAY=", "DBUS_SESSION_BUS_ADDRESS=unix:path=" + p.Home + "/no-bus"}
	command.Dir, command.Env = p.Workspace, slices.Concat(inherited, own, p.Env)
	return command
}

// Output is what a command gave.
type Output struct {
	Stdout, Stderr string
	Code           int
}

// Run runs a command to its end, with the given standard input.
func (p *Product) Run(stdin string, args ...string) Output {
	var stdout, stderr strings.Builder
	command := p.Command(args...)
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(stdin), &stdout, &stderr
	if err := command.Run(); command.ProcessState == nil {
		p.t.Fatal(err)
	}
	return Output{stdout.String(), stderr.String(), command.ProcessState.ExitCode()}
}

// OK runs a command that must succeed, and gives its standard output.
func (p *Product) OK(args ...string) string {
	p.t.Helper()
	output := p.Run("", args...)
	require.Zero(p.t, output.Code, "hearth %v: %s", args, output.Stderr)
	return output.Stdout
}

// Ask runs `ask --json`, and gives its events. The last is done, and agrees with the exit code.
func (p *Product) Ask(args ...string) (done core.Event, events []core.Event) {
	p.t.Helper()
	output := p.Run("", append([]string{"ask", "--json"}, args...)...)
	for line := range strings.Lines(output.Stdout) {
		done = core.Event{}
		require.NoError(p.t, json.Unmarshal([]byte(line), &done))
		events = append(events, done)
	}
	require.Equal(p.t, core.EventDone, done.Type, output.Stderr)
	require.Equal(p.t, done.Status == core.StatusOK, output.Code == 0)
	return done, events
}

// StartAsking starts `ask --json`, and gives a function that waits for its next event of a kind.
func (p *Product) StartAsking(args ...string) (*exec.Cmd, func(core.EventType) core.Event) {
	command := p.Command(append([]string{"ask", "--json"}, args...)...)
	stdout, err := command.StdoutPipe()
	require.NoError(p.t, err)
	require.NoError(p.t, command.Start())
	p.t.Cleanup(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
	})
	decoder := json.NewDecoder(bufio.NewReader(stdout))
	return command, func(kind core.EventType) core.Event {
		for {
			var event core.Event
			require.NoError(p.t, decoder.Decode(&event), "no %s event came", kind)
			if event.Type == kind {
				return event
			}
		}
	}
}
