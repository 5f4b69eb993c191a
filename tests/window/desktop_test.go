//go:build full && linux

package window

import (
	"net"
	"os/exec"
	"strconv"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/backend/model/llm/llmtest"
	"hearth/tests/kit"
)

func TestClosingQuitsWhereThereIsNoTray(t *testing.T) {
	for name, bus := range map[string]func(*testing.T) string{
		"no session bus": func(*testing.T) string { return "disabled:" },
		"no watcher":     privateBus,
		"no panel":       func(t *testing.T) string { return newPanel(t, false).address },
	} {
		t.Run(name, func(t *testing.T) {
			a := open(t, setUp, "DBUS_SESSION_BUS_ADDRESS="+bus(t))
			a.closeWindow()
			a.waitForExit()
		})
	}
}

func TestTheTrayKeepsHearthRunning(t *testing.T) {
	panel := newPanel(t, true)
	model := llmtest.Start(t, held("Once upon"))
	a := open(t, setUp, append(model.Env(8192), "DBUS_SESSION_BUS_ADDRESS="+panel.address)...)
	hide := func() {
		a.closeWindow()
		eventually(t, "the window to hide", func() bool { return len(a.shown("Hearth")) == 0 })
	}

	a.send("Tell a story")
	a.see(answer, "Once upon")
	hide()
	panel.choose("Stop everything")
	panel.choose("Show Hearth")
	a.focus("Hearth")
	a.answered("You stopped this answer.")

	hide()
	panel.choose("New chat")
	a.focus("Hearth")
	a.waitForNo(answer)

	hide()
	second, err := a.command().CombinedOutput()
	require.NoError(t, err, string(second))
	require.Equal(t, a.window, a.focus("Hearth"), "a second start raises the first window")

	panel.choose("Quit")
	a.waitForExit()
}

func TestASignalQuitsCleanly(t *testing.T) {
	a := open(t, setUp)
	require.NoError(t, syscall.Kill(a.child.PID(), syscall.SIGTERM))
	eventually(t, "Hearth to exit", func() bool { return !a.running() })
	require.NoError(t, a.child.Wait())
}

func TestAHomeThatCannotBeOpenedIsExplained(t *testing.T) {
	a := open(t, `{"appearance":`)
	a.see("main", "Hearth could not start")
	a.see("main", "settings.json")
	a.shot("start-failure")
	a.click("Quit")
	eventually(t, "Hearth to exit", func() bool { return !a.running() })
}

func TestTheUsualBuildOpensNoInspector(t *testing.T) {
	listens := func(binary string) bool {
		a := newApp(t, setUp)
		a.binary = binary
		a.launch()
		port, err := net.Listen("tcp", a.inspectorAddress)
		return err != nil || port.Close() != nil
	}
	require.True(t, listens(inspectable(t)), "an inspector has its port by the time that the window shows")
	require.False(t, listens(kit.Binary(t)))
}

func TestLookAndSidebarAreRemembered(t *testing.T) {
	a := open(t, setUp)
	a.press("ctrl+comma")
	a.click("Appearance")
	a.shot("settings-select")
	a.click("Dark")
	a.waitFor("[data-theme=dark]")
	edge := a.middleOf("[aria-label='Sidebar width']")
	a.xdotool("mousemove", strconv.Itoa(edge.X), "400", "mousedown", "1", "mousemove", "300", "400", "mousemove", "320", "400", "mouseup", "1")
	a.waitFor("[aria-valuenow='320']")
	a.eval("document.querySelector('[role=slider]').focus()", nil)
	a.press("Left")
	eventually(t, "the width to be saved", func() bool { return a.setting("appearance.sidebar_width") == "304" })

	a.restart()
	a.waitFor("[data-theme=dark] [aria-valuenow='304']")
	a.click("Settings")
	a.shot("settings-dark")

	a.resize(520, 700)
	a.waitFor("nav[aria-label=Sidebar][hidden]")
	a.shot("settings-narrow")
	a.click("Show the sidebar")
	a.shot("sidebar-narrow")
	a.click("New chat")
	a.waitFor("nav[aria-label=Sidebar][hidden]")
	a.shot("empty-narrow")
}

func TestTheWindowComesBackFromAnotherPage(t *testing.T) {
	a := open(t, setUp)
	a.eval("addEventListener('pagehide', () => (sessionStorage.left = 'yes')); setTimeout(() => (location = 'about:blank'))", nil)
	a.waitUntil("location.protocol === 'wails:' && sessionStorage.left && document.querySelector('main')")
}

func privateBus(t *testing.T) string {
	dir := t.TempDir()
	// With no service folders, this bus can start nothing.
	config := kit.WriteFile(t, dir, "bus.conf", `<busconfig><type>session</type><listen>unix:dir=`+dir+`</listen>
		<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`)
	return startAnnouncing(t, exec.Command("dbus-daemon", "--nofork", "--config-file="+config, "--print-address=3"))
}
