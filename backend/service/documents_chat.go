package service

import (
	"context"
	"path/filepath"

	"hearth/backend/ability/documents"
	"hearth/backend/core"
	"hearth/backend/tool"
)

func (d *Documents) tools() []*tool.Tool { return d.library.Tools() }

// retrieval is the search that precedes an answer, or false where there is nothing to search or to search for.
func (d *Documents) retrieval(conversation, question string, attached []string) (tool.Action, bool) {
	return d.library.Retrieval(d.base.life, conversation, question, attached)
}

// incomplete says why the conversation's last search was less than whole, or gives nil.
func (d *Documents) incomplete(conversation string) *core.Problem {
	return d.library.Incomplete(d.base.life, conversation)
}

// attach makes files and folders searchable from one conversation alone. Those that its error does not name are.
func (d *Documents) attach(ctx context.Context, conversation string, paths []string, progress func(core.Progress)) error {
	if len(paths) == 0 {
		return nil
	}
	report, err := d.library.Index(ctx, conversation, paths, progress)
	if err != nil {
		return err
	}
	if report.Indexed == 0 && len(report.Failed) == 0 {
		return core.Fail(core.CodeUnsupported, "%s holds no documents that Hearth reads.", filepath.Base(paths[0])).Try("Attach another file or folder.")
	}
	return documents.Summarise(report.Failed)
}

// awaitFresh waits briefly for a few files that were just added, so that a question asked at once finds them.
func (d *Documents) awaitFresh(ctx context.Context, progress func(core.Progress)) {
	d.library.AwaitFresh(ctx, progress)
}

func (d *Documents) forget(conversation string) error {
	return d.library.Forget(d.base.life, conversation)
}
