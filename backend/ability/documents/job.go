package documents

import (
	"context"
	"database/sql"
	"time"

	"hearth/backend/core"
	"hearth/backend/extract"
)

// passagesPerStep is the most work that a crash can lose, and that a more urgent job must wait for.
const passagesPerStep = 48

// job works through a part of the queue in small steps. Each can be repeated, so two jobs never harm each other.
type job struct {
	library *Library
	reader  *extract.Reader
	// conversation is nil for the whole queue. Otherwise the job has what was asked for there at or after since.
	conversation *string
	since        int64
	progress     func(core.Progress)

	files, passages meter
	// keywordOnly is set once the embedding model has failed, and the job then leaves it alone.
	keywordOnly *core.Problem
}

// inJob selects a job's rows, given its args.
const inJob = `NOT paused AND requested >= ?3 AND (?2 IS NULL OR conversation = ?2)`

func (j *job) args() []any { return []any{j.library.embedder.Model(), j.conversation, j.since} }

// step does one piece of work, the newest request first. All text comes before any vector, so that keywords work early.
func (j *job) step(ctx context.Context) (worked bool, err error) {
	for _, next := range []func(context.Context) (bool, error){j.scanNext, j.readNext, j.embedNext} {
		if worked, err = next(ctx); worked || err != nil {
			j.library.changed()
			break
		}
	}
	return worked, err
}

func (j *job) report(progress core.Progress) {
	// An attachment's progress is shown in its conversation.
	if j.conversation == nil || *j.conversation == "" {
		j.library.locked(func() { j.library.queue.progress = progress })
		j.library.changed()
	}
	if j.progress != nil {
		j.progress(progress)
	}
}

func (j *job) canEmbed() bool { return j.keywordOnly == nil && j.library.embedder.Model() != "" }

func (j *job) embedNext(ctx context.Context) (worked bool, err error) {
	l := j.library
	model := l.embedder.Model()
	if !j.canEmbed() {
		return false, nil
	}
	const unembedded = ` FROM documents WHERE state = 'read' AND paused = 0 AND ` + lacking + ` > 0 AND ` + inJob
	var ids, revisions []int64
	planned := 0
	err = l.db.Each(ctx, func(rows *sql.Rows) error {
		var id, revision int64
		var count int
		err := rows.Scan(&id, &revision, &count)
		if planned < passagesPerStep {
			ids, revisions, planned = append(ids, id), append(revisions, revision), planned+count
		}
		return err
	}, `SELECT id, revision, `+lacking+unembedded+` ORDER BY requested DESC LIMIT ?4`, append(j.args(), passagesPerStep)...)
	if err != nil || len(ids) == 0 {
		return false, err
	}
	if err := j.measure(ctx, &j.passages, "Preparing search", "passages", `SELECT total(`+lacking+`)`+unembedded); err != nil {
		return false, err
	}
	left, err := l.index.Embed(ctx, ids, passagesPerStep)
	if core.HasCode(err, core.CodeEngine) {
		j.keywordOnly = core.AsProblem(err)
		return false, nil
	}
	if err != nil {
		return false, err
	}
	j.passages.done += int64(min(planned, passagesPerStep))
	return true, l.db.Write(ctx, func(tx *sql.Tx) error {
		for i, id := range ids {
			_, err := tx.ExecContext(ctx, `UPDATE documents SET model = ?, unembedded = ? WHERE id = ? AND revision = ?`, model, left[id], id, revisions[i])
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// meter follows one kind of work.
type meter struct {
	done              int64
	started, reported time.Time
}

// measure reports progress a few times a second at most, since counting what is left goes through the whole queue.
func (j *job) measure(ctx context.Context, m *meter, label, unit, countLeft string) error {
	if time.Since(m.reported) < 200*time.Millisecond {
		return nil
	}
	if m.reported = time.Now(); m.started.IsZero() {
		m.started = m.reported
	}
	var left float64
	if err := j.library.db.One(ctx, []any{&left}, countLeft, j.args()...); err != nil {
		return err
	}
	progress := core.Progress{Label: label, Unit: unit, Done: m.done, Total: m.done + int64(left)}
	if elapsed := time.Since(m.started).Seconds(); elapsed > 2 && m.done > 1 {
		progress.SecondsLeft = 1 + int(elapsed*left/float64(m.done))
	}
	j.report(progress)
	return nil
}
