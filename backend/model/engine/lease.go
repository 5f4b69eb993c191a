package engine

import "net/http"

// Lease is the use of a running engine. The model stays loaded until Release.
type Lease struct {
	// URL ends in /v1. Only HTTP can reach it, and each request carries Key as a bearer token.
	URL  string
	Key  string
	HTTP *http.Client
	// Context is the window in tokens. The engine's two slots, 0 and 1, share it.
	Context int

	release func()
	failure func() error
}

// Release ends the use. Calling it again does nothing.
func (l Lease) Release() { l.release() }

// Failure is for after a failed request: it explains the engine's death, with its last words, or gives nil if the
// engine still runs. The next Acquire starts it again, unless it has crashed too often.
func (l Lease) Failure() error { return l.failure() }
