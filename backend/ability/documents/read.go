package documents

import (
	"context"
	"database/sql"
	"os"
	"path/filepath"

	"hearth/backend/core"
	"hearth/backend/extract"
	"hearth/backend/search"
)

func (j *job) readNext(ctx context.Context) (worked bool, err error) {
	l := j.library
	var id, stamp int64
	var conversation, path string
	const waiting = ` FROM documents WHERE state = 'waiting' AND paused = 0 AND ` + inJob
	err = l.db.One(ctx, []any{&id, &conversation, &path, &stamp},
		`SELECT id, conversation, path, requested`+waiting+` ORDER BY requested DESC LIMIT 1`, j.args()...)
	if err != nil {
		return false, unlessNoRows(err)
	}
	if err := j.measure(ctx, &j.files, "Reading documents", "files", `SELECT count(*)`+waiting); err != nil {
		return false, err
	}
	j.files.done++

	var password string
	l.locked(func() { password = l.passwords[path]; delete(l.passwords, path) })
	// The file is measured first: if it changes while it is read, the next look sees that.
	info, err := os.Stat(path)
	var text extract.Document
	if err == nil {
		text, err = j.reader.Read(ctx, path, password)
	}
	if err == nil {
		if err = l.store(ctx, id, stamp, conversation, path, info, text); !core.HasCode(err, core.CodeDiskFull) {
			return true, err
		}
		err = core.Fail(core.CodeDiskFull, "The disk is full, so Hearth could not add %s.", filepath.Base(path)).Try("Free some space, then try again.")
	}
	if ctx.Err() != nil {
		return false, ctx.Err()
	}
	problem := extract.Explain(path, err)
	if err = l.fail(ctx, id, stamp, problem); err != nil && problem.Code == core.CodeDiskFull {
		err = problem
	}
	return true, err
}

// store, like fail, leaves a file waiting that was asked for again while it was read: it may have changed.
func (l *Library) store(ctx context.Context, id, stamp int64, conversation, path string, info os.FileInfo, text extract.Document) error {
	var items []search.Item
	// The file's name finds its first passage.
	keywords := title(path)
	for _, passage := range text.Passages() {
		items, keywords = append(items, search.NewItem(passage.Page, passage.Heading, passage.Text, keywords)), ""
	}
	blankPages := 0
	if text.Paged {
		blankPages = text.BlankPages()
	}
	return l.db.Write(ctx, func(tx *sql.Tx) error {
		wanted, err := touches(tx.ExecContext(ctx, `UPDATE documents SET state = 'read', problem = '', size = ?, modified = ?, reader = ?,
			revision = revision + 1, format = ?, paged = ?, pages = ?, blank_pages = ?, passages = ?, model = '' WHERE id = ? AND requested = ?`,
			info.Size(), info.ModTime().UnixNano(), extract.Version, text.Format, text.Paged, len(text.Pages), blankPages, len(items), id, stamp))
		if !wanted {
			return err
		}
		if _, err := tx.ExecContext(ctx, `DELETE FROM document_pages WHERE document = ?`, id); err != nil {
			return err
		}
		for _, page := range text.Pages {
			if _, err := tx.ExecContext(ctx, `INSERT INTO document_pages VALUES (?, ?, ?)`, id, page.Number, page.Text); err != nil {
				return err
			}
		}
		return l.index.Replace(ctx, tx, conversation, id, items)
	})
}

// fail also drops what the file used to say.
func (l *Library) fail(ctx context.Context, id, stamp int64, problem *core.Problem) error {
	return l.db.Write(ctx, func(tx *sql.Tx) error {
		wanted, err := touches(tx.ExecContext(ctx, `UPDATE documents SET state = 'failed', problem = ?, revision = revision + 1,
			pages = 0, blank_pages = 0, passages = 0, unembedded = 0 WHERE id = ? AND requested = ? AND state = 'waiting'`, encode(problem), id, stamp))
		if !wanted {
			return err
		}
		if _, err := tx.ExecContext(ctx, `DELETE FROM document_pages WHERE document = ?`, id); err != nil {
			return err
		}
		return l.index.Remove(ctx, tx, id)
	})
}
