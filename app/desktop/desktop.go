// Package desktop is the window and the tray icon. It is the only importer of Wails.
package desktop

import (
	"context"
	"errors"

	"hearth/backend/service"
)

// Run shows the window until the user quits or ctx ends. If the home could not be opened, h is nil and the
// window shows failure. Each value on raise brings the window to the front.
func Run(_ context.Context, _ *service.Hearth, failure error, _ <-chan struct{}) error {
	return errors.Join(failure, errors.ErrUnsupported)
}
