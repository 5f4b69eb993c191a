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
	"hearth/tests/kit"
)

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
	d.reaches(before, d.Undo, "r")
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
	d.reaches(before, d.Undo, run.ID)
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
	d.reaches(before, d.Undo, "r")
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
		d.reaches(trees[i], d.Undo, fmt.Sprint(i))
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
