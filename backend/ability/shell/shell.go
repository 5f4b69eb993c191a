// Package shell gives the model tools that run programs: commands, background processes, Python and a project's
// tests. Each is judged before it runs, and runs in the sandbox.
package shell

import (
	"strings"
	"sync"

	"hearth/backend/core"
	"hearth/backend/platform/sandbox"
)

// Category groups this package's tools.
const Category = "Commands"

// Process is a command that was started in the background.
type Process struct {
	ID           string `json:"id"`
	Command      string `json:"command"`
	Conversation string `json:"conversation"`
	Workspace    string `json:"workspace"`
	// Started is in milliseconds since 1970.
	Started  int64 `json:"started"`
	Running  bool  `json:"running"`
	ExitCode int   `json:"exitCode"`
}

// Shell runs commands, and knows all that are running.
type Shell struct {
	changed func()
	sandbox func() sandbox.Sandbox
	// interpreter and python give a program's path, or "".
	interpreter, python func() string

	mu     sync.Mutex
	jobs   []*job
	lastID int
	closed bool
}

// New makes a Shell, and starts nothing. changed is called whenever Processes would give another answer.
func New(changed func()) *Shell {
	return &Shell{changed: changed, sandbox: sync.OnceValue(sandbox.Detect), interpreter: sync.OnceValue(findInterpreter), python: recent(findPython)}
}

// Processes lists the background processes, oldest first.
func (s *Shell) Processes() []Process {
	s.mu.Lock()
	defer s.mu.Unlock()
	processes := []Process{}
	for _, job := range s.jobs {
		if job.ID != "" {
			processes = append(processes, job.Process)
		}
	}
	return processes
}

// Log gives the start and the end of what a background process has printed.
func (s *Shell) Log(id string) (string, error) {
	job, _, err := s.find(id)
	if err != nil {
		return "", err
	}
	return job.output.text(), nil
}

// Stop ends a background process, and all that it started.
func (s *Shell) Stop(id string) error {
	found, _, err := s.find(id)
	if err == nil {
		s.stop(func(job *job) bool { return job == found })
	}
	return err
}

// StopAll ends every command, in the foreground and the background, and waits for that.
func (s *Shell) StopAll() { s.stop(func(*job) bool { return true }) }

// StopConversation ends the commands that one conversation started.
func (s *Shell) StopConversation(id string) {
	s.stop(func(job *job) bool { return job.Conversation == id })
}

// Close ends every command, and lets no other start.
func (s *Shell) Close() {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	s.StopAll()
}

// Check says what the sandbox can do on this machine.
func (s *Shell) Check() core.Check {
	check := core.Check{Name: "Sandbox", State: core.CheckWarning, Code: core.CodeUnsupported}
	switch box := s.sandbox(); {
	case s.interpreter() == "":
		check.Detail, check.Remedy = noInterpreter, installInterpreter
	case len(box.Gaps()) > 0:
		check.Detail, check.Remedy = strings.Join(box.Gaps(), " "), box.Remedy()
	default:
		check.State, check.Code = core.CheckOK, ""
		check.Detail = "A command can change only its workspace, cannot open your keys or browser profiles, and has no network unless you allow it."
	}
	return check
}

func (s *Shell) find(id string) (*job, Process, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, job := range s.jobs {
		if job.ID == id && id != "" {
			return job, job.Process, nil
		}
	}
	return nil, Process{}, noProcess(id)
}

func noProcess(id string) error {
	return core.Fail(core.CodeNotFound, "There is no background process %q.", id).Try("List the processes to see their ids.")
}
