package files

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hearth/backend/core"
	"hearth/backend/platform/paths"
	"hearth/backend/platform/rooted"
	"hearth/backend/tool"
)

// maxWalked is how many files and folders one call looks at.
const maxWalked = 1_000_000

// found is a file, folder or link that a walk came upon.
type found struct {
	fs.DirEntry
	// parent is open only during the visit.
	parent *os.Root
	path   string
	// relative is the path from the walk's start, with slashes.
	relative string
	depth    int
	// ignored is set for .git, and for what a .gitignore names, where the walk heeds those.
	ignored bool
}

// walk goes through a folder in order of name. It follows no link and keeps out of the denied places.
type walk struct {
	env         tool.Env
	heedsIgnore bool
	// visit may give fs.SkipDir for a folder, or fs.SkipAll.
	visit func(found) error

	walked int
	// unreadable counts the folders that could not be opened.
	unreadable int
}

func (w *walk) from(ctx context.Context, path string) error {
	if err := refuseDenied(w.env, path); err != nil {
		return err
	}
	root, err := rooted.Folder(path)
	if err != nil {
		return err
	}
	defer root.Close()
	var rules ignoreRules
	if w.heedsIgnore {
		rules = rulesAbove(w.env, path)
	}
	if err := w.folder(ctx, root, found{path: path}, rules); !errors.Is(err, fs.SkipAll) {
		return err
	}
	return nil
}

func (w *walk) folder(ctx context.Context, root *os.Root, at found, rules ignoreRules) error {
	entries, err := rooted.List(root)
	if err != nil {
		return rooted.Named(err, at.path)
	}
	if w.walked += len(entries); w.walked > maxWalked {
		return core.Fail(core.CodeTooLarge, "The folder holds over %s.", counted(maxWalked, "file")).Try("Name a folder inside it.")
	}
	denied := slices.DeleteFunc(slices.Clone(w.env.Denied), func(place string) bool { return !paths.Within(at.path, place) })
	if w.heedsIgnore && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == ignoreFile }) {
		rules = rules.with(w.env, root, at.path)
	}
	prefix := strings.TrimSuffix(at.path, string(filepath.Separator)) + string(filepath.Separator)
	if at.relative != "" {
		at.relative += "/"
	}
	for _, entry := range entries {
		f := found{DirEntry: entry, parent: root, path: prefix + entry.Name(), relative: at.relative + entry.Name(), depth: at.depth + 1}
		if within(denied, f.path) {
			continue
		}
		f.ignored = w.heedsIgnore && (f.Name() == ".git" || rules.ignore(f.path, f.IsDir()))
		if err = ctx.Err(); err == nil {
			err = w.visit(f)
		}
		if err == nil && f.IsDir() {
			err = w.enter(ctx, f, rules)
		}
		if err != nil && !errors.Is(err, fs.SkipDir) {
			return err
		}
	}
	return nil
}

func (w *walk) enter(ctx context.Context, f found, rules ignoreRules) error {
	root, err := rooted.Child(f.parent, f.Name())
	if err != nil {
		w.unreadable++
		return fs.SkipDir
	}
	defer root.Close()
	return w.folder(ctx, root, f, rules)
}

// gaps is a last line for a result, if the walk missed anything.
func (w *walk) gaps() string {
	if w.unreadable == 0 {
		return ""
	}
	return fmt.Sprintf("\n[%s could not be opened.]", counted(w.unreadable, "folder"))
}
