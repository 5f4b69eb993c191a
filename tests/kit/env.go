// Package kit holds what tests in several packages share.
package kit

import (
	"os"
	"path/filepath"
	"testing"
)

// Binary is the built hearth, whose folder also holds lib.
func Binary(t testing.TB) string {
	return fromMake(t, "HEARTH_TEST_BINARY", "make test")
}

// ModelCache is a HEARTH_CACHE with the engine, the test model and the embedding model. Tests only read it.
func ModelCache(t testing.TB) string {
	return fromMake(t, "HEARTH_TEST_CACHE", "make test-full")
}

func fromMake(t testing.TB, variable, command string) string {
	t.Helper()
	if os.Getenv(variable) == "" {
		t.Skipf("%s is not set: run `%s`", variable, command)
	}
	return os.Getenv(variable)
}

// WriteFile writes a file below dir, making its folders, and gives its path.
func WriteFile(t testing.TB, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
