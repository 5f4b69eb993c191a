package files

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"hearth/backend/core"
	"hearth/backend/platform/paths"
	"hearth/backend/platform/rooted"
	"hearth/backend/platform/textfile"
	"hearth/backend/tool"
)

type writeInput struct {
	Path    string `json:"path"`
	Content string `json:"content"`
}

// revision is one file's change, worked out in full.
type revision struct {
	env  tool.Env
	path string
	// old is nil for a new file.
	old  *loaded
	data []byte
	// text is what data says.
	text string
}

func writing(env tool.Env, verb, path string) tool.Action {
	return tool.Action{Verb: verb, Target: shown(env, path), Risks: []core.Risk{core.RiskWrite}, Writes: []string{path}}
}

func (s *sightings) prepareWrite(_ context.Context, env tool.Env, in writeInput) (tool.Action, error) {
	path := paths.Resolve(env.Workspace, in.Path)
	action := writing(env, "Write", path)
	change := revision{env: env, path: path, data: []byte(in.Content), text: in.Content}
	old, err := load(env, path)
	switch {
	case strings.HasSuffix(filepath.ToSlash(in.Path), "/"):
		err = core.Fail(core.CodeInvalid, "%s names a folder.", in.Path).Try("Add a file's name, or use make_folder.")
	case errors.Is(err, fs.ErrNotExist):
		action.Verb, err = "Create", nil
	case core.HasCode(err, core.CodeUnsupported):
		err = core.AsProblem(err).Try("Write to another name.")
	case err != nil:
	case s.outdated(env, path, old.data):
		err = changedSince(path, "you last read it")
	default:
		change.old = &old
		change.data, err = old.Replace(0, len(old.plain()), strings.TrimPrefix(in.Content, "\ufeff"))
	}
	return s.revising(action, change, true, err)
}

// revising completes the action of a revision. whole says that the model wrote all of the file's text.
func (s *sightings) revising(action tool.Action, change revision, whole bool, err error) (tool.Action, error) {
	switch {
	case err != nil:
	case len(change.data) > maxFileBytes:
		err = core.Fail(core.CodeTooLarge, "Hearth writes files of up to %s.", sized(maxFileBytes)).Try("Split the text over several files.")
	case change.old != nil && change.old.mode&0o222 == 0:
		err = core.Fail(core.CodeUnreadable, "%s is marked read-only.", change.path).Try("The user can lift that, or you can write to another name.")
	}
	if err != nil {
		return failing(change.env, action, err)
	}
	var before loaded
	if change.old != nil {
		before = *change.old
	}
	diff := textfile.Diff(action.Target, before.Text, change.text)
	action.Preview = &diff
	action.Run = func(ctx context.Context) (core.Result, error) {
		if err := ctx.Err(); err != nil {
			return core.Result{}, err
		}
		if err := change.save(); err != nil {
			return core.Result{}, err
		}
		if whole || !s.outdated(change.env, change.path, before.data) {
			s.note(change.env, change.path, change.data)
		}
		result := core.Result{Text: change.report(), View: &diff, Files: []string{change.path}}
		if note, quotesFile := change.checkSyntax(ctx); note != "" {
			result.Text, result.Untrusted = result.Text+" "+note, quotesFile
			result.View = &core.View{Kind: diff.Kind, Text: diff.Text + "\\ " + note + "\n"}
		}
		return result, nil
	}
	return action, nil
}

func (r revision) report() string {
	switch name := shown(r.env, r.path); {
	case r.old == nil:
		return fmt.Sprintf("Created %s (%s).", name, sized(int64(len(r.data))))
	case bytes.Equal(r.old.data, r.data):
		return name + " already has that text."
	default:
		return "Changed " + name + "."
	}
}

func changedSince(path, when string) error {
	return core.Fail(core.CodeBusy, "%s has changed since %s, so nothing was done.", path, when).Try("Read it again, then repeat the change.")
}

func (r revision) save() error {
	parent, err := rooted.MakeFolder(filepath.Dir(r.path))
	if err != nil {
		return err
	}
	defer parent.Close()
	name, mode := filepath.Base(r.path), fs.FileMode(0o666)
	if r.old != nil {
		if mode = 0o600; bytes.Equal(r.old.data, r.data) {
			_, err := r.stillAsShown(parent, name)
			return err
		}
	}
	return rooted.Replace(parent, name, rooted.TempName(), mode, func(file *os.File) error {
		_, err := file.Write(r.data)
		if err = errors.Join(err, file.Sync()); err != nil {
			return err
		}
		// The check comes last, to leave another writer the least time.
		if mode, err = r.stillAsShown(parent, name); err != nil || r.old == nil {
			return err
		}
		return file.Chmod(mode)
	})
}

// stillAsShown gives the file's mode if the diff on the card still holds.
func (r revision) stillAsShown(parent *os.Root, name string) (fs.FileMode, error) {
	data, mode, err := readBytes(parent, name)
	missing := errors.Is(err, fs.ErrNotExist)
	switch {
	case err != nil && !missing:
		return 0, err
	case missing != (r.old == nil), !missing && !bytes.Equal(data, r.old.data):
		return 0, changedSince(r.path, "the change was shown")
	}
	return mode, nil
}
