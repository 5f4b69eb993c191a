package engine

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	system "github.com/shirou/gopsutil/v4/process"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"hearth/backend/core"
	"hearth/tests/kit/modelkit"
)

func TestMain(m *testing.M) {
	modelkit.AsEngine()
	goleak.VerifyTestMain(m)
}

// rig is a Supervisor on a clock that only the test moves.
type rig struct {
	*Supervisor
	t      *testing.T
	mu     sync.Mutex
	now    time.Time
	tick   time.Duration
	timers []func()
}

func newRig(t *testing.T) *rig {
	r := &rig{t: t}
	clock := Clock{
		Now: func() time.Time { return r.advance(r.tick) },
		// Stopping never succeeds, as when a timer has just fired.
		AfterFunc: func(wait time.Duration, f func()) func() bool {
			require.Equal(t, 15*time.Minute, wait)
			r.timers = append(r.timers, f)
			return func() bool { return false }
		},
	}
	r.Supervisor = New(clock, func() time.Duration { return 15 * time.Minute }, func() {})
	t.Cleanup(r.Close)
	return r
}

func (r *rig) advance(by time.Duration) time.Time {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.now = r.now.Add(by)
	return r.now
}

func spec(model string) Spec {
	self, _ := os.Executable()
	return Spec{ID: model, Name: model, Server: self, Weights: model, Context: 4096, GPU: strings.HasSuffix(model, "gpu")}
}

func (r *rig) try(model string) (Lease, error) {
	return r.Acquire(r.t.Context(), spec(model), func(core.Progress) {})
}

type standIn struct {
	PID       int32
	Args, Env []string
}

func (r *rig) acquire(model string) (lease Lease, engine standIn) {
	lease, err := r.try(model)
	require.NoError(r.t, err)
	response, err := lease.HTTP.Get(lease.URL + "/who")
	require.NoError(r.t, err)
	defer response.Body.Close()
	require.NoError(r.t, json.NewDecoder(response.Body).Decode(&engine))
	return lease, engine
}

func (s standIn) running() bool {
	exists, _ := system.PidExists(s.PID)
	return exists
}

func TestTheEngineIsPrivateAndLeavesNothingBehind(t *testing.T) {
	t.Setenv("LLAMA_ARG_TOOLS", "all")
	long := filepath.Join(t.TempDir(), strings.Repeat("long", 30))
	require.NoError(t, os.Mkdir(long, 0o700))
	t.Setenv("XDG_RUNTIME_DIR", long)
	t.Setenv("TMPDIR", long)
	r := newRig(t)
	lease, engine := r.acquire("a")
	require.NotContains(t, strings.Join(engine.Args, " "), lease.Key)
	require.Contains(t, engine.Env, "LLAMA_API_KEY="+lease.Key)
	require.NotContains(t, engine.Env, "LLAMA_ARG_TOOLS=all")
	dir := r.current.link.dir
	if info, _ := os.Stat(dir); runtime.GOOS != "windows" {
		require.Equal(t, os.FileMode(0o700), info.Mode().Perm())
		require.Equal(t, dir, filepath.Dir(engine.Args[slices.Index(engine.Args, "--host")+1]))
	}
	r.Close()
	require.False(t, engine.running())
	require.NoDirExists(t, dir)
}

func TestItIsSharedAndUnloadedOnlyWhenIdle(t *testing.T) {
	r := newRig(t)
	first, engine := r.acquire("a")
	first.Release()
	second, again := r.acquire("a")
	require.Equal(t, engine.PID, again.PID)
	first.Release()
	r.timers[0]()
	require.Equal(t, State{ID: "a"}, r.State())
	require.True(t, core.HasCode(r.Unload("a"), core.CodeBusy))
	require.NoError(t, second.Failure())
	second.Release()
	r.timers[1]()
	require.Equal(t, State{}, r.State())
	require.False(t, engine.running())
}

func TestSwitchingWaitsForTheOtherModelsAnswer(t *testing.T) {
	r := newRig(t)
	first, engine := r.acquire("a")
	var labels []string
	_, err := r.Acquire(t.Context(), spec("b"), func(progress core.Progress) {
		if labels = append(labels, progress.Label); len(labels) == 1 {
			require.True(t, engine.running())
			first.Release()
		}
	})
	require.NoError(t, err)
	require.Equal(t, "Waiting for a to finish", labels[0])
	require.False(t, engine.running())
}

func TestRestartsHaveALimitThatLapses(t *testing.T) {
	r := newRig(t)
	for crashes := range maxCrashes {
		lease, engine := r.acquire("gpu")
		require.Equal(t, crashes == maxCrashes-1, slices.Contains(engine.Args, "--device"), "only the last try is on the processor")
		_, err := lease.HTTP.Get(lease.URL + "/crash") //nolint:bodyclose // There is no response.
		require.Error(t, err)
		require.ErrorContains(t, lease.Failure(), "“GGML_ASSERT(n_tokens > 0) failed”")
		lease.Release()
	}
	_, err := r.try("gpu")
	require.ErrorContains(t, err, "stopped restarting")
	require.ErrorContains(t, err, "GGML_ASSERT")
	r.advance(crashWindow + time.Second)
	r.acquire("gpu")
}

func TestLoadsThatFail(t *testing.T) {
	r := newRig(t)
	_, err := r.try("broken")
	require.ErrorContains(t, err, "unknown model architecture: 'novel'")
	require.ErrorContains(t, err, "too old")

	lease, _ := r.acquire("no-gpu")
	require.Contains(t, r.State().Note, "runs on the processor")
	lease.Release()

	ctx, cancel := context.WithCancel(t.Context())
	_, err = r.Acquire(ctx, spec("stuck"), func(core.Progress) { cancel() })
	require.ErrorIs(t, err, context.Canceled)
	require.NoError(t, r.Unload("stuck"))

	r.tick = time.Minute
	_, err = r.try("stuck")
	require.ErrorContains(t, err, "no progress")
}

func TestAProcessorReadsThePromptInSmallBatches(t *testing.T) {
	r := newRig(t)
	for model, small := range map[string]bool{"plain": true, "gpu": false, "no-gpu": true} {
		lease, engine := r.acquire(model)
		require.Equal(t, small, slices.Contains(engine.Args, "--batch-size"), model)
		lease.Release()
	}
}
