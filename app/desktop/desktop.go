//go:build !bindings

package desktop

import (
	"context"
	"encoding/json"
	"io/fs"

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
// window shows failure. Each value on raise brings the window to the front.
func Run(ctx context.Context, h *service.Hearth, failure error, raise <-chan struct{}) error {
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
	go w.follow(ctx, raise)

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
