// Package secrets keeps the user's credentials in the system's keyring, and nowhere else.
package secrets

import (
	"context"
	"errors"
	"time"

	"github.com/zalando/go-keyring"

	"hearth/backend/core"
)

const service = "Hearth"

// A locked keyring blocks until the user types its password, and the library cannot be cancelled.
const unlockTime = 60 * time.Second

// Get gives a secret, or "" where none is stored under that name.
func Get(ctx context.Context, name string) (string, error) {
	return call(ctx, func() (string, error) { return keyring.Get(service, name) })
}

// Set stores a secret.
func Set(ctx context.Context, name, secret string) error {
	_, err := call(ctx, func() (string, error) { return "", keyring.Set(service, name, secret) })
	return err
}

// Delete removes a secret, if there is one.
func Delete(ctx context.Context, name string) error {
	_, err := call(ctx, func() (string, error) { return "", keyring.Delete(service, name) })
	return err
}

// Check says whether this system has a keyring. It never asks the user to unlock it.
func Check(ctx context.Context) error {
	if err := present(ctx); err != nil {
		return missing(err)
	}
	return nil
}

func call(ctx context.Context, use func() (string, error)) (string, error) {
	if err := Check(ctx); err != nil {
		return "", err
	}
	type result struct {
		secret string
		err    error
	}
	done := make(chan result, 1)
	go func() {
		secret, err := use()
		done <- result{secret, err}
	}()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case <-time.After(unlockTime):
		return "", locked(errors.New("it did not answer"))
	case got := <-done:
		if got.err != nil && !errors.Is(got.err, keyring.ErrNotFound) {
			return "", locked(got.err)
		}
		return got.secret, nil
	}
}

func missing(cause error) error {
	return core.Fail(core.CodeNoKeyring, "This system has no keyring (%v), and Hearth never writes a key to a plain file.", cause).
		Try("Install GNOME Keyring or KWallet, or give keys in the environment.").Because(cause)
}

func locked(cause error) error {
	return core.Fail(core.CodeNoKeyring, "The keyring is locked or could not be used (%v).", cause).
		Try("Unlock it, then try again.").Because(cause)
}
