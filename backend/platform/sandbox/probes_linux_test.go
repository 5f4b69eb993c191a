package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
	"golang.org/x/sys/unix"

	"hearth/backend/platform/paths"
	"hearth/backend/platform/process"
)

func TestMain(m *testing.M) {
	workers := Workers()
	workers["dial"] = func(args []string) error {
		connection, err := net.Dial(args[0], args[1])
		if err == nil {
			_, err = connection.Write([]byte("x"))
		}
		return err
	}
	workers["pair"] = func(args []string) error {
		pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
		if err != nil {
			return err
		}
		return unix.Sendto(pair[0], []byte("x"), 0, &unix.SockaddrUnix{Name: args[0]})
	}
	workers["loopback"] = func([]string) error {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err == nil {
			_, err = net.Dial("tcp", listener.Addr().String())
		}
		return err
	}
	workers["attach"] = func(args []string) error {
		id, _ := strconv.Atoi(args[0])
		_, err := unix.SysvShmAttach(id, 0, 0)
		return err
	}
	workers["unmount"] = func(args []string) error { return unix.Unmount(args[0], unix.MNT_DETACH) }
	// hearth stands for Hearth itself, which a test then kills.
	workers["hearth"] = func(args []string) error {
		box := Detect()
		box.Namespaces = args[0] == "true"
		running, err := box.Start(Policy{Dir: args[1], ReadAll: true, Write: args[1:2]}, script(args[2]))
		if err != nil {
			return err
		}
		return fmt.Errorf("ended with %d", running.Wait())
	}
	process.AsWorker(workers)
	goleak.VerifyTestMain(m)
}

// eachSandbox runs a test in this machine's sandbox, and in those of machines that have less.
func eachSandbox(t *testing.T, test func(t *testing.T, box Sandbox)) {
	full := Detect()
	if !full.Namespaces || full.Landlock < landlockTruncate || !full.Seccomp {
		t.Skipf("this kernel lacks part of the sandbox: %+v", full)
	}
	for name, box := range map[string]Sandbox{
		"full":                      full,
		"old Landlock":              {Namespaces: true, Landlock: 1, Seccomp: true},
		"no Landlock":               {Namespaces: true, Seccomp: true},
		"no namespaces":             {Landlock: full.Landlock, Seccomp: true},
		"no namespaces, Landlock 3": {Landlock: landlockTruncate, Seccomp: true},
	} {
		t.Run(name, func(t *testing.T) { test(t, box) })
	}
}

// scene is a workspace, and a folder beside it.
type scene struct {
	t                  *testing.T
	workspace, outside string
	policy             Policy
}

func newScene(t *testing.T) *scene {
	// A short path, since sockets are made in it.
	root, err := os.MkdirTemp("", "scene")
	require.NoError(t, err)
	t.Cleanup(func() { removeTemp(root) })
	root = paths.Real(root)
	s := &scene{t: t, workspace: root + "/work", outside: root + "/outside"}
	s.policy = Policy{Dir: s.workspace, ReadAll: true, Write: []string{s.workspace}}
	s.put(s.workspace + "/notes")
	s.put(s.outside + "/notes")
	return s
}

func (s *scene) put(path string) string {
	require.NoError(s.t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(s.t, os.WriteFile(path, []byte("kestrel\n"), 0o644))
	return path
}

func script(text string) Command {
	self, _ := os.Executable()
	return Command{Args: []string{"/bin/sh", "-ec", `probe() { "$SELF" --hearth-worker "$@"; }; ` + text}, Env: []string{"PATH=/usr/bin:/bin", "SELF=" + self}}
}

func (s *scene) run(box Sandbox, text string) (string, int) {
	s.t.Helper()
	var output bytes.Buffer
	command := script("OUT=" + s.outside + "; " + text)
	command.Output = &output
	running, err := box.Start(s.policy, command)
	require.NoError(s.t, err)
	code := running.Wait()
	return output.String(), code
}

func (s *scene) works(box Sandbox, text string) string {
	s.t.Helper()
	output, code := s.run(box, text)
	require.Zero(s.t, code, "%s\n%s", text, output)
	return output
}

func (s *scene) fails(box Sandbox, text string) {
	s.t.Helper()
	output, code := s.run(box, text)
	require.NotZero(s.t, code, "%s\n%s", text, output)
	require.NotContains(s.t, output, "kestrel")
}

// stops shows that each probe fails in the sandbox, and that the sandbox is why: with none, it works.
func (s *scene) stops(box Sandbox, probes ...string) {
	s.t.Helper()
	for _, probe := range probes {
		s.fails(box, probe)
		s.works(Sandbox{}, probe)
	}
}

// isHeld reports whether any process holds the lock on a file.
func isHeld(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return errors.Is(syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}
