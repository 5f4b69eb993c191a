package sandbox

import "io"

// Detect tries Seatbelt out, since it cannot be used from inside another sandbox.
func Detect() Sandbox {
	trial, err := Sandbox{Seatbelt: true}.Start(Policy{Dir: "/usr"}, Command{Args: []string{"/usr/bin/true"}, Output: io.Discard})
	return Sandbox{Seatbelt: err == nil && trial.Wait() == 0}
}
