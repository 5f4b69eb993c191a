//go:build !bindings

package desktop

import (
	"runtime"
	"sync/atomic"

	"fyne.io/systray"
	"github.com/wailsapp/wails/v2/pkg/options"

	"hearth/assets/icons"
)

func fitSystem(*options.App) {}

func startTray(fill func()) *tray {
	var shown atomic.Bool
	go func() {
		// Windows delivers the icon's messages to the thread that made it.
		runtime.LockOSThread()
		systray.Run(func() {
			systray.SetIcon(icons.ICO)
			fill()
			shown.Store(true)
		}, nil)
	}()
	return &tray{visible: shown.Load, end: systray.Quit}
}
