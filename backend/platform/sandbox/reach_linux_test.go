package sandbox

import (
	"bytes"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"hearth/backend/platform/process"
)

const nobody = 65534

// listen starts a server, and gives the probe that reaches it.
func listen(t *testing.T, network, address string) string {
	if network == "unixgram" {
		server, err := net.ListenPacket(network, address)
		require.NoError(t, err)
		t.Cleanup(func() { _ = server.Close() })
		return "probe dial " + network + " " + server.LocalAddr().String()
	}
	server, err := net.Listen(network, address)
	require.NoError(t, err)
	t.Cleanup(func() { _ = server.Close() })
	return "probe dial " + network + " " + server.Addr().String()
}

func TestTheNetworkIsOffUnlessGranted(t *testing.T) {
	eachSandbox(t, func(t *testing.T, box Sandbox) {
		s := newScene(t)
		tcp := listen(t, "tcp", "127.0.0.1:0")
		s.fails(box, tcp)
		if box.Namespaces {
			s.works(box, "probe loopback")
		}
		server, err := net.ListenPacket("udp", "127.0.0.1:0")
		require.NoError(t, err)
		defer server.Close()
		udp := "probe dial udp " + server.LocalAddr().String()
		s.run(box, udp)

		s.policy.Network = true
		s.works(box, tcp)
		s.works(box, udp)
		// Only the second datagram came: after it comes the test's own.
		_, err = server.WriteTo([]byte("."), server.LocalAddr())
		require.NoError(t, err)
		for _, wanted := range []string{"x", "."} {
			got := make([]byte, 1)
			_, _, err := server.ReadFrom(got)
			require.NoError(t, err)
			require.Equal(t, wanted, string(got))
		}
	})
}

func TestNoOutsideUnixSocketCanBeReached(t *testing.T) {
	eachSandbox(t, func(t *testing.T, box Sandbox) {
		s := newScene(t)
		probes := []string{
			listen(t, "unix", s.outside+"/bus"), listen(t, "unix", s.workspace+"/bus"), listen(t, "unix", "@"+s.outside),
			listen(t, "unixgram", s.outside+"/log"), "probe pair " + s.outside + "/log",
		}
		for _, s.policy.Network = range []bool{false, true} {
			s.stops(box, probes...)
		}
	})
}

func TestOutsideProcessesAreOutOfReach(t *testing.T) {
	eachSandbox(t, func(t *testing.T, box Sandbox) {
		s := newScene(t)
		// Started with no sandbox, so that it has no capability that the control lacks.
		neighbour, err := Sandbox{}.Start(s.policy, script(`echo $$ > pid.new; mv pid.new pid; KEY=kestrel exec sleep 600`))
		require.NoError(t, err)
		defer neighbour.Kill()
		s.works(Sandbox{}, `until grep -qs kestrel /proc/$(cat pid 2>/dev/null)/environ; do sleep 0.01; done`)
		s.stops(box, `cat /proc/$(cat pid)/environ`)
		if box.Namespaces || box.Landlock >= landlockScopes {
			s.stops(box, `kill -CONT $(cat pid)`)
		}

		memory, err := unix.SysvShmGet(unix.IPC_PRIVATE, 4096, unix.IPC_CREAT|0o600)
		require.NoError(t, err)
		defer func() { _, _ = unix.SysvShmCtl(memory, unix.IPC_RMID, nil) }()
		s.stops(box, "probe attach "+strconv.Itoa(memory))
	})
}

func TestNoTerminalOrInheritedFileCanBeReached(t *testing.T) {
	eachSandbox(t, func(t *testing.T, box Sandbox) {
		s := newScene(t)
		terminal, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
		require.NoError(t, err)
		defer terminal.Close()
		require.NoError(t, unix.IoctlSetPointerInt(int(terminal.Fd()), unix.TIOCSPTLCK, 0))
		number, err := unix.IoctlGetInt(int(terminal.Fd()), unix.TIOCGPTN)
		require.NoError(t, err)
		s.stops(box, fmt.Sprintf("true < /dev/pts/%d", number), fmt.Sprintf("echo x > /dev/pts/%d", number))

		leaked, err := unix.Open(s.outside+"/notes", unix.O_RDONLY, 0)
		require.NoError(t, err)
		defer func() { _ = unix.Close(leaked) }()
		require.NotContains(t, s.works(box, `ls -l /proc/self/fd/`), s.outside)
		require.Empty(t, s.works(box, `cat`), "standard input is empty")
	})
}

// daemon leaves its session and its parent, and holds a lock for as long as it lives.
const daemon = `(setsid flock lock sh -c 'touch up; exec sleep 600' > /dev/null 2>&1 &); until [ -e up ]; do sleep 0.01; done; `

func awaitLock(t *testing.T, s *scene, held bool) {
	require.Eventually(t, func() bool {
		_, err := os.Stat(s.workspace + "/up")
		return err == nil && isHeld(s.workspace+"/lock") == held
	}, time.Minute, 5*time.Millisecond)
}

func TestNothingOutlivesACommand(t *testing.T) {
	eachSandbox(t, func(t *testing.T, box Sandbox) {
		s := newScene(t)
		_, code := s.run(box, daemon+"exit 7")
		require.Equal(t, 7, code)
		require.False(t, isHeld(s.workspace+"/lock"))

		s = newScene(t)
		running, err := box.Start(s.policy, script(daemon+`trap "" TERM HUP; sleep 600`))
		require.NoError(t, err)
		awaitLock(t, s, true)
		running.Kill()
		require.False(t, isHeld(s.workspace+"/lock"))
		require.Equal(t, 137, running.Wait())
	})
}

func TestNothingOutlivesHearthBeingKilled(t *testing.T) {
	eachSandbox(t, func(t *testing.T, box Sandbox) {
		s := newScene(t)
		hearth, err := process.Worker("hearth", strconv.FormatBool(box.Namespaces), s.workspace, daemon+"sleep 600")
		require.NoError(t, err)
		hearth.Env = []string{"TMPDIR=" + s.outside}
		require.NoError(t, hearth.Start())
		awaitLock(t, s, true)
		require.NoError(t, hearth.Process.Kill())
		require.Error(t, hearth.Wait())
		awaitLock(t, s, false)
	})
}

// Root and an ordinary user take different paths into a namespace, so root runs every test again as the other.
func TestAsAnOrdinaryUser(t *testing.T) {
	if os.Geteuid() != 0 {
		require.Equal(t, strconv.Itoa(os.Geteuid())+"\n", newScene(t).works(Detect(), "id -u"))
		return
	}
	folder, err := os.MkdirTemp("/tmp", "user")
	require.NoError(t, err)
	defer removeTemp(folder)
	require.NoError(t, os.Chown(folder, nobody, nobody))
	self, err := os.ReadFile("/proc/self/exe")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(folder+"/tests", self, 0o755))
	cmd := exec.Command(folder+"/tests", "-test.v")
	cmd.Dir, cmd.Env = folder, []string{"TMPDIR=" + folder}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	output, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", output)
	if bytes.Contains(output, []byte("--- SKIP")) {
		t.Skip("this kernel gives an ordinary user only part of the sandbox")
	}
}
