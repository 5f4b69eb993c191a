//go:build !bindings

package desktop

import (
	"context"
	"os"
	"path/filepath"
	"time"

	"fyne.io/systray"
	"github.com/godbus/dbus/v5"
	"github.com/wailsapp/wails/v2/pkg/options"

	"hearth/assets/icons"
)

const (
	busVariable = "DBUS_SESSION_BUS_ADDRESS"
	trayWatcher = "org.kde.StatusNotifierWatcher"
	busPatience = 2 * time.Second
)

// fitSystem keeps GTK from launching a session bus where there is none: that daemon would outlive Hearth.
func fitSystem(*options.App) {
	if os.Getenv(busVariable) != "" {
		return
	}
	if _, err := os.Stat(filepath.Join(os.Getenv("XDG_RUNTIME_DIR"), "bus")); err != nil {
		_ = os.Setenv(busVariable, "disabled:")
	}
}

func startTray(fill func()) *tray {
	bus, err := dbus.SessionBusPrivateNoAutoStartup()
	if err == nil {
		if err = bus.Auth(nil); err == nil {
			err = bus.Hello()
		}
		if err != nil {
			_ = bus.Close()
		}
	}
	if err != nil {
		return &tray{visible: func() bool { return false }, end: func() {}}
	}
	// The icon is offered even with no panel yet: at log-in the panel may start after Hearth.
	start, _ := systray.RunWithExternalLoop(func() {
		systray.SetIcon(icons.PNG)
		systray.SetTitle("Hearth")
		fill()
	}, nil)
	start()
	return &tray{
		visible: func() bool { return hasTrayHost(bus) },
		// The library's own end panics after a start that failed half-way. The icon goes with the process.
		end: func() { systray.Quit(); _ = bus.Close() },
	}
}

// hasTrayHost reports whether a panel shows status icons. Plain GNOME has none.
func hasTrayHost(bus *dbus.Conn) bool {
	ctx, cancel := context.WithTimeout(context.Background(), busPatience)
	defer cancel()
	var registered bool
	err := bus.Object(trayWatcher, "/StatusNotifierWatcher").
		CallWithContext(ctx, "org.freedesktop.DBus.Properties.Get", dbus.FlagNoAutoStart, trayWatcher, "IsStatusNotifierHostRegistered").
		Store(&registered)
	return err == nil && registered
}
