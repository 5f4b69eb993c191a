//go:build unix

package extract

// isLocked is never true here: a lock does not stop others from reading.
func isLocked(error) bool { return false }
