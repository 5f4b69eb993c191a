package undo

import (
	"context"
	"database/sql"
	"errors"

	"hearth/backend/core"
	"hearth/backend/platform/paths"
)

// NextRedo gives the run that a series of undos in a workspace reached last: the oldest of those undone that no
// standing run follows, or else the newest undone.
func (s *Store) NextRedo(ctx context.Context, workspace string) (run Run, err error) {
	err = s.db.One(ctx, run.columns(), selectRuns+`workspace = ?1 AND undone ORDER BY
		iif(turn > (SELECT coalesce(max(turn), 0) FROM undo_runs WHERE workspace = ?1 AND count > 0 AND NOT undone), turn, NULL) NULLS LAST,
		turn DESC LIMIT 1`, paths.Real(workspace))
	if errors.Is(err, sql.ErrNoRows) {
		err = core.Fail(core.CodeNotFound, "There is nothing to redo in %s.", workspace).Try("Only what was undone can be redone.")
	}
	return run, err
}
