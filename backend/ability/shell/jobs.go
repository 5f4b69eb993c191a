package shell

import (
	"slices"
	"strconv"
	"sync"
	"time"

	"hearth/backend/core"
	"hearth/backend/platform/sandbox"
)

const (
	// maxBackground is how many background processes may run at once, and keptEnded how many ended ones are listed.
	maxBackground = 16
	keptEnded     = 16
)

// job is a command that has started, in the foreground or the background. Shell.mu guards its Process, tree and stopped.
type job struct {
	Process
	tree    *sandbox.Process
	output  *output
	stopped bool
	// ended is closed once Process says so.
	ended chan struct{}
}

func (s *Shell) stop(matches func(*job) bool) {
	var stopping sync.WaitGroup
	s.mu.Lock()
	for _, job := range s.jobs {
		if !matches(job) {
			continue
		}
		if job.stopped = job.stopped || job.Running; job.tree != nil {
			stopping.Go(func() {
				job.tree.Kill()
				<-job.ended
			})
		}
	}
	s.mu.Unlock()
	stopping.Wait()
}

// start lists a job before it starts, so that no stop can miss it, and none waits for a start that hangs.
func (s *Shell) start(run launch) (*job, error) {
	started, err := s.admit(run)
	if err != nil {
		return nil, err
	}
	run.command.Output = started.output
	tree, err := s.sandbox().Start(run.policy, run.command)
	s.mu.Lock()
	defer s.mu.Unlock()
	if err != nil {
		s.jobs = slices.DeleteFunc(s.jobs, func(job *job) bool { return job == started })
		return nil, err
	}
	if started.tree = tree; started.stopped {
		tree.Kill()
	}
	go s.watch(started)
	return started, nil
}

func (s *Shell) admit(run launch) (*job, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil, core.Fail(core.CodeCancelled, "Hearth is closing.")
	}
	admitted := &job{output: &output{}, ended: make(chan struct{}), Process: Process{
		Command: run.shown, Conversation: run.conversation, Workspace: run.policy.Dir, Started: time.Now().UnixMilli(), Running: true,
	}}
	if run.background {
		if s.countBackground(true) >= maxBackground {
			return nil, core.Fail(core.CodeLimit, "%d background processes are running, which is the most.", maxBackground).Try("Stop one first.")
		}
		s.lastID++
		admitted.ID = "p" + strconv.Itoa(s.lastID)
	}
	s.jobs = append(s.jobs, admitted)
	return admitted, nil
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
