package files

import (
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/backend/core"
)

func TestABatchIsWhatItsCardShowed(t *testing.T) {
	d := newDesk(t, map[string]string{
		"a.tmp": "", "sub/B.TMP": "", "cache.tmp/x.tmp": "", "cache.tmp/y": "", "keep": "", ".git/c.tmp": "", "node_modules/d.tmp": "", "[a].txt": "", "a.txt": "",
	})
	action := d.prepare("delete_files", args{"paths": []string{"**/*.tmp", "a.tmp", "[a].txt"}})
	require.Equal(t, "4 items (5 files in all)", action.Target)
	require.Equal(t, []string{"[a].txt", "a.tmp", "cache.tmp/ (2 files)", "sub/B.TMP"}, action.Items)
	require.Equal(t, []core.Risk{core.RiskWrite, core.RiskDestructive}, action.Risks)
	d.put("later.tmp", "")
	_, err := action.Run(t.Context())
	require.NoError(t, err)
	require.Equal(t, ".git/ (not opened)\na.txt\nkeep\nlater.tmp\nnode_modules/\n  d.tmp\nsub/", d.call("list_files", nil).Text)

	remove := run(t, d, "delete_files", args{"paths": []string{"keep", "sub"}})
	d.put("sub/precious", "")
	require.ErrorContains(t, remove(), "changed since it was shown")
	require.FileExists(t, d.path("keep"))
	d.refuses("Nothing matches", "delete_files", args{"paths": "*.none"})
	d.refuses("workspace itself", "delete_files", args{"paths": "."})
}

func TestWhereAMoveOrCopyGoes(t *testing.T) {
	for _, c := range [][3]string{
		{"*.md", "docs", "docs/a.md"}, {"a.md", "archive", "archive/a.md"}, {"a.md", "new/c.md", "new/c.md"}, {"a.md", "v1.2/", "v1.2/a.md"},
		{"a.md", "sub", "sub/a.md"}, {"sub", "other", "other/s.md"}, {"sub", "other/", "other/sub/s.md"}, {"**/*.md", "sub", "sub/a.md"},
	} {
		for _, name := range []string{"move_files", "copy_files"} {
			d := newDesk(t, map[string]string{"a.md": "text", "b.md": "", "sub/s.md": "text"})
			before := d.tree()
			action := d.prepare(name, args{"paths": c[0], "to": c[1]})
			require.Equal(t, before, d.tree())
			_, err := action.Run(t.Context())
			require.NoError(t, err)
			require.Equal(t, before["a.md"], d.tree()[d.path(c[2])[len(d.env.Workspace)+1:]], c)
			require.Equal(t, name == "copy_files", exists(d.env, d.path("a.md")) && exists(d.env, d.path("sub")), c)
		}
	}
}

func TestAMoveOrCopyNeverOverwrites(t *testing.T) {
	for _, name := range []string{"move_files", "copy_files"} {
		d := newDesk(t, map[string]string{"a.md": "1", "b.md": "2", "sub/b.md": "3"})
		d.refuses("exists already", name, args{"paths": "a.md", "to": "b.md"})
		d.refuses("exists already", name, args{"paths": "*.md", "to": "sub"})
		d.refuses("both become", name, args{"paths": "**/b.md", "to": "new"})
		d.refuses("inside itself", name, args{"paths": "sub", "to": "sub/in"})
		later := run(t, d, name, args{"paths": "a.md", "to": "c.md"})
		d.put("c.md", "mine")
		require.ErrorContains(t, later(), "exists already")
		before := d.tree()
		require.ErrorContains(t, transfer(t.Context(), d.path("a.md"), d.path("c.md"), name == "move_files"), "exists already")
		require.Equal(t, before, d.tree())
	}
}
