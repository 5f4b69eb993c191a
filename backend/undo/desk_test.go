//go:build unix

package undo

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/backend/platform/database"
	"hearth/backend/platform/paths"
	"hearth/tests/kit"
)

// desk is a workspace and the store that records it.
type desk struct {
	*testing.T
	*Store
	home, work string
}

func newDesk(t *testing.T, setUp string) *desk {
	d := &desk{T: t, home: t.TempDir(), work: paths.Real(t.TempDir())}
	t.Cleanup(func() { _ = d.shell("chmod -R u+rwx .") })
	d.restart()
	d.user(setUp)
	return d
}

func (d *desk) restart() {
	db, err := database.Open(d.Context(), d.home, Schema())
	require.NoError(d, err)
	d.Cleanup(func() { _ = db.Close() })
	d.Store = Open(db, filepath.Join(d.home, "undo"))
}

func (d *desk) shell(script string) error {
	command := exec.Command("sh", "-ec", script)
	command.Dir = d.work
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, output)
	}
	return nil
}

func (d *desk) user(script string)       { require.NoError(d, d.shell(script)) }
func (d *desk) path(name string) string  { return filepath.Join(d.work, name) }
func (d *desk) tree() map[string]string  { return kit.Tree(d.work) }
func (d *desk) origin(run string) Origin { return Origin{run, "talk", d.work, "Tidy up"} }

func (d *desk) record(run string, target Target, script string) bool {
	changed, err := d.Record(d.Context(), d.origin(run), target, func() error { return d.shell(script) })
	require.NoError(d, err)
	return changed
}

func (d *desk) command(run, script string) bool {
	return d.record(run, Target{Workspace: true}, script)
}

// reaches checks that an Undo or a Redo gives that tree.
func (d *desk) reaches(tree map[string]string, restore func(context.Context, string, bool) ([]string, error), run string) {
	d.Helper()
	conflicts, err := restore(d.Context(), run, false)
	require.NoError(d, err)
	require.Empty(d, conflicts)
	require.Equal(d, tree, d.tree())
}

func (d *desk) run(id string) Run {
	run, err := d.Get(d.Context(), id)
	require.NoError(d, err)
	return run
}

const project = `mkdir -p sub/deep empty locked .git; echo one > a; echo two > sub/b; echo three > sub/deep/c; echo x > .git/HEAD
	echo ro > locked/f; chmod 400 locked/f; chmod 555 locked; chmod 755 sub/b; ln -s a link; ln -s nowhere dangling`
