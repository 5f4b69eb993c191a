// Package sandbox runs a program that can write, read and reach only what a Policy gives it: with Landlock,
// namespaces and seccomp on Linux, and Seatbelt on macOS. docs/commands.md says what is promised on each system.
package sandbox

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"hearth/backend/core"
	"hearth/backend/platform/paths"
	"hearth/backend/platform/process"
)

// Sandbox is the means of confinement that this machine has. Its zero value confines nothing.
type Sandbox struct {
	Namespaces bool
	// Landlock is the version of the kernel's interface, or 0.
	Landlock int
	Seccomp  bool
	Seatbelt bool
}

// Confines reports whether a program is at least kept from writing outside its policy.
func (s Sandbox) Confines() bool { return s.Namespaces || s.Landlock > 0 || s.Seatbelt }

// Command is a program to run. Its standard input is empty.
type Command struct {
	// Args starts with the program's absolute path.
	Args []string
	// Env is the whole environment. Temp, in a value, stands for the command's own temporary folder.
	Env []string
	// Output takes both standard output and standard error.
	Output io.Writer `json:"-"`
}

// Process is a running command, and all that it has started.
type Process struct {
	child *process.Child
	stop  func()
	done  chan struct{}
}

// Start runs a command under a policy. When the command ends, so does whatever it left running.
func (s Sandbox) Start(policy Policy, command Command) (*Process, error) {
	if err := s.Admits(policy); err != nil {
		return nil, err
	}
	temp, err := os.MkdirTemp("", "hearth-command-")
	if err != nil {
		return nil, err
	}
	temp = paths.Real(temp)
	command.Env = withTemp(command.Env, temp)
	child, stop, err := s.start(policy, temp, command)
	if err != nil {
		removeTemp(temp)
		return nil, core.Fail(core.CodeInternal, "The command could not be started in its sandbox: %v.", err).
			Try("Check that the workspace exists, and run the health check in Settings, or `hearth doctor`.").Because(err)
	}
	running := &Process{child: child, stop: stop, done: make(chan struct{})}
	go func() {
		<-child.Done()
		stop()
		removeTemp(temp)
		close(running.done)
	}()
	return running, nil
}

// Done is closed when the whole tree has ended.
func (p *Process) Done() <-chan struct{} { return p.done }

// Kill ends the whole tree, and waits for that.
func (p *Process) Kill() {
	p.stop()
	<-p.done
}

// Wait gives the exit code. A death by a signal counts as 128 and its number, as in a shell.
func (p *Process) Wait() int {
	<-p.done
	if exit, ok := errors.AsType[*exec.ExitError](p.child.Wait()); ok {
		return exitCode(exit.Sys().(syscall.WaitStatus))
	}
	return 0
}

func exitCode(status syscall.WaitStatus) int {
	if status.Signaled() {
		return 128 + int(status.Signal())
	}
	return status.ExitStatus()
}

// removeTemp also copes with the read-only folders that package caches hold.
func removeTemp(temp string) {
	if os.RemoveAll(temp) == nil {
		return
	}
	_ = filepath.WalkDir(temp, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	_ = os.RemoveAll(temp)
}
