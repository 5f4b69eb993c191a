//go:build unix

package documents

import (
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPipeIsNeverOpened(t *testing.T) {
	f := newFixture(t)
	pipe := filepath.Join(f.dir, "pipe.txt")
	require.NoError(t, syscall.Mkfifo(pipe, 0o600))
	assert.Equal(t, Report{Skipped: 1, Failed: []Failure{}}, f.add("", f.dir))
	assert.ErrorContains(t, Summarise(f.add("", pipe).Failed), "pipe.txt is a device or a pipe")
}
