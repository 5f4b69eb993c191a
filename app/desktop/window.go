package desktop

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/wailsapp/wails/v2/pkg/runtime"

	"hearth/backend/service"
)

// The events that the page listens for.
const (
	eventUpdates = "updates"
	eventNewChat = "new-chat"
)

// frame is how long updates are gathered, so that a fast model costs the page one script a frame.
const frame = 16 * time.Millisecond

// quitPatience is how long the system gets to end the window.
const quitPatience = 2 * time.Second

// window is the running Wails application.
type window struct {
	// wails is set before ready is closed.
	wails     context.Context
	ready     chan struct{}
	readyOnce sync.Once
	ended     chan struct{}
	tray      *tray
	quitting  atomic.Bool
	// quitAsked is closed when quitting is set.
	quitAsked chan struct{}
}

// tray is the icon in the system's status area. Each system has its own startTray.
type tray struct {
	// visible reports whether the user can see the icon now.
	visible func() bool
	end     func()
}

func newWindow() *window {
	return &window{ready: make(chan struct{}), ended: make(chan struct{}), quitAsked: make(chan struct{})}
}

// opened is called after every load of the page. Before the first, the system's loop may not run yet and would
// miss a request to quit.
func (w *window) opened(wails context.Context) {
	// The page stops navigation itself, but a file may be dropped before its script has run.
	runtime.WindowExecJS(wails, `/^wails(\.localhost)?$/.test(location.hostname) || history.back()`)
	w.readyOnce.Do(func() {
		w.wails = wails
		close(w.ready)
	})
}

// context waits for the window to open, and gives what Wails's runtime calls need.
func (w *window) context() context.Context {
	<-w.ready
	return w.wails
}

func (w *window) show() {
	runtime.Show(w.context())
	runtime.WindowShow(w.context())
	runtime.WindowUnminimise(w.context())
}

func (w *window) quit() {
	if !w.quitting.Swap(true) {
		close(w.quitAsked)
		runtime.Quit(w.context())
	}
}

func (w *window) abandonIfStuck(abandon func()) {
	select {
	case <-w.quitAsked:
	case <-w.ended:
		return
	}
	select {
	case <-time.After(quitPatience):
		abandon()
	case <-w.ended:
	}
}

// hideInsteadOfClosing hides the window only while a tray can bring it back.
func (w *window) hideInsteadOfClosing(wails context.Context) bool {
	if w.quitting.Load() || w.tray == nil || !w.tray.visible() {
		return false
	}
	runtime.WindowHide(wails)
	return true
}

// follow raises the window for each later start of Hearth.
func (w *window) follow(raise <-chan struct{}) {
	for {
		select {
		case _, open := <-raise:
			if !open {
				raise = nil
				continue
			}
			w.show()
		case <-w.ended:
			return
		}
	}
}

// forward sends the feed to the page. The first update after a quiet spell goes at once.
func (w *window) forward(updates *service.Subscription) {
	defer updates.Close()
	for {
		select {
		case <-updates.Ready():
			wails := w.context()
			if batch := updates.Take(); len(batch) > 0 {
				runtime.EventsEmit(wails, eventUpdates, batch)
				time.Sleep(frame)
			}
		case <-w.ended:
			return
		}
	}
}
