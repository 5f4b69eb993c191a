//go:build full && linux

package window

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/jezek/xgb/xproto"
	"github.com/stretchr/testify/require"

	"hearth/backend/platform/process"
	"hearth/tests/kit"
)

// Settings for a new home. Neither looks for servers on this machine.
const (
	firstRun = `{"setup":{"look_for":[]}}`
	setUp    = `{"setup":{"look_for":[],"done":true}}`
)

var buildOnce sync.Once

// inspectable builds Hearth with its inspector left open. It lies beside the usual binary, to share its lib.
func inspectable(t *testing.T) string {
	binary := kit.Binary(t) + "-inspectable"
	buildOnce.Do(func() {
		build := exec.Command("go", "build", "-tags", "desktop,production,webkit2_41,inspectable", "-ldflags", "-s -w", "-o", binary, "hearth")
		if output, err := build.CombinedOutput(); err != nil {
			_ = os.Remove(binary)
			t.Fatalf("%v\n%s", err, output)
		}
	})
	return binary
}

// app is Hearth with a screen and a home of its own.
type app struct {
	*screen
	binary, home, scratch, inspectorAddress string
	env                                     []string

	child  *process.Child
	page   *inspector
	window xproto.Window
}

// newApp prepares Hearth without starting it. It has no session bus unless env gives one.
func newApp(t *testing.T, settings string, env ...string) *app {
	a := &app{binary: inspectable(t), scratch: t.TempDir(), screen: newScreen(t)}
	a.home = filepath.Dir(kit.WriteFile(t, a.scratch, "home/settings.json", settings))
	// A stand-in for the desktop's opener, which notes what it was given.
	opener := kit.WriteFile(t, a.scratch, "bin/xdg-open", "#!/bin/sh\nprintf '%s\\n' \"$1\" >>\"$HOME/opened\"\n")
	require.NoError(t, os.Chmod(opener, 0o700))
	a.env = append([]string{
		"PATH=" + filepath.Dir(opener) + ":" + os.Getenv("PATH"), "HOME=" + a.scratch, "LANG=C.UTF-8", "DISPLAY=" + a.display,
		"HEARTH_HOME=" + a.home, "HEARTH_CACHE=" + filepath.Join(a.scratch, "cache"),
		"DBUS_SESSION_BUS_ADDRESS=disabled:", "DBUS_SYSTEM_BUS_ADDRESS=disabled:", "NO_AT_BRIDGE=1", "GTK_A11Y=none", "GSETTINGS_BACKEND=memory",
	}, env...)
	return a
}

// open starts Hearth and waits for its page.
func open(t *testing.T, settings string, env ...string) *app {
	a := newApp(t, settings, env...)
	a.start()
	return a
}

func (a *app) command(args ...string) *exec.Cmd {
	cmd := exec.Command(a.binary, args...)
	cmd.Env, cmd.Dir = slices.Clone(a.env), a.scratch
	return cmd
}

// launch starts the process and waits for its window.
func (a *app) launch() {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(a.t, err)
	a.inspectorAddress = free.Addr().String()
	require.NoError(a.t, free.Close())

	cmd := a.command()
	cmd.Env = append(cmd.Env, "WEBKIT_INSPECTOR_HTTP_SERVER="+a.inspectorAddress)
	child, err := process.Start(cmd)
	require.NoError(a.t, err)
	a.child = child
	a.t.Cleanup(func() {
		if a.t.Failed() {
			a.t.Log(child.LastWords())
			a.shot("failed-" + a.t.Name())
		}
		child.Kill()
	})
	a.window = a.focus("Hearth")
}

func (a *app) start() {
	a.launch()
	eventually(a.t, "the inspector", func() bool {
		a.page, _ = dialInspector(a.inspectorAddress)
		return a.page != nil
	})
	socket := a.page.socket
	a.t.Cleanup(func() { _ = socket.CloseNow() })
	a.waitFor("main")
	a.watchFaults()
}

// closeWindow does what the title bar's cross does.
func (a *app) closeWindow() {
	a.tell(a.window, "WM_PROTOCOLS", uint32(a.atom("WM_DELETE_WINDOW")))
}

func (a *app) running() bool {
	select {
	case <-a.child.Done():
		return false
	default:
		return true
	}
}

func (a *app) waitForExit() {
	a.t.Helper()
	eventually(a.t, "Hearth to exit", func() bool { return !a.running() })
	require.NoError(a.t, a.child.Wait())
}

func (a *app) restart() {
	a.closeWindow()
	a.waitForExit()
	a.start()
}

func (a *app) resize(width, height int) {
	a.xdotool("windowsize", fmt.Sprint(a.window), fmt.Sprint(width), fmt.Sprint(height))
	a.waitUntil(fmt.Sprintf("innerWidth === %d", width))
}

// waitForOpened waits until Hearth has handed a path or a link to the desktop.
func (a *app) waitForOpened(target string) {
	a.t.Helper()
	eventually(a.t, target+" to be opened", func() bool {
		opened, _ := os.ReadFile(filepath.Join(a.scratch, "opened"))
		return slices.Contains(strings.Split(string(opened), "\n"), target)
	})
}

// setting gives a saved setting as the command line prints it.
func (a *app) setting(key string) string {
	value, err := a.command("config", "get", key).Output()
	require.NoError(a.t, err)
	return strings.TrimSpace(string(value))
}
