package service

import (
	"context"
	"sync"
	"time"

	"hearth/backend/core"
)

// announceEvery bounds how often a job's progress reaches the Feed.
const announceEvery = 250 * time.Millisecond

// The states of a ModelJob.
const (
	JobIdle    = "idle"
	JobRunning = "running"
	JobDone    = "done"
	// JobOffer: the model was refused, and Offer is a smaller one that the hub does give.
	JobOffer     = "offer"
	JobCancelled = "cancelled"
	JobFailed    = "failed"
)

// ModelJob is the latest installation or import. There is one at a time.
type ModelJob struct {
	// Number tells one job from the next.
	Number int    `json:"number"`
	State  string `json:"state"`
	// Chat and Search say what is being fetched. Model is the chat model's id, once that is known.
	Chat   bool   `json:"chat"`
	Search bool   `json:"search"`
	Model  string `json:"model"`
	// Step counts from 1 to Steps, and is 0 while the job finds out what there is to do.
	Step     int           `json:"step"`
	Steps    int           `json:"steps"`
	Progress core.Progress `json:"progress"`
	Problem  *core.Problem `json:"problem,omitempty"`
	Offer    *ModelOffer   `json:"offer,omitempty"`
}

type modelJobs struct {
	mu        sync.Mutex
	job       ModelJob
	announced time.Time
	cancel    context.CancelFunc
	// again starts the job's next try.
	again func() (ModelJob, error)
}

// Job says how the latest installation or import stands.
func (m *Models) Job() ModelJob {
	m.jobs.mu.Lock()
	defer m.jobs.mu.Unlock()
	if m.jobs.job.State == "" {
		return ModelJob{State: JobIdle}
	}
	return m.jobs.job
}

// Cancel stops the running job. What has been downloaded is kept.
func (m *Models) Cancel() {
	m.jobs.mu.Lock()
	defer m.jobs.mu.Unlock()
	if m.jobs.cancel != nil {
		m.jobs.cancel()
	}
}

// Continue resumes a job that was cancelled or failed, or accepts its offer.
func (m *Models) Continue() (ModelJob, error) {
	m.jobs.mu.Lock()
	again := m.jobs.again
	m.jobs.mu.Unlock()
	if again == nil {
		return ModelJob{}, core.Fail(core.CodeNotFound, "There is no download to continue.").Try("Choose a model to install.")
	}
	return again()
}

// Dismiss forgets a job that has ended.
func (m *Models) Dismiss() {
	m.jobs.mu.Lock()
	defer m.jobs.mu.Unlock()
	if m.jobs.job.State != JobRunning {
		m.jobs.job, m.jobs.again = ModelJob{Number: m.jobs.job.Number, State: JobIdle}, nil
	}
	m.base.feed.changed(TopicModels)
}

func (m *Models) begin(job ModelJob, again func() (ModelJob, error), work func(context.Context) error) (ModelJob, error) {
	m.jobs.mu.Lock()
	defer m.jobs.mu.Unlock()
	if m.jobs.job.State == JobRunning {
		return ModelJob{}, core.Fail(core.CodeBusy, "Another download is under way.").Try("Wait for it or cancel it, then try again.")
	}
	ctx, cancel := context.WithCancel(m.base.life)
	job.Number, job.State, job.Progress = m.jobs.job.Number+1, JobRunning, core.Progress{Label: "Looking for the model"}
	m.jobs.job, m.jobs.cancel, m.jobs.again = job, cancel, again
	m.base.feed.changed(TopicModels)
	m.base.background.Go(func() {
		defer cancel()
		err := work(ctx)
		m.updateJob(func(job *ModelJob) {
			switch {
			case err == nil:
				job.State, m.jobs.again = JobDone, nil
			case ctx.Err() != nil:
				job.State = JobCancelled
			case job.Offer != nil:
				job.State, job.Problem = JobOffer, core.AsProblem(err)
			default:
				job.State, job.Problem = JobFailed, core.AsProblem(err)
			}
			job.Progress.SecondsLeft = 0
		})
	})
	return job, nil
}

func (m *Models) updateJob(edit func(*ModelJob)) {
	m.jobs.mu.Lock()
	defer m.jobs.mu.Unlock()
	edit(&m.jobs.job)
	m.base.feed.changed(TopicModels)
}

func (m *Models) report(progress core.Progress) {
	m.jobs.mu.Lock()
	defer m.jobs.mu.Unlock()
	last := m.jobs.job.Progress
	m.jobs.job.Progress = progress
	if progress.Label != last.Label || progress.Total != last.Total || time.Since(m.jobs.announced) >= announceEvery {
		m.jobs.announced = time.Now()
		m.base.feed.changed(TopicModelJob)
	}
}

// TopicModelJob says that the running job got further. All else about it comes as TopicModels.
const TopicModelJob Topic = "model-job"
