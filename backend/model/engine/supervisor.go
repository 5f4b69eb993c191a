// Package engine supervises the llama-server that answers for local models: one model at a time, reachable by this
// user alone, and unloaded when idle.
package engine

import (
	"context"
	"slices"
	"sync"
	"time"

	"hearth/backend/core"
)

// An engine that has crashed maxCrashes times within crashWindow is left alone for a while.
const (
	maxCrashes  = 3
	crashWindow = 5 * time.Minute
)

// Spec is all that an engine is started with. A running engine is reused for an equal one.
type Spec struct {
	ID, Name        string
	Server, Weights string
	// Template replaces the model's chat template unless it is empty.
	Template string
	// Threads is 0 to let the engine choose.
	Context, Threads int
	// CacheMiB bounds the memory for the prompts of conversations that are not in a slot.
	CacheMiB int
	// GPU says that a failure is worth another try without the graphics processor.
	GPU bool
}

// Clock is the time that the idle, load and crash limits go by.
type Clock struct {
	Now       func() time.Time
	AfterFunc func(time.Duration, func()) (stop func() bool)
}

// SystemClock is real time.
func SystemClock() Clock {
	return Clock{time.Now, func(wait time.Duration, f func()) func() bool { return time.AfterFunc(wait, f).Stop }}
}

// State is what the engine is doing. ID is empty when no model is in memory.
type State struct {
	ID      string `json:"id"`
	Loading bool   `json:"loading"`
	// Note says why the model runs on the processor, if it was meant for the GPU.
	Note string `json:"note"`
}

// Supervisor runs at most one engine.
type Supervisor struct {
	clock   Clock
	idle    func() time.Duration
	changed func()

	mu      sync.Mutex
	current *instance
	crashes map[Spec][]crash
	// freed is closed, and replaced, whenever someone waiting to switch models should look again.
	freed  chan struct{}
	closed bool
}

type crash struct {
	at      time.Time
	problem *core.Problem
}

// New starts nothing. idle gives how long an unused model stays loaded; changed is called when State may have changed.
func New(clock Clock, idle func() time.Duration, changed func()) *Supervisor {
	return &Supervisor{clock: clock, idle: idle, changed: changed, crashes: map[Spec][]crash{}, freed: make(chan struct{})}
}

// Acquire returns once the engine for spec is ready. Another model is unloaded first, when its leases have ended.
func (s *Supervisor) Acquire(ctx context.Context, spec Spec, progress func(core.Progress)) (Lease, error) {
	for ctx.Err() == nil {
		engine, freed, err := s.claim(spec)
		if err != nil {
			return Lease{}, err
		}
		if freed == nil {
			return engine.lease(ctx, sync.OnceFunc(func() { s.release(engine) }), progress)
		}
		progress(core.Progress{Label: "Waiting for " + engine.spec.Name + " to finish"})
		select {
		case <-freed:
		case <-ctx.Done():
		}
	}
	return Lease{}, ctx.Err()
}

// claim counts a lease on the engine for spec, or else gives the engine that is in the way and a channel to wait on.
func (s *Supervisor) claim(spec Spec) (*instance, <-chan struct{}, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil, nil, context.Canceled
	}
	s.reap()
	if s.current != nil && s.current.spec != spec {
		if s.current.leases > 0 {
			return s.current, s.freed, nil
		}
		s.stop()
	}
	if s.current == nil {
		recent := slices.DeleteFunc(s.crashes[spec], func(c crash) bool { return s.clock.Now().Sub(c.at) > crashWindow })
		if s.crashes[spec] = recent; len(recent) >= maxCrashes {
			return nil, nil, core.Fail(core.CodeEngine, "%s has failed %d times in a row, so Hearth has stopped restarting it. %s",
				spec.Name, len(recent), recent[len(recent)-1].problem.Message).Try("Choose another model, or try again in five minutes.")
		}
		s.current = start(spec, s.clock, s.changed, len(recent) == maxCrashes-1)
		s.changed()
	}
	s.current.leases++
	s.current.claims++
	return s.current, nil, nil
}

func (s *Supervisor) release(engine *instance) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if engine.leases--; engine.leases > 0 {
		return
	}
	s.wake()
	if s.current != engine {
		return
	}
	claims := engine.claims
	engine.stopTimer()
	engine.stopTimer = s.clock.AfterFunc(s.idle(), func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.current == engine && engine.claims == claims {
			s.stop()
		}
	})
}

// reap forgets an engine that has died, and counts the crash.
func (s *Supervisor) reap() {
	if engine := s.current; engine != nil && engine.hasEnded() {
		s.crashes[engine.spec] = append(s.crashes[engine.spec], crash{engine.endedAt, engine.problem})
		s.stop()
	}
}

func (s *Supervisor) stop() {
	if s.current != nil {
		s.current.stop()
		s.current = nil
		s.wake()
		s.changed()
	}
}

func (s *Supervisor) wake() {
	close(s.freed)
	s.freed = make(chan struct{})
}

// State says which model is in memory.
func (s *Supervisor) State() State {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.reap(); s.current == nil {
		return State{}
	}
	if !s.current.isReady() {
		return State{ID: s.current.spec.ID, Loading: true}
	}
	return State{ID: s.current.spec.ID, Note: s.current.note}
}

// Unload frees the memory of the model id, unless it is answering.
func (s *Supervisor) Unload(id string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.reap(); s.current == nil || s.current.spec.ID != id {
		return nil
	}
	if s.current.leases > 0 {
		return core.Fail(core.CodeBusy, "%s is answering.", s.current.spec.Name).Try("Stop the answer or wait for it, then try again.")
	}
	s.stop()
	return nil
}

// Close ends the engine for good.
func (s *Supervisor) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	s.stop()
}
