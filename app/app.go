// Package app chooses the face that a start of Hearth shows: a worker, the window or a command.
package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"sync"
	"syscall"
	"time"

	"golang.org/x/term"

	"hearth/app/cli"
	"hearth/app/desktop"
	"hearth/app/owner"
	"hearth/backend/core"
	"hearth/backend/platform/paths"
	"hearth/backend/platform/process"
	"hearth/backend/service"
)

// An owner that holds the lock but does not answer is starting or quitting, and gets this long to finish.
const (
	ownerPatience = 10 * time.Second
	ownerPoll     = 50 * time.Millisecond
)

// Main runs Hearth and exits.
func Main() {
	process.AsWorker(service.Workers())
	exit(run())
}

func exit(code int, err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "hearth:", core.AsProblem(err))
		code = 1
	}
	os.Exit(code)
}

func run() (int, error) {
	dirs, err := paths.Find()
	if err != nil {
		return 0, err
	}
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	invocation, err := thisInvocation()
	if err != nil {
		return 0, err
	}
	if len(invocation.Args) == 0 {
		if hasDisplay() {
			return 0, window(ctx, dirs, invocation)
		}
		fmt.Fprintln(os.Stderr, "There is no display, so Hearth opens in this terminal.")
		invocation.Args = []string{"chat"}
	}
	if code, found := owner.Forward(ctx, dirs.Home, invocation); found {
		return code, nil
	}
	return runAlone(ctx, dirs, invocation), nil
}

func thisInvocation() (cli.Invocation, error) {
	dir, err := os.Getwd()
	signals, interrupts := make(chan os.Signal, 1), make(chan struct{})
	signal.Notify(signals, os.Interrupt)
	go func() {
		for range signals {
			interrupts <- struct{}{}
		}
	}()
	isTerminal := func(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }
	return cli.Invocation{
		Args: os.Args[1:], Dir: dir, Env: service.ProcessEnvironment(), Interrupts: interrupts, DropTypedAhead: dropTypedAhead,
		Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr,
		CanAsk: isTerminal(os.Stdin), CanStream: isTerminal(os.Stdout), CanDraw: isTerminal(os.Stderr) && enableEscapes(os.Stderr),
	}, err
}

func hasDisplay() bool {
	if runtime.GOOS == "linux" {
		return os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
	}
	return os.Getenv("SSH_CONNECTION") == ""
}

// runAlone runs a command with no owner: it starts what it needs, and ends it.
func runAlone(ctx context.Context, dirs paths.Dirs, invocation cli.Invocation) int {
	var h *service.Hearth
	code := cli.Run(ctx, invocation, func() (_ *service.Hearth, err error) {
		h, err = service.Open(dirs)
		return h, err
	})
	if h != nil {
		if err := h.Close(); err != nil {
			fmt.Fprintln(invocation.Stderr, "hearth:", core.AsProblem(err))
		}
	}
	return code
}

// window opens the window as the home's owner, or raises the one that is open.
func window(ctx context.Context, dirs paths.Dirs, invocation cli.Invocation) error {
	ctx, quit := context.WithCancel(ctx)
	defer quit()
	go func() {
		<-invocation.Interrupts
		quit()
	}()
	claim, raised, err := claimOrRaise(ctx, dirs, invocation)
	if raised {
		return nil
	}
	if err != nil {
		return show(ctx, nil, err, nil, func() error { return nil })
	}

	h, failure := service.Open(dirs)
	raise, served := make(chan struct{}, 1), make(chan struct{})
	go func() {
		defer close(served)
		claim.Serve(ctx, func(ctx context.Context, command cli.Invocation) int {
			switch {
			case len(command.Args) == 0:
				select {
				case raise <- struct{}{}:
				default:
				}
				return 0
			case failure != nil:
				return runAlone(ctx, dirs, command)
			}
			return cli.Run(ctx, command, func() (*service.Hearth, error) { return h, nil })
		})
	}()
	if failure == nil {
		h.Resume()
	}
	return show(ctx, h, failure, raise, func() error {
		quit()
		<-served
		if failure != nil {
			return claim.Release()
		}
		return errors.Join(h.Close(), claim.Release())
	})
}

// show runs the window, and then closeHome, even if the window will not end. A failure is shown there too, since a
// start from the desktop has no terminal.
func show(ctx context.Context, h *service.Hearth, failure error, raise <-chan struct{}, closeHome func() error) error {
	finish := sync.OnceValue(func() error { return errors.Join(failure, closeHome()) })
	err := desktop.Run(ctx, h, failure, raise, func() { exit(0, finish()) })
	return errors.Join(finish(), err)
}

func claimOrRaise(ctx context.Context, dirs paths.Dirs, invocation cli.Invocation) (claim *owner.Owner, raised bool, err error) {
	if err := dirs.Create(); err != nil {
		return nil, false, err
	}
	invocation.Interrupts = nil
	for deadline := time.Now().Add(ownerPatience); time.Now().Before(deadline); time.Sleep(ownerPoll) {
		if claim, err = owner.Claim(dirs.Home); claim != nil || err != nil {
			return claim, false, err
		}
		if code, found := owner.Forward(ctx, dirs.Home, invocation); found && code == 0 {
			return nil, true, nil
		}
	}
	return nil, false, core.Fail(core.CodeBusy, "Hearth is running already, but does not answer.").Try("Quit it, then start it again.")
}
