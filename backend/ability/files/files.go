// Package files gives the model the user's files: to read, search, write and arrange.
package files

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"hearth/backend/core"
	"hearth/backend/platform/paths"
	"hearth/backend/tool"
)

// Category is the file tools' category.
const Category = "Files"

// Tools lists this package's tools.
func Tools() []*tool.Tool {
	seen := newSightings()
	always := func(name, description, keywords string) tool.Spec {
		return tool.Spec{Name: name, Description: description, Category: Category, Keywords: keywords, Core: true}
	}
	chosen := func(name, description, keywords string) tool.Spec {
		return tool.Spec{Name: name, Description: description, Category: Category, Keywords: keywords}
	}
	return []*tool.Tool{
		tool.New(always("read_file", "Read a text file.", "open show view explain contents"), seen.prepareRead),
		tool.New(always("write_file", "Create a text file, or replace all of one.", "save new write program script note"), seen.prepareWrite),
		tool.New(always("edit_file", "Replace one exact passage in a file.", "change modify fix update correct typo setting config"), seen.prepareEdit),
		tool.New(always("list_files", "Show a folder as a tree.", "what is in project directory structure contents overview"), prepareList),
		tool.New(chosen("find_files", "Find files by name, size or date.",
			"where is, where did I save or put, lost locate large big biggest larger over MB GB space recent newest old modified changed yesterday week named called"), prepareFind),
		tool.New(chosen("search_files", "Search inside files for a regex.",
			"grep which files contain mention import use word text occurrences references library code TODO"), prepareSearch),
		tool.New(chosen("make_folder", "Make a folder.", "create new directory subfolder mkdir"), prepareMakeFolder),
		tool.New(chosen("move_files", "Move or rename files and folders.", "put into organise organize sort tidy archive relocate name"), prepareMove),
		tool.New(chosen("copy_files", "Copy files and folders.", "duplicate backup back up clone"), prepareCopy),
		tool.New(chosen("delete_files", "Delete files and folders.", "remove erase trash clean up clear get rid of temporary junk"), prepareDelete),
		tool.New(chosen("list_symbols", "List a source file's functions and types.", "outline classes methods definitions defined symbols"), prepareSymbols),
	}
}

func within(places []string, path string) bool {
	return slices.ContainsFunc(places, func(place string) bool { return paths.Within(place, path) })
}

// shown is a path as the user and the model see it. A name cannot pass for several lines.
func shown(env tool.Env, path string) string {
	name := filepath.ToSlash(paths.Shown(env.Workspace, path))
	if strings.ContainsFunc(name, func(r rune) bool { return r < ' ' }) {
		return fmt.Sprintf("%q", name)
	}
	return name
}

// ownPath resolves all but the last part of a path, so that a link stands for itself.
func ownPath(env tool.Env, path string) string {
	if path = filepath.Clean(path); path == "~" {
		return paths.Resolve(env.Workspace, path)
	}
	return filepath.Join(paths.Resolve(env.Workspace, filepath.Dir(path)), filepath.Base(path))
}

func refuseDenied(env tool.Env, path string) error {
	if within(env.Denied, path) {
		return core.Fail(core.CodeRefused, "%s is a protected place, which Hearth never opens.", path).Try("The user can open it themselves.")
	}
	return nil
}

// failing reports what Prepare found wrong. The model may learn that at once only about places that it is free to
// read: about others, it must first get past the guard. The paths that were read mark the error as untrusted.
func failing(env tool.Env, action tool.Action, err error) (tool.Action, error) {
	guarded := func(path string) bool {
		return within(env.Denied, path) || !paths.Within(env.Workspace, path) && !within(env.Folders, path)
	}
	if !slices.ContainsFunc(action.Paths, guarded) && !slices.ContainsFunc(action.Writes, guarded) {
		return tool.Action{Verb: action.Verb, Target: action.Target, Paths: action.Paths}, err
	}
	action.Warnings = append(action.Warnings, "This will fail. "+core.AsProblem(err).Message)
	action.Run = func(context.Context) (core.Result, error) { return core.Result{}, err }
	return action, nil
}

// reading is an action that reads path, and gives what is there as text.
func reading(env tool.Env, verb, path string, read func(context.Context) (string, error)) tool.Action {
	return tool.Action{
		Verb: verb, Target: shown(env, path), Risks: []core.Risk{core.RiskRead}, Paths: []string{path},
		Run: func(ctx context.Context) (core.Result, error) {
			if err := refuseDenied(env, path); err != nil {
				return core.Result{}, err
			}
			text, err := read(ctx)
			return core.Result{Text: text, Untrusted: true}, err
		},
	}
}

func counted(count int, thing string) string {
	if count != 1 {
		thing += "s"
	}
	return humanize.Comma(int64(count)) + " " + thing
}

func sized(bytes int64) string { return humanize.Bytes(uint64(bytes)) }
