//go:build unix

package undo

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/backend/core"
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
func (d *desk) reaches(tree map[string]string, restore func(context.Context, string, bool) ([]string, error), run string, overwrite bool) {
	d.Helper()
	conflicts, err := restore(d.Context(), run, overwrite)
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

func TestUndoAndRedoAfterARestart(t *testing.T) {
	for _, script := range []string{
		`rm -r sub empty link; mv a moved; touch made`, `rm -r sub; echo file > sub; rm a; mkdir -p a/b; ln -sf sub link`,
		`chmod 755 locked; rm -rf locked`, `chmod 755 locked; touch locked/new; chmod 555 locked`, `chmod 000 a sub/deep/c sub/deep sub`,
		`chmod 644 sub`, `rm -r sub; ln -s empty sub`, `mkfifo pipe; rm pipe; echo new > "$(printf 'caf\303\251\n')"`, `chmod 2750 empty; chmod 500 .`,
	} {
		d := newDesk(t, project)
		before := d.tree()
		require.True(t, d.command("r", script), script)
		after := d.tree()
		d.restart()
		d.reaches(before, d.Undo, "r", false)
		require.True(t, d.run("r").Undone)
		d.restart()
		d.reaches(after, d.Redo, "r", false)
		d.reaches(before, d.Undo, "r", false)
	}
}

func TestARunHasOneList(t *testing.T) {
	d := newDesk(t, project)
	require.False(t, d.command("idle", `cat a; touch a`))
	d.command("r", `mv sub/b b; echo ONE > a; echo y > .git/HEAD; touch .git/index brief`)
	d.record("r", Target{Paths: []string{d.path("new/folder/n"), d.path("brief"), d.path("link")}}, `mkdir -p new/folder; rm brief link`)
	runs, err := d.Runs(t.Context(), "talk")
	require.NoError(t, err)
	require.Len(t, runs, 1)
	require.Equal(t, []Change{
		{Path: d.path(".git"), Kind: Changed, Folder: true}, {Path: d.path("a"), Kind: Changed}, {Path: d.path("b"), Kind: Moved, From: d.path("sub/b")},
		{Path: d.path("link"), Kind: Removed}, {Path: d.path("new"), Kind: Added, Folder: true}, {Path: d.path("new/folder"), Kind: Added, Folder: true},
	}, runs[0].Changes)
	view, err := d.Diff(t.Context(), "r", d.path("a"))
	require.NoError(t, err)
	require.Equal(t, core.View{Kind: "diff", Text: "--- a/a\n+++ b/a\n@@ -1 +1 @@\n-one\n+ONE\n"}, view)
}

func TestNewestGoesBackRunByRun(t *testing.T) {
	d := newDesk(t, project)
	trees := []map[string]string{}
	for i := range 3 {
		trees = append(trees, d.tree())
		// The same size, and the same time of modification.
		d.command(fmt.Sprint(i), fmt.Sprintf(`echo on%d > a; touch -t 202001010000 a`, i))
	}
	for i := 2; i >= 0; i-- {
		run, err := d.Newest(t.Context(), d.work)
		require.NoError(t, err)
		d.reaches(trees[i], d.Undo, run.ID, false)
	}
	_, err := d.Newest(t.Context(), d.work)
	require.True(t, core.HasCode(err, core.CodeNotFound))
}

func TestTheUsersLaterWorkIsNeverLost(t *testing.T) {
	for later, want := range map[string]string{
		`echo mine > a`: "a", `mkdir made/own; echo mine > made/own/x`: "made/own", `rm a`: "a", `chmod 600 a`: "a",
		`mv sub/deep .git/deep; ln -s ../.git/deep sub/deep`: "sub/deep",
	} {
		d := newDesk(t, project)
		d.command("r", `echo run > a; mkdir made; touch made/m; rm sub/deep/c`)
		d.user(later)
		mine := d.tree()
		conflicts, err := d.Undo(t.Context(), "r", false)
		require.NoError(t, err)
		require.Equal(t, []string{d.path(want)}, conflicts, later)
		require.Equal(t, mine, d.tree())

		_, err = d.Undo(t.Context(), "r", true)
		require.NoError(t, err)
		d.user(`test "$(cat a sub/deep/c)" = "$(printf 'one\nthree')"; test ! -e made; test ! -e .git/deep/c`)
		d.reaches(mine, d.Redo, "r", false)
	}
}

func TestAFailedOrCancelledChangeIsRecorded(t *testing.T) {
	d := newDesk(t, project)
	before := d.tree()
	ctx, cancel := context.WithCancel(t.Context())
	changed, err := d.Record(ctx, d.origin("r"), Target{Workspace: true}, func() error {
		d.user(`rm -r sub`)
		cancel()
		return ctx.Err()
	})
	require.True(t, changed)
	require.ErrorIs(t, err, context.Canceled)
	d.reaches(before, d.Undo, "r", false)
}

func TestAKillInTheMiddleOfACommand(t *testing.T) {
	if home := os.Getenv("UNDO_TEST_HOME"); home != "" {
		d := &desk{T: t, home: home, work: os.Getenv("UNDO_TEST_WORK")}
		d.restart()
		d.command("r", `rm -r sub; echo half > a; kill -9 $PPID`)
	}
	d := newDesk(t, project)
	before := d.tree()
	victim := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	victim.Env = append(os.Environ(), "UNDO_TEST_HOME="+d.home, "UNDO_TEST_WORK="+d.work)
	require.ErrorContains(t, victim.Run(), "killed")
	require.NoDirExists(t, d.path("sub"))
	run, err := d.Newest(t.Context(), d.work)
	require.NoError(t, err)
	require.Equal(t, caveatInterrupted, run.Caveat)
	d.reaches(before, d.Undo, run.ID, false)
}

func TestAnUndoThatStoppedHalfWayGoesOn(t *testing.T) {
	d := newDesk(t, project)
	before := d.tree()
	d.command("r", `rm -r sub; echo file > sub; echo new > a; chmod 755 locked; rm -f locked/f; chmod 555 locked`)
	all, err := database.All(t.Context(), d.db, (*difference).columns, selectDifferences, d.run("r").key)
	require.NoError(t, err)
	p, err := makePlan(d.newScan(t.Context(), nil, &batch{Store: d.Store}), all, false)
	require.NoError(t, err)
	require.NoError(t, d.prepare(t.Context(), d.run("r").key, p.ordered(), true))
	d.user(`chmod 755 locked; rm sub; mkdir -m 700 sub; echo one > a; echo tw > sub/` + tempName)
	d.restart()
	d.reaches(before, d.Undo, "r", false)
}

func TestNothingRunsWithoutItsBeforeState(t *testing.T) {
	d := newDesk(t, project)
	kit.WriteFile(t, d.folder, "contents", "in the way")
	_, err := d.Record(t.Context(), d.origin("r"), Target{Workspace: true}, func() error { return d.shell(`rm a`) })
	require.Error(t, err)
	require.FileExists(t, d.path("a"))
}

func TestADamagedCopyChangesNothing(t *testing.T) {
	d := newDesk(t, project)
	d.command("r", `rm -r sub a`)
	after := d.tree()
	d.user(`for f in $(grep -rl three ` + d.contentsFolder() + `); do echo wrong > $f; done`)
	_, err := d.Undo(t.Context(), "r", false)
	require.True(t, core.HasCode(err, core.CodeDamaged), err)
	require.Equal(t, after, d.tree())
}

func TestWhatIsTooLargeSaysSo(t *testing.T) {
	d := newDesk(t, project+`; echo a very long film > film`)
	whole := Target{Workspace: true}
	require.Empty(t, d.Obstacle(t.Context(), d.origin("r"), whole))

	d.Limits.FileBytes = 10
	require.Contains(t, d.Obstacle(t.Context(), d.origin("r"), whole), d.path("film"))
	d.command("r", `mkdir films; mv film films; rm a`)
	require.Equal(t, caveatUnkept, d.run("r").Caveat)
	_, err := d.Undo(t.Context(), "r", false)
	require.NoError(t, err)
	d.user(`test -f a; test -f films/film`)

	d.Limits.Entries = 5
	require.Contains(t, d.Obstacle(t.Context(), d.origin("big"), whole), "too large")
	require.True(t, d.command("big", `rm a`))
	require.NoFileExists(t, d.path("a"))
	require.Equal(t, caveatTooLarge, d.run("big").Caveat)
}

func TestSkippedPlacesAreNotCopied(t *testing.T) {
	d := newDesk(t, project)
	d.record("r", Target{Workspace: true, Skip: []string{d.path("sub/deep")}}, `rm a; echo other > sub/deep/c`)
	require.Equal(t, 1, d.run("r").Count)
	d.user(`grep -rq two ` + d.folder + `; ! grep -rq three ` + d.folder)
}

func TestTheOldestRunsExpire(t *testing.T) {
	d := newDesk(t, `echo 0 > a`)
	d.Limits.StoreBytes = 6 * blockBytes
	var trees []map[string]string
	for i := range 10 {
		trees = append(trees, d.tree())
		d.command(fmt.Sprint(i), fmt.Sprintf(`echo %d > a`, i+1))
	}
	kept, err := filepath.Glob(filepath.Join(d.contentsFolder(), "*", "*"))
	require.NoError(t, err)
	require.LessOrEqual(t, len(kept), 6)
	i := 9
	for ; !d.run(fmt.Sprint(i)).Expired; i-- {
		d.reaches(trees[i], d.Undo, fmt.Sprint(i), false)
	}
	require.Less(t, i, 7)
	require.Len(t, d.run("0").Changes, 1)
	_, err = d.Undo(t.Context(), "0", true)
	require.True(t, core.HasCode(err, core.CodeLimit))
}

func TestWritersTakeTurns(t *testing.T) {
	d := newDesk(t, project)
	other := *d
	other.restart()
	_, err := d.Record(t.Context(), d.origin("first"), Target{Workspace: true}, func() error {
		ctx, cancel := context.WithTimeout(t.Context(), 5*lockPoll)
		defer cancel()
		_, err := other.Record(ctx, d.origin("second"), Target{Paths: []string{d.path("a")}}, func() error { return errors.New("ran out of turn") })
		require.ErrorIs(t, err, context.DeadlineExceeded)
		runs, err := other.Runs(t.Context(), "talk")
		require.Empty(t, runs)
		return errors.Join(err, d.shell(`rm a`))
	})
	require.NoError(t, err)
	require.Empty(t, d.run("first").Caveat)
}
