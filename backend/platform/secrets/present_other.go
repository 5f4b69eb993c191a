//go:build !linux

package secrets

import "context"

// Windows and macOS always have a keyring.
func present(context.Context) error { return nil }
