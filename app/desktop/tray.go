//go:build !bindings

package desktop

import (
	"fyne.io/systray"
	"github.com/wailsapp/wails/v2/pkg/runtime"

	"hearth/backend/service"
)

func (w *window) fillTray(h *service.Hearth) {
	systray.SetTooltip("Hearth")
	w.addTrayItem("Show Hearth", w.show)
	w.addTrayItem("New chat", func() {
		w.show()
		runtime.EventsEmit(w.context(), eventNewChat)
	})
	// Only the line in the log can fail, and the tray has nowhere to say so.
	w.addTrayItem("Stop everything", func() { _ = h.Activity.StopEverything() })
	systray.AddSeparator()
	w.addTrayItem("Quit", w.quit)
}

func (w *window) addTrayItem(title string, act func()) {
	item := systray.AddMenuItem(title, "")
	go func() {
		for {
			select {
			case <-item.ClickedCh:
				act()
			case <-w.ended:
				return
			}
		}
	}()
}
