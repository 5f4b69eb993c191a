package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"hearth/backend/platform/process"
)

const (
	launcherName = "sandbox"
	// stopPatience is how long a launcher gets to end its tree before it is killed itself.
	stopPatience = 5 * time.Second
)

// plan is what the launcher is told, on its standard input.
type plan struct {
	Sandbox Sandbox
	Policy  Policy
	Temp    string
	// With no Args, the launcher only sets the sandbox up.
	Command Command
}

// Workers holds the launcher, for process.AsWorker.
func Workers() map[string]func([]string) error {
	return map[string]func([]string) error{launcherName: launch}
}

// Detect finds what this machine can do. It tries namespaces out, since systems refuse them in many ways.
func Detect() Sandbox {
	found := Sandbox{Namespaces: true, Landlock: landlockVersion(), Seccomp: hasSeccomp()}
	trial, err := found.Start(Policy{Dir: "/usr"}, Command{Output: io.Discard})
	found.Namespaces = err == nil && trial.Wait() == 0
	return found
}

// Remedy says how the user can close the Gaps.
func (s Sandbox) Remedy() string {
	var steps []string
	if !s.Namespaces {
		steps = append(steps, "Let Hearth use user namespaces: on Ubuntu, with an AppArmor profile that grants it userns; elsewhere, by setting user.max_user_namespaces above 0.")
	}
	if s.Landlock == 0 || !s.Seccomp {
		steps = append(steps, "Use Linux 5.13 or newer, with seccomp, and with landlock among its security modules (the lsm= boot option).")
	}
	return strings.Join(steps, " ")
}

func (s Sandbox) start(policy Policy, temp string, command Command) (*process.Child, func(), error) {
	cmd, err := process.Worker(launcherName)
	if err != nil {
		return nil, nil, err
	}
	orders, lifeline, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	defer orders.Close()
	failure, reporter, err := os.Pipe()
	if err != nil {
		return nil, nil, errors.Join(err, lifeline.Close())
	}
	defer failure.Close()
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.ExtraFiles = orders, command.Output, command.Output, []*os.File{reporter}
	cmd.Env, cmd.SysProcAttr = launcherEnv(), s.attributes(policy)
	child, err := process.Start(cmd)
	_, _ = orders.Close(), reporter.Close()
	if err != nil {
		return nil, nil, errors.Join(err, lifeline.Close())
	}
	stop := func() {
		_ = lifeline.Close()
		select {
		case <-child.Done():
		case <-time.After(stopPatience):
			child.Kill()
		}
	}
	// Should this fail, the launcher is gone, and has not reported that it is ready.
	_ = json.NewEncoder(lifeline).Encode(plan{Sandbox: s, Policy: policy, Temp: temp, Command: command})
	if report, _ := io.ReadAll(failure); string(report) != ready {
		stop()
		if len(report) == 0 {
			return nil, nil, fmt.Errorf("its launcher ended early (%w)", child.Wait())
		}
		return nil, nil, errors.New(string(report))
	}
	return child, stop, nil
}

// launcherEnv is no more than Hearth's binary needs to load.
func launcherEnv() []string {
	return []string{"LD_LIBRARY_PATH=" + os.Getenv("LD_LIBRARY_PATH")}
}

func (s Sandbox) attributes(policy Policy) *syscall.SysProcAttr {
	if !s.Namespaces {
		// The launcher must outlive Hearth for a moment, to end what the command started.
		return &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	}
	attributes := &syscall.SysProcAttr{
		Cloneflags:  unix.CLONE_NEWUSER | unix.CLONE_NEWNS | unix.CLONE_NEWPID | unix.CLONE_NEWIPC,
		UidMappings: ownIDs(os.Geteuid(), "/proc/self/uid_map"),
		GidMappings: ownIDs(os.Getegid(), "/proc/self/gid_map"),
		AmbientCaps: []uintptr{unix.CAP_SYS_ADMIN, unix.CAP_NET_ADMIN},
	}
	if !policy.Network {
		attributes.Cloneflags |= unix.CLONE_NEWNET
	}
	return attributes
}

// ownIDs maps the user's id to itself. For root it maps every id, so that other users' files can be worked on.
func ownIDs(id int, table string) []syscall.SysProcIDMap {
	text, err := os.ReadFile(table)
	if err != nil || os.Geteuid() != 0 {
		return []syscall.SysProcIDMap{{ContainerID: id, HostID: id, Size: 1}}
	}
	var ranges []syscall.SysProcIDMap
	for line := range strings.Lines(string(text)) {
		var first, outside, size int
		if _, err := fmt.Sscan(line, &first, &outside, &size); err == nil {
			ranges = append(ranges, syscall.SysProcIDMap{ContainerID: first, HostID: first, Size: size})
		}
	}
	return ranges
}
