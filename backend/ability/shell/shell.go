// Package shell gives the model tools that run programs: commands, background processes, Python and a project's
// tests. Each is judged before it runs, and runs in the sandbox.
package shell

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"hearth/backend/core"
	"hearth/backend/platform/sandbox"
)

// Category groups this package's tools.
const Category = "Commands"

const (
	// maxBackground is how many background processes may run at once, and keptEnded how many ended ones are listed.
	maxBackground = 16
	keptEnded     = 16
)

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

// job is a command that has started, in the foreground or the background. Shell.mu guards its Process and stopped.
type job struct {
	Process
	tree    *sandbox.Process
	output  *output
	stopped bool
	// ended is closed once Process says so.
	ended chan struct{}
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
		check.Detail = "Commands are confined by namespaces, seccomp and Landlock " + strconv.Itoa(box.Landlock) + "."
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

func (s *Shell) stop(matches func(*job) bool) {
	var stopping sync.WaitGroup
	s.mu.Lock()
	for _, job := range s.jobs {
		if matches(job) {
			job.stopped = job.stopped || job.Running
			stopping.Go(func() {
				job.tree.Kill()
				<-job.ended
			})
		}
	}
	s.mu.Unlock()
	stopping.Wait()
}

// start holds the lock while the command starts, so that no stop can miss it.
func (s *Shell) start(run launch) (*job, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil, core.Fail(core.CodeCancelled, "Hearth is closing.")
	}
	if run.background && s.countBackground(true) >= maxBackground {
		return nil, core.Fail(core.CodeLimit, "%d background processes are running, which is the most.", maxBackground).Try("Stop one first.")
	}
	started := &job{output: &output{}, ended: make(chan struct{}), Process: Process{
		Command: run.shown, Conversation: run.conversation, Workspace: run.policy.Dir, Started: time.Now().UnixMilli(), Running: true,
	}}
	run.command.Output = started.output
	var err error
	if started.tree, err = s.sandbox().Start(run.policy, run.command); err != nil {
		return nil, err
	}
	if run.background {
		s.lastID++
		started.ID = "p" + strconv.Itoa(s.lastID)
	}
	s.jobs = append(s.jobs, started)
	go s.watch(started)
	return started, nil
}

func (s *Shell) countBackground(running bool) int {
	count := 0
	for _, job := range s.jobs {
		if job.ID != "" && job.Running == running {
			count++
		}
	}
	return count
}

func (s *Shell) watch(watched *job) {
	defer close(watched.ended)
	if watched.ID != "" {
		s.changed()
		defer s.changed()
	}
	code := watched.tree.Wait()
	s.mu.Lock()
	defer s.mu.Unlock()
	watched.Running, watched.ExitCode = false, code
	surplus := s.countBackground(false) - keptEnded
	s.jobs = slices.DeleteFunc(s.jobs, func(job *job) bool {
		if job.Running || job == watched {
			return !job.Running && job.ID == ""
		}
		surplus--
		return surplus >= 0
	})
}

// state says how a process is doing.
func (p Process) state() string {
	if p.Running {
		return "running"
	}
	return "ended with exit code " + strconv.Itoa(p.ExitCode)
}
