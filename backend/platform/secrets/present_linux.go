package secrets

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/godbus/dbus/v5"
)

const (
	secretService = "org.freedesktop.secrets"
	busTimeout    = 5 * time.Second
)

// present looks for a Secret Service itself, because the library would start a session bus where there is none.
func present(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, busTimeout)
	defer cancel()
	noBus := errors.New("there is no desktop session bus")
	bus, err := dbus.SessionBusPrivateNoAutoStartup(dbus.WithContext(ctx))
	if err != nil {
		return noBus
	}
	defer bus.Close()
	if bus.Auth(nil) != nil || bus.Hello() != nil {
		return noBus
	}
	for _, method := range []string{"ListNames", "ListActivatableNames"} {
		var names []string
		if err := bus.BusObject().CallWithContext(ctx, "org.freedesktop.DBus."+method, 0).Store(&names); err != nil {
			return err
		}
		if slices.Contains(names, secretService) {
			return nil
		}
	}
	return errors.New("no Secret Service is running")
}
