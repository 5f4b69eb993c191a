//go:build !bindings

package desktop

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/assetserver"
	"github.com/wailsapp/wails/v2/pkg/options/linux"
	"github.com/wailsapp/wails/v2/pkg/options/mac"

	"hearth/assets/icons"
	"hearth/backend/core"
	"hearth/backend/service"
	"hearth/frontend"
)

// Run shows the window until the user quits or ctx ends. If the home could not be opened, h is nil and the
// window shows failure. Each value on raise brings the window to the front. If the system will not end the window,
// as under a file dialog, Run cannot return, and calls abandon instead.
func Run(ctx context.Context, h *service.Hearth, failure error, raise <-chan struct{}, abandon func()) error {
	page, err := fs.Sub(frontend.Dist, "dist")
	if err != nil {
		return err
	}
	closeInspector()
	w := newWindow()
	defer close(w.ended)
	// With no home there is nothing to keep running, so closing the window quits.
	if h != nil {
		w.tray = startTray(func() { w.fillTray(h) })
		defer w.tray.end()
		go w.forward(h.Feed.Subscribe())
	}
	defer context.AfterFunc(ctx, w.quit)()
	go w.follow(raise)
	go w.abandonIfStuck(abandon)

	app := &options.App{
		Title:                    "Hearth",
		Width:                    1180,
		Height:                   780,
		MinWidth:                 480,
		MinHeight:                480,
		BackgroundColour:         background(h),
		AssetServer:              &assetserver.Options{Assets: page},
		Bind:                     Bound(h, &Shell{window: w, failure: core.AsProblem(failure)}),
		ErrorFormatter:           problemJSON,
		EnableDefaultContextMenu: true,
		DragAndDrop:              &options.DragAndDrop{EnableFileDrop: true},
		OnDomReady:               w.opened,
		OnBeforeClose:            w.hideInsteadOfClosing,
		// WebKitGTK's GPU path leaves the window blank with some drivers.
		Linux: &linux.Options{Icon: icons.PNG, ProgramName: "hearth", WebviewGpuPolicy: linux.WebviewGpuPolicyNever},
		Mac:   &mac.Options{About: &mac.AboutInfo{Title: "Hearth", Message: "Your personal AI agent.", Icon: icons.PNG}},
	}
	fitSystem(app)
	return runWails(app)
}

// runWails explains the panic with which Wails meets a display that does not answer.
func runWails(app *options.App) (err error) {
	defer func() {
		switch fault := recover(); {
		case fault == nil:
		case fmt.Sprint(fault) == "failed to init GTK":
			err = core.Fail(core.CodeUnreachable, "The window cannot open, because the display %s does not answer.",
				cmp.Or(os.Getenv("WAYLAND_DISPLAY"), os.Getenv("DISPLAY"))).
				Try("Start Hearth from your desktop, or run `hearth chat` to talk in this terminal.")
		default:
			panic(fault)
		}
	}()
	return wails.Run(app)
}

// problemJSON is a string because Wails's script turns whatever it is given into an Error's message.
func problemJSON(err error) any {
	encoded, _ := json.Marshal(core.AsProblem(err))
	return string(encoded)
}

// background is what shows before the page is drawn. The colours are the page's --bg.
func background(h *service.Hearth) *options.RGBA {
	if h != nil && h.Settings.Get().Appearance.Theme == "dark" {
		return &options.RGBA{R: 0x1e, G: 0x1c, B: 0x1a, A: 255}
	}
	return &options.RGBA{R: 0xfc, G: 0xfa, B: 0xf7, A: 255}
}
