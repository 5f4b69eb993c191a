//go:build !bindings

package desktop

import (
	"fyne.io/systray"
	"github.com/wailsapp/wails/v2/pkg/menu"
	"github.com/wailsapp/wails/v2/pkg/options"

	"hearth/assets/icons"
)

func fitSystem(app *options.App) {
	// Copy and paste by keyboard work only through an Edit menu.
	app.Menu = menu.NewMenuFromItems(menu.AppMenu(), menu.EditMenu(), menu.WindowMenu())
	// The Dock brings a closed window back, and Cmd+Q, which Wails also reports as a close, must quit.
	app.HideWindowOnClose = true
	app.OnBeforeClose = nil
}

// startTray must be called on the main thread.
func startTray(fill func()) *tray {
	start, end := systray.RunWithExternalLoop(func() {
		systray.SetIcon(icons.PNG)
		fill()
	}, nil)
	start()
	return &tray{visible: func() bool { return true }, end: end}
}
