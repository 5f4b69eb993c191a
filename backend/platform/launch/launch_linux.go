package launch

import (
	"context"
	"net/url"
	"path/filepath"

	"github.com/godbus/dbus/v5"
)

func open(target string) error { return start(target, "xdg-open", target) }

// show selects the file where the file manager can be asked to, and otherwise opens its folder.
func show(path string) error {
	if selectInFileManager(path) == nil {
		return nil
	}
	return open(filepath.Dir(path))
}

func selectInFileManager(path string) error {
	bus, err := dbus.SessionBusPrivateNoAutoStartup()
	if err != nil {
		return err
	}
	defer bus.Close()
	if err := bus.Auth(nil); err != nil {
		return err
	}
	if err := bus.Hello(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), 3*patience)
	defer cancel()
	address := url.URL{Scheme: "file", Path: path}
	return bus.Object("org.freedesktop.FileManager1", "/org/freedesktop/FileManager1").
		CallWithContext(ctx, "org.freedesktop.FileManager1.ShowItems", 0, []string{address.String()}, "").Err
}
