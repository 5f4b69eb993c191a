package files

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/backend/platform/paths"
	"hearth/tests/kit"
)

func TestAMoveToAnotherDisk(t *testing.T) {
	other, err := os.MkdirTemp("/dev/shm", "hearth-test-")
	if err != nil {
		t.Skip("there is no second file system to move to")
	}
	defer os.RemoveAll(other)
	d := newDesk(t, map[string]string{"sub/a": "one", "sub/deep/b": "two"})
	require.NoError(t, os.Symlink("a", d.path("sub/link")))
	before := kit.Tree(d.path("sub"))
	d.call("move_files", args{"paths": "sub", "to": other})
	require.Equal(t, before, kit.Tree(filepath.Join(paths.Real(other), "sub")))
	require.NoDirExists(t, d.path("sub"))
}
