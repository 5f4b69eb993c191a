package engine

import (
	"context"
	"errors"
	"net/http"
	"time"

	system "github.com/shirou/gopsutil/v4/process"

	"hearth/backend/core"
	"hearth/backend/platform/process"
)

const (
	pollEvery = 50 * time.Millisecond
	// loadPatience is how long a load may show no sign of progress.
	loadPatience = 3 * time.Minute
	healthTime   = 2 * time.Second
)

// instance is one life of an engine, from its start to its end.
type instance struct {
	spec   Spec
	cancel context.CancelFunc
	// link and note are set before ready closes; problem and endedAt before ended does.
	ready, ended chan struct{}
	link         *link
	note         string
	problem      *core.Problem
	endedAt      time.Time

	// The Supervisor's lock guards these. claims only grows, and so tells an idle timer that it is out of date.
	leases, claims int
	stopTimer      func() bool
}

// start leaves the GPU out of the last try before the restart limit, since its driver may be what crashes.
func start(spec Spec, clock Clock, changed func(), lastTry bool) *instance {
	ctx, cancel := context.WithCancel(context.Background())
	i := &instance{spec: spec, cancel: cancel, ready: make(chan struct{}), ended: make(chan struct{}), stopTimer: func() bool { return false }}
	go func() {
		err := context.Canceled
		if !spec.GPU || !lastTry {
			err = i.run(ctx, clock, changed)
		}
		if spec.GPU && ctx.Err() == nil && !i.isReady() {
			i.note = spec.Name + " failed on the graphics card, so it runs on the processor, which is slower."
			err = i.run(ctx, clock, changed, "--device", "none")
		}
		i.problem, i.endedAt = core.AsProblem(err), clock.Now()
		close(i.ended)
		changed()
	}()
	return i
}

// run returns when the process has ended, and says why it did.
func (i *instance) run(ctx context.Context, clock Clock, changed func(), extra ...string) error {
	link, err := newLink()
	if err != nil {
		return err
	}
	defer link.close()
	cmd, err := command(i.spec, link, extra)
	if err != nil {
		return err
	}
	child, err := process.Start(cmd)
	if err != nil {
		return core.Fail(core.CodeEngine, "Hearth could not start the engine: %v.", err).
			Try("Check the engine in Settings → Models, or run `hearth doctor`.").Because(err)
	}
	defer child.Kill()
	if err := awaitLoad(ctx, clock, child, link); err != nil {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		return explain(i.spec.Name+" could not be loaded", err, child.LastWords())
	}
	i.link = link
	close(i.ready)
	changed()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-child.Done():
		return explain("The engine stopped while running "+i.spec.Name, exitOf(child), child.LastWords())
	}
}

func exitOf(child *process.Child) error {
	if err := child.Wait(); err != nil {
		return err
	}
	return errors.New("it exited")
}

// awaitLoad has no fixed deadline: a large model on a slow disk takes minutes, but its memory grows all the while.
func awaitLoad(ctx context.Context, clock Clock, child *process.Child, link *link) error {
	ticker := time.NewTicker(pollEvery)
	defer ticker.Stop()
	usage := system.Process{Pid: int32(child.PID())}
	var written int64
	var mebibytes uint64
	for moved := clock.Now(); !healthy(ctx, link); {
		now := clock.Now()
		if memory, err := usage.MemoryInfo(); err == nil && memory.RSS>>20 > mebibytes {
			mebibytes, moved = memory.RSS>>20, now
		}
		if total := child.Written(); total > written {
			written, moved = total, now
		}
		if now.Sub(moved) > loadPatience {
			return errors.New("it made no progress for three minutes")
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-child.Done():
			return exitOf(child)
		case <-ticker.C:
		}
	}
	return nil
}

func healthy(ctx context.Context, link *link) bool {
	ctx, cancel := context.WithTimeout(ctx, healthTime)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, link.origin+"/health", nil)
	if err != nil {
		return false
	}
	response, err := link.client.Do(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK
}

func (i *instance) lease(ctx context.Context, release func(), progress func(core.Progress)) (Lease, error) {
	if !i.isReady() {
		progress(core.Progress{Label: "Loading " + i.spec.Name})
	}
	select {
	case <-i.ready:
		return Lease{URL: i.link.origin + "/v1", Key: i.link.key, HTTP: i.link.client, Context: i.spec.Context, release: release, failure: i.failure}, nil
	case <-i.ended:
		release()
		return Lease{}, i.problem
	case <-ctx.Done():
		release()
		return Lease{}, ctx.Err()
	}
}

// failure gives a dying engine a moment, since a request breaks slightly before its process is seen to end.
func (i *instance) failure() error {
	if !i.hasEnded() && healthy(context.Background(), i.link) {
		return nil
	}
	select {
	case <-i.ended:
		return i.problem
	case <-time.After(healthTime):
		return nil
	}
}

func (i *instance) stop() {
	i.stopTimer()
	i.cancel()
	<-i.ended
}

func (i *instance) isReady() bool  { return isClosed(i.ready) }
func (i *instance) hasEnded() bool { return isClosed(i.ended) }

func isClosed(channel <-chan struct{}) bool {
	select {
	case <-channel:
		return true
	default:
		return false
	}
}
