package desktop

import (
	"strings"

	"github.com/wailsapp/wails/v2/pkg/runtime"

	"hearth/backend/core"
	"hearth/backend/platform/atomicfile"
	"hearth/backend/platform/launch"
	"hearth/backend/service"
)

// Shell is what the page asks of the desktop around it.
type Shell struct {
	window  *window
	failure *core.Problem
}

// Start is what the page needs before it calls any service.
type Start struct {
	// Failure says why the home could not be opened. No service works then.
	Failure *core.Problem `json:"failure,omitempty"`
	// Update is never set. It makes Wails generate the types of the event stream, which no method returns.
	Update *service.Update `json:"update,omitempty"`
}

// Start says how Hearth started.
func (s *Shell) Start() Start { return Start{Failure: s.failure} }

// PickFiles asks for files. The list is empty if the user cancels.
func (s *Shell) PickFiles(title string) ([]string, error) {
	picked, err := runtime.OpenMultipleFilesDialog(s.window.context(), runtime.OpenDialogOptions{Title: title})
	return append([]string{}, picked...), err
}

// PickFolder asks for a folder. It gives "" if the user cancels.
func (s *Shell) PickFolder(title string) (string, error) {
	return runtime.OpenDirectoryDialog(s.window.context(), runtime.OpenDialogOptions{Title: title})
}

// SaveText asks where to save text, and saves it. It gives the path, or "" if the user cancels.
func (s *Shell) SaveText(title, name, text string) (string, error) {
	path, err := runtime.SaveFileDialog(s.window.context(), runtime.SaveDialogOptions{
		Title: title, DefaultFilename: fileName(name), CanCreateDirectories: true,
	})
	if err != nil || path == "" {
		return "", err
	}
	return path, atomicfile.Write(path, []byte(text), 0o644)
}

// Open opens a document or a folder with its usual application. It refuses programs.
func (s *Shell) Open(path string) error { return launch.Open(path) }

// ShowInFolder shows a file in the file manager.
func (s *Shell) ShowInFolder(path string) error { return launch.Show(path) }

// OpenLink hands a web or mail address to the system.
func (s *Shell) OpenLink(address string) error { return launch.Link(address) }

// Copy puts text on the clipboard.
func (s *Shell) Copy(text string) error { return runtime.ClipboardSetText(s.window.context(), text) }

// Quit ends Hearth, tray and all.
func (s *Shell) Quit() { s.window.quit() }

// fileName replaces what some system forbids in a file's name.
func fileName(name string) string {
	return strings.TrimLeft(strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '-'
		}
		return r
	}, name), ". ")
}
