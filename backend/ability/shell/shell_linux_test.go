package shell

import (
	"context"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"hearth/backend/core"
	"hearth/backend/platform/sandbox"
	"hearth/backend/tool"
)

// lasting holds a lock, in a session of its own, until it is killed.
const lasting = `setsid flock lock sh -c 'echo up; exec sleep 600' & wait`

func (s *scene) requireNothingRuns() { s.outside("flock -n lock true") }

func TestOutputStreamsAndEachKindOfStopEndsTheTree(t *testing.T) {
	for name, stop := range map[string]func(*scene, context.CancelFunc){
		"cancel":       func(_ *scene, cancel context.CancelFunc) { cancel() },
		"kill switch":  func(s *scene, _ context.CancelFunc) { s.StopAll() },
		"conversation": func(s *scene, _ context.CancelFunc) { s.StopConversation("c1") },
		"close":        func(s *scene, _ context.CancelFunc) { s.Close() },
	} {
		s := newScene(t)
		ctx, cancel := context.WithCancel(t.Context())
		var shown []core.View
		_, err := s.command(lasting).Run(tool.WithShow(ctx, func(view core.View) {
			shown = append(shown, view)
			stop(s, cancel)
		}))
		cancel()
		require.True(t, core.HasCode(err, core.CodeCancelled), name)
		require.Equal(t, []core.View{{Kind: "terminal", Text: "up\n"}}, shown)
		s.requireNothingRuns()
		require.Empty(t, s.jobs)
	}
}

func TestAStopDuringTheStartIsNotMissed(t *testing.T) {
	s := newScene(t)
	action, box := s.command(lasting), s.sandbox()
	s.sandbox = func() sandbox.Sandbox {
		s.StopAll()
		return box
	}
	_, err := action.Run(t.Context())
	require.True(t, core.HasCode(err, core.CodeCancelled))
	s.requireNothingRuns()
}

func TestTheTimeLimitEndsACommand(t *testing.T) {
	s := newScene(t)
	result := s.result(s.action("run_command", args{"command": lasting, "timeout_seconds": 1}))
	require.Contains(t, result.Text, "time limit of 1s")
	s.requireNothingRuns()
}

func TestAFailureIsAResultAndLongOutputKeepsItsEnds(t *testing.T) {
	s := newScene(t)
	require.Equal(t, "Exit code 3.\nout\nerr", s.run("echo out; cat; echo err >&2; exit 3"))
	text := s.run("seq 1000000")
	require.Less(t, len(text), headBytes+tailBytes+100)
	require.True(t, strings.HasPrefix(text, "Exit code 0.\n1\n2\n") && strings.HasSuffix(text, "\n999999\n1000000"))
	require.Contains(t, text, "[6.8 MB left out]")
	require.Equal(t, "Exit code 0.\nred\n100%\n\uFFFDa\uFFFD", s.run(`printf '\033[31mred\033[0m\r\n1%%\r100%%\n\033]0;title\a\377a\b'`))
}

func TestBackgroundProcesses(t *testing.T) {
	s := newScene(t)
	require.NotNil(t, s.Processes())
	require.Contains(t, s.result(s.action("start_process", args{"command": lasting})).Text, "Started as process p1.")
	require.Eventually(t, func() bool { log, _ := s.Log("p1"); return log == "up\n" }, time.Minute, 10*time.Millisecond)
	require.Equal(t, "Process p1: running.\nup", s.result(s.action("read_process_log", args{"id": "p1"})).Text)
	require.Equal(t, "p1, running: "+lasting, s.result(s.action("list_processes", args{})).Text)

	s.env.Conversation = "c2"
	_, err := s.try("stop_process", args{"id": "p1"})
	require.True(t, core.HasCode(err, core.CodeNotFound))
	require.NotContains(t, s.result(s.action("list_processes", args{})).Text, "p1")
	s.StopConversation("c2")
	process := s.Processes()[0]
	require.Equal(t, Process{ID: "p1", Command: lasting, Conversation: "c1", Workspace: s.env.Workspace, Started: process.Started, Running: true}, process)

	s.env.Conversation = "c1"
	s.result(s.action("stop_process", args{"id": "p1"}))
	s.requireNothingRuns()
	require.False(t, s.Processes()[0].Running)
	require.EqualValues(t, 2, s.changes.Load())
}

func TestTheListOfProcessesIsBounded(t *testing.T) {
	s := newScene(t)
	run := launch{request: request{background: true}, command: invoke(s.interpreter(), "sleep 600", environment(false))}
	run.policy.Dir = s.env.Workspace
	for range maxBackground {
		_, err := s.start(run)
		require.NoError(t, err)
	}
	_, err := s.start(run)
	require.True(t, core.HasCode(err, core.CodeLimit))
	s.StopAll()
	_, err = s.start(run)
	require.NoError(t, err)

	late := s.command("touch late")
	s.Close()
	require.Len(t, s.Processes(), keptEnded)
	require.Equal(t, "p17", s.Processes()[keptEnded-1].ID)
	_, err = late.Run(t.Context())
	require.Error(t, err)
	_, err = os.Stat(s.path("late"))
	require.ErrorIs(t, err, os.ErrNotExist)
}
