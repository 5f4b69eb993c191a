//go:build unix

package files

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/tests/kit"
)

// callsOn is every tool's call on the file a.py in folder.
func callsOn(folder string) map[string]args {
	file := filepath.Join(folder, "a.py")
	return map[string]args{
		"read_file": {"path": file}, "list_symbols": {"path": file}, "list_files": {"path": folder}, "find_files": {"path": folder},
		"search_files": {"path": folder, "pattern": "."}, "write_file": {"path": file, "content": "x"},
		"edit_file": {"path": file, "old": "same", "new": "x"}, "make_folder": {"path": folder + "/new"},
		"move_files": {"paths": file, "to": "moved/"}, "copy_files": {"paths": folder + "/*.py", "to": "copied/"}, "delete_files": {"paths": file},
	}
}

func TestALinkSwappedInAfterTheJudgementLeadsNowhere(t *testing.T) {
	require.Len(t, callsOn(""), len(Tools()))
	for name := range callsOn("") {
		for _, inside := range []bool{true, false} {
			d := newDesk(t, nil)
			base := map[bool]string{true: d.env.Workspace, false: d.outside}[inside]
			folder, secret := filepath.Join(base, "folder"), filepath.Join(base, "secret")
			kit.WriteFile(t, folder, "in/a.py", "same")
			action := run(t, d, name, callsOn(folder + "/in")[name])
			require.NoError(t, os.Rename(folder, secret))
			require.NoError(t, os.Symlink("secret", folder))
			before := kit.Tree(base)
			require.ErrorContains(t, action(), "replaced by a link", name)
			require.Equal(t, before, kit.Tree(base), name)
		}
	}
}

func TestPrepareTellsNothingOfGuardedPlaces(t *testing.T) {
	d := newDesk(t, map[string]string{"keys/a.py": "same kestrel", "open/b": "kestrel"})
	d.env.Denied = []string{d.path("keys")}
	for _, folder := range []string{d.path("keys"), d.outside, d.outside + "/missing"} {
		for name, arguments := range callsOn(folder) {
			action := d.prepare(name, arguments)
			require.NotEmpty(t, append(action.Paths, action.Writes...), name)
			if folder == d.path("keys") {
				require.Nil(t, action.Preview, name)
				d.refuses("protected place", name, arguments)
			}
		}
	}
	kit.WriteFile(t, d.outside, "a.py", "kestrel")
	require.NoError(t, os.Symlink(d.outside, d.path("out")))
	require.NoError(t, os.Symlink("keys/a.py", d.path("key.py")))
	require.NoError(t, syscall.Mkfifo(d.path("pipe"), 0o600))
	require.Equal(t, "open/b:1: kestrel", d.call("search_files", args{"pattern": "kestrel"}).Text)
	require.Equal(t, "key.py (link)\nopen/\n  b\nout (link)\npipe", d.call("list_files", nil).Text)
	d.refuses("a device or a pipe", "edit_file", args{"path": "pipe", "old": "a", "new": "b"})

	require.Equal(t, []string{d.path("key.py")}, d.prepare("delete_files", args{"paths": "**/*.py"}).Writes)
	d.call("delete_files", args{"paths": "out"})
	require.FileExists(t, filepath.Join(d.outside, "a.py"))
}
