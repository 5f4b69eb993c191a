package owner

// On Windows each user has a temporary folder of their own.
func isPrivate(string) bool { return true }
