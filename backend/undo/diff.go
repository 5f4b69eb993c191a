package undo

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/dustin/go-humanize"

	"hearth/backend/core"
	"hearth/backend/platform/paths"
	"hearth/backend/platform/textfile"
)

// maxDiffBytes is the largest file whose lines are compared.
const maxDiffBytes = 4 << 20

// Diff shows what a run did to one path of its list.
func (s *Store) Diff(ctx context.Context, id, path string) (core.View, error) {
	run, err := s.get(ctx, id)
	if err == nil {
		err = run.usable()
	}
	if err != nil {
		return core.View{}, err
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(run.Workspace, path)
	}
	for _, change := range run.Changes {
		if change.Path == path && change.Kind == Moved {
			return core.View{Kind: "text", Text: "Moved from " + change.From + ", with the same content."}, nil
		} else if change.Path == path && change.Folder && filepath.Base(path) == ".git" {
			return core.View{Kind: "text", Text: "Git's own records of this repository."}, nil
		}
	}
	var d difference
	err = s.db.One(ctx, d.columns(), `SELECT path, before, after FROM undo_changes WHERE run = ? AND path = ?`, run.key, []byte(path))
	if errors.Is(err, sql.ErrNoRows) {
		err = core.Fail(core.CodeNotFound, "This run did not change %s.", path).Try("Choose a path from its list.")
	}
	if err != nil {
		return core.View{}, err
	}
	before, wasText, err := s.text(ctx, d.before, path)
	if err != nil {
		return core.View{}, err
	}
	after, isText, err := s.text(ctx, d.after, path)
	if err != nil {
		return core.View{}, err
	}
	if wasText && isText && before != after {
		return textfile.Diff(paths.Shown(run.Workspace, path), before, after), nil
	}
	return core.View{Kind: "text", Text: fmt.Sprintf("Before: %s\nAfter: %s", d.before.describe(), d.after.describe())}, nil
}

func (s *Store) text(ctx context.Context, of state, path string) (text string, isText bool, err error) {
	if of.kind != file || of.size > maxDiffBytes {
		return "", of.kind == absent, nil
	}
	var data bytes.Buffer
	if err := s.copyOut(ctx, &data, of, path); err != nil {
		return "", false, err
	}
	decoded, isText := textfile.Decode(data.Bytes())
	return decoded.Text, isText, nil
}

func (s state) describe() string {
	switch s.kind {
	case absent:
		return "nothing"
	case file:
		return fmt.Sprintf("a file of %s (%s)", humanize.IBytes(uint64(s.size)), s.mode)
	case folder:
		return fmt.Sprintf("a folder (%s)", s.mode|fs.ModeDir)
	case link:
		return "a link to " + s.target
	case special:
		return "a pipe, socket or device"
	}
	return "something that was too large to keep or could not be read"
}
