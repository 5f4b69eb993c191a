package worker

import (
	"context"
	"errors"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hearth/backend/core"
	"hearth/backend/platform/process"
)

func TestMain(m *testing.M) {
	process.AsWorker(map[string]func([]string) error{"test": func([]string) error {
		return Serve(func(order string) (int, error) {
			switch order {
			case "crash":
				panic("boom")
			case "hang":
				time.Sleep(time.Hour)
			case "refuse":
				return 0, core.Fail(core.CodeInvalid, "No.").Try("Ask nicely.")
			}
			return os.Getpid(), nil
		})
	}})
	os.Exit(m.Run())
}

func TestChildIsKeptUntilItFails(t *testing.T) {
	client := NewClient[string, int]("test", time.Hour)
	defer client.Close()
	pid := func(args ...string) int {
		pid, err := client.Call(t.Context(), time.Hour, "pid", args...)
		require.NoError(t, err)
		return pid
	}
	first := pid()
	_, err := client.Call(t.Context(), time.Hour, "refuse")
	assert.Equal(t, core.Fail(core.CodeInvalid, "No.").Try("Ask nicely."), err)
	assert.Equal(t, first, pid())

	_, err = client.Call(t.Context(), time.Hour, "crash")
	died, _ := errors.AsType[*Died](err)
	assert.Equal(t, &Died{"panic: boom"}, died)
	assert.NotEqual(t, first, pid())

	_, err = client.Call(t.Context(), time.Millisecond, "hang")
	assert.ErrorIs(t, err, os.ErrDeadlineExceeded)
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(10*time.Millisecond, cancel)
	_, err = client.Call(ctx, time.Hour, "hang")
	assert.ErrorIs(t, err, context.Canceled)
	assert.NotEqual(t, pid(), pid("other arguments"))
}

func TestIdleChildEnds(t *testing.T) {
	client := NewClient[string, int]("test", time.Millisecond)
	defer client.Close()
	first, err := client.Call(t.Context(), time.Hour, "pid")
	require.NoError(t, err)
	require.Eventually(t, func() bool {
		pid, err := client.Call(t.Context(), time.Hour, "pid")
		return err == nil && pid != first
	}, time.Minute, 50*time.Millisecond)
}
