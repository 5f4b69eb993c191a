// Command bindings writes the TypeScript for the window's services to frontend/wailsjs.
// Run it from the repository's root with `-tags bindings`, which makes Wails generate instead of opening a window.
package main

import (
	"log"
	"os"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/options"

	"hearth/app/desktop"
)

func main() {
	if err := os.Setenv("tsoutputtype", "interfaces"); err != nil {
		log.Fatal(err)
	}
	// Wails prints every field that it converts.
	quiet, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	if err != nil {
		log.Fatal(err)
	}
	os.Stdout = quiet
	if err := wails.Run(&options.App{Bind: desktop.Bound(nil, &desktop.Shell{})}); err != nil {
		log.Fatal(err)
	}
}
