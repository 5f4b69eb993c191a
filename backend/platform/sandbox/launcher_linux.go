package sandbox

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// The launcher writes ready, or why it failed, to this descriptor.
const (
	reportDescriptor = 3
	ready            = "ready"
)

// launch is the launcher: it sets the sandbox up, starts the command in it, and stays as the parent of the whole
// tree. It ends that tree when the command ends, or when its standard input does, as it must when Hearth dies.
func launch([]string) error {
	report := os.NewFile(reportDescriptor, "report")
	ended, stopped := make(chan os.Signal, 1), make(chan os.Signal, 1)
	signal.Notify(ended, syscall.SIGCHLD)
	signal.Notify(stopped, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGINT)
	var p plan
	command, err := 0, json.NewDecoder(os.Stdin).Decode(&p)
	if err == nil {
		command, err = p.begin()
	}
	if err != nil {
		_, _ = report.WriteString(err.Error())
		return err
	}
	_, _ = report.WriteString(ready)
	_ = report.Close()
	if command == 0 {
		return nil
	}
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		stopped <- syscall.SIGHUP
	}()
	code := await(command, ended, stopped)
	// The kernel empties a namespace whose first process ends.
	if !p.Sandbox.Namespaces {
		killDescendants()
	}
	os.Exit(code)
	return nil
}

func (p plan) begin() (command int, err error) {
	if err := closeOnExec(); err != nil {
		return 0, err
	}
	// The launcher keeps rights that the command lacks, so the command must not be able to trace it.
	if err := errors.Join(unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0), unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)); err != nil {
		return 0, err
	}
	if p.Sandbox.Namespaces {
		if err := p.arrangeNamespaces(); err != nil {
			return 0, err
		}
	}
	nothing, err := os.Open(os.DevNull)
	if err != nil {
		return 0, err
	}
	defer nothing.Close()
	onDoomedThread(func() {
		if err = p.restrictThread(); err != nil || len(p.Command.Args) == 0 {
			return
		}
		// A session of its own has no terminal.
		command, err = syscall.ForkExec(p.Command.Args[0], p.Command.Args, &syscall.ProcAttr{
			Dir: p.Policy.Dir, Env: p.Command.Env, Files: []uintptr{nothing.Fd(), 1, 2}, Sys: &syscall.SysProcAttr{Setsid: true},
		})
		if err != nil {
			err = fmt.Errorf("running %s in %s: %w", p.Command.Args[0], p.Policy.Dir, err)
		}
	})
	return command, err
}

// closeOnExec keeps from the command the descriptors that Hearth itself inherited, or a C library left open.
func closeOnExec() error {
	open, err := os.ReadDir("/proc/self/fd")
	for _, entry := range open {
		if descriptor, _ := strconv.Atoi(entry.Name()); descriptor > 2 {
			syscall.CloseOnExec(descriptor)
		}
	}
	return err
}

// onDoomedThread runs work on a thread that ends with it. Restrictions belong to a thread and pass to its
// children, so the command gets them without a second start of Hearth's binary, and the launcher stays free.
func onDoomedThread(work func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		runtime.LockOSThread()
		if unix.Gettid() != os.Getpid() {
			work()
			return
		}
		// The main thread never ends. While it is held here, the next goroutine cannot get it.
		onDoomedThread(work)
		runtime.UnlockOSThread()
	}()
	<-done
}

func (p plan) restrictThread() error {
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return fmt.Errorf("giving up new privileges: %w", err)
	}
	if p.Sandbox.Landlock > 0 {
		if err := p.applyLandlock(); err != nil {
			return fmt.Errorf("applying Landlock: %w", err)
		}
	}
	if err := dropCapabilities(); err != nil {
		return fmt.Errorf("dropping capabilities: %w", err)
	}
	if p.Sandbox.Seccomp && p.Sandbox.Confines() {
		if err := p.applySeccomp(); err != nil {
			return fmt.Errorf("applying seccomp: %w", err)
		}
	}
	return nil
}

// dropCapabilities leaves root only its power over other users' files, which the sandbox still bounds.
func dropCapabilities() error {
	header := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	var held [2]unix.CapUserData
	if err := unix.Capget(&header, &held[0]); err != nil {
		return err
	}
	kept := held[0].Permitted & (1<<unix.CAP_CHOWN | 1<<unix.CAP_DAC_OVERRIDE | 1<<unix.CAP_FOWNER)
	held = [2]unix.CapUserData{{Effective: kept, Permitted: kept}}
	return unix.Capset(&header, &held[0])
}

// await reaps orphans until the command ends or must be stopped, and gives the exit code.
func await(command int, ended, stopped <-chan os.Signal) int {
	for {
		var status syscall.WaitStatus
		switch pid, _ := syscall.Wait4(-1, &status, syscall.WNOHANG|syscall.WALL, nil); {
		case pid == command:
			return exitCode(status)
		case pid > 0:
			continue
		}
		select {
		case <-ended:
		case <-stopped:
			return 128 + int(syscall.SIGKILL)
		}
	}
}

// killDescendants kills the launcher's children until it has none. Each death hands it the next generation.
func killDescendants() {
	for {
		for _, child := range children() {
			// A child's id cannot be reused before it is reaped, and only a descendant can lead a group of that id.
			_, _ = syscall.Kill(-child, syscall.SIGKILL), syscall.Kill(child, syscall.SIGKILL)
		}
		for pid, flags := 1, syscall.WALL; pid > 0; flags |= syscall.WNOHANG {
			var err error
			if pid, err = syscall.Wait4(-1, nil, flags, nil); errors.Is(err, syscall.ECHILD) {
				return
			}
		}
	}
}

func children() []int {
	var found []int
	self := []byte("\nPPid:\t" + strconv.Itoa(os.Getpid()) + "\n")
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			if status, _ := os.ReadFile("/proc/" + entry.Name() + "/status"); bytes.Contains(status, self) {
				found = append(found, pid)
			}
		}
	}
	return found
}
