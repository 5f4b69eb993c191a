package documents

import (
	"context"
	"database/sql"

	"hearth/backend/core"
	"hearth/backend/search"
)

// queueState is what this process is doing about the queue. Library.mu guards it.
type queueState struct {
	// stop ends the background job, and is nil while there is none.
	stop context.CancelFunc
	// again has the background job look once more before it ends.
	again bool
	// urgent counts the callers of Index. The background job waits on calm while there are any.
	urgent   int
	calm     chan struct{}
	progress core.Progress
	// problem is why the background job last gave up.
	problem *core.Problem
}

// Wake works through the queue in the background, until it is empty.
func (l *Library) Wake() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.queue.again = true
	if l.queue.stop == nil && l.life.Err() == nil {
		l.queue.stop = func() {}
		l.running.Go(l.workQueue)
	}
}

func (l *Library) workQueue() {
	defer l.changed()
	for {
		ctx, stop := context.WithCancel(l.life)
		l.locked(func() { l.queue.stop, l.queue.again, l.queue.problem = stop, false, nil })
		background := &job{library: l, reader: l.queueReader}
		var err error
		for worked := true; worked && err == nil; {
			l.awaitCalm(ctx)
			worked, err = background.step(ctx)
		}
		problem := background.keywordOnly
		if err != nil && ctx.Err() == nil {
			problem = core.AsProblem(err)
		}
		stop()
		finished := false
		l.locked(func() {
			if finished = !l.queue.again || l.life.Err() != nil; finished {
				l.queue.stop, l.queue.problem, l.queue.progress = nil, problem, core.Progress{}
			}
		})
		if finished {
			return
		}
	}
}

func (l *Library) isWorking() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.queue.stop != nil || l.queue.urgent > 0
}

func (l *Library) awaitCalm(ctx context.Context) {
	var calm chan struct{}
	l.locked(func() { calm = l.queue.calm })
	if calm != nil {
		select {
		case <-calm:
		case <-ctx.Done():
		}
	}
}

// goFirst holds back the background job until release is called.
func (l *Library) goFirst() (release func()) {
	l.locked(func() {
		if l.queue.urgent++; l.queue.urgent == 1 {
			l.queue.calm = make(chan struct{})
		}
	})
	return func() {
		l.locked(func() {
			if l.queue.urgent--; l.queue.urgent == 0 {
				close(l.queue.calm)
				l.queue.calm, l.queue.progress = nil, core.Progress{}
			}
		})
		l.changed()
	}
}

// Pause sets aside all that is unfinished, until Resume or until it is added again. Later additions go ahead.
func (l *Library) Pause(ctx context.Context) error {
	return l.pause(ctx, &job{library: l, conversation: new("")})
}

func (l *Library) pause(ctx context.Context, j *job) error {
	defer l.changed()
	err := l.db.Write(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `UPDATE document_folders SET paused = 1 WHERE waiting AND `+inJob, j.args()...); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `UPDATE documents SET paused = 1 WHERE `+unfinished+` AND `+inJob, j.args()...)
		return err
	})
	l.locked(func() {
		if l.queue.stop != nil {
			l.queue.again = true
			l.queue.stop()
		}
	})
	return err
}

// Resume takes up what was paused, or what a problem stopped.
func (l *Library) Resume(ctx context.Context) error {
	_, err := l.db.Exec(ctx, `UPDATE documents SET paused = 0 WHERE paused; UPDATE document_folders SET paused = 0`)
	l.Wake()
	return err
}

// Index adds files and folders ahead of the queue, and returns when they are searchable. With a conversation, they are
// for that one alone. If ctx ends first, the rest is paused.
func (l *Library) Index(ctx context.Context, conversation string, paths []string, progress func(core.Progress)) (Report, error) {
	defer l.goFirst()()
	urgent := &job{library: l, reader: l.urgentReader, conversation: &conversation, since: l.stamp(), progress: progress}
	unreachable, err := l.request(ctx, conversation, paths, urgent.since)
	for worked := true; worked && err == nil; {
		worked, err = urgent.step(ctx)
	}
	if ctx.Err() != nil {
		_ = l.pause(l.life, urgent)
		return Report{}, ctx.Err()
	}
	if err != nil {
		return Report{}, err
	}
	report := Report{Failed: append([]Failure{}, unreachable...), KeywordOnly: urgent.keywordOnly}
	if l.embedder.Model() == "" {
		report.KeywordOnly = search.NoModel()
	}
	return report, urgent.tally(ctx, paths, &report)
}
