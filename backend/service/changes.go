package service

import (
	"cmp"
	"context"
	"os"

	"github.com/dustin/go-humanize/english"

	"hearth/backend/core"
	"hearth/backend/guard"
	"hearth/backend/platform/paths"
	"hearth/backend/tool"
	"hearth/backend/undo"
)

// Changes lists what each run did to files, and takes it back.
type Changes struct {
	base  *base
	store *undo.Store
	guard *guard.Guard
}

// List gives a conversation's runs that changed files.
func (c *Changes) List(conversation string) ([]undo.Run, error) {
	return c.store.Runs(c.base.life, conversation)
}

// Diff shows what a run did to one file.
func (c *Changes) Diff(run, path string) (core.View, error) {
	return c.store.Diff(c.base.life, run, path)
}

// Undo takes a run's changes back. If files have changed since and overwrite is not set, it changes nothing, and
// names them.
func (c *Changes) Undo(run undo.Run, overwrite bool) ([]string, error) {
	return c.restore(c.base.life, "Undo", c.store.Undo, run, overwrite)
}

// Redo takes an undo back, in the same way.
func (c *Changes) Redo(run undo.Run, overwrite bool) ([]string, error) {
	return c.restore(c.base.life, "Redo", c.store.Redo, run, overwrite)
}

func (c *Changes) restore(ctx context.Context, verb string, act func(context.Context, string, bool) ([]string, error), run undo.Run, overwrite bool) ([]string, error) {
	defer c.base.feed.changed(TopicChanges)
	conflicts, err := act(ctx, run.ID, overwrite)
	if len(conflicts) > 0 && !overwrite {
		return conflicts, err
	}
	// On a full disk the log cannot be written, and the undo's own outcome matters more.
	_ = c.guard.LogUser(ctx, run.Conversation, verb, english.Plural(run.Count, "change", "")+" in "+run.Workspace, err)
	return []string{}, err
}

// NewestChanges gives the run that `hearth undo` would take back in a workspace, or `hearth redo` would repeat.
func (h *Hearth) NewestChanges(ctx context.Context, workspace string, undone bool) (undo.Run, error) {
	if undone {
		return h.Changes.store.NextRedo(ctx, workspace)
	}
	return h.Changes.store.Newest(ctx, workspace)
}

// NewestRecordedChanges passes over the runs that were too large to record.
func (h *Hearth) NewestRecordedChanges(ctx context.Context, workspace string) (undo.Run, error) {
	return h.Changes.store.NewestRecorded(ctx, workspace)
}

// recorder records one run's changes for the guard.
type recorder struct {
	changes *Changes
	origin  undo.Origin
	env     func() tool.Env
}

func (r *recorder) target(action tool.Action) undo.Target {
	return undo.Target{Paths: action.Writes, Workspace: action.WritesWorkspace, Skip: r.env().Denied}
}

func (r *recorder) Obstacle(ctx context.Context, action tool.Action) string {
	return r.changes.store.Obstacle(ctx, r.origin, r.target(action))
}

func (r *recorder) Record(ctx context.Context, action tool.Action, change func() error) (string, error) {
	origin := r.origin
	origin.Title = core.OneLine(cmp.Or(origin.Title, action.Verb+" "+guard.SpeltLine(action.Target)), firstTitleLength)
	changed, err := r.changes.store.Record(ctx, origin, r.target(action), change)
	if !changed {
		return "", err
	}
	r.changes.base.feed.changed(TopicChanges)
	return r.origin.Run, err
}

// begin starts the guard's session for a run, whose changes are listed under title, or else under its action.
func (c *Changes) begin(run, title string, caller guard.Caller) *guard.Session {
	if usual, err := defaultWorkspace(); err == nil && usual == caller.Workspace {
		// The user may have thrown it away since the last message. If it cannot be made, the tool that needs it says so.
		_ = os.MkdirAll(usual, 0o755)
	}
	record := &recorder{changes: c, origin: undo.Origin{
		Run: run, Conversation: caller.Conversation, Workspace: paths.Real(caller.Workspace), Title: title,
	}}
	caller.Recorder = record
	session := c.guard.Begin(caller)
	record.env = session.Env
	return session
}
