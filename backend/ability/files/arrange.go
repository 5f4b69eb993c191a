package files

import (
	"context"
	"os"
	"slices"
	"strings"

	"hearth/backend/core"
	"hearth/backend/platform/paths"
	"hearth/backend/platform/rooted"
	"hearth/backend/tool"
)

type pathInput struct {
	Path string `json:"path"`
}

func prepareMakeFolder(_ context.Context, env tool.Env, in pathInput) (tool.Action, error) {
	path := paths.Resolve(env.Workspace, in.Path)
	action := writing(env, "Make folder", path)
	if err := refuseDenied(env, path); err != nil {
		return failing(env, action, err)
	}
	action.Run = func(context.Context) (core.Result, error) {
		text := "Made the folder " + action.Target + "."
		if exists(env, path) {
			text = "The folder " + action.Target + " is there already."
		}
		root, err := rooted.MakeFolder(path)
		if err != nil {
			return core.Result{}, err
		}
		return core.Result{Text: text, Files: []string{path}}, root.Close()
	}
	return action, nil
}

type deleteInput struct {
	Paths []string `json:"paths" jsonschema:"paths or patterns like **/*.tmp"`
}

func prepareDelete(ctx context.Context, env tool.Env, in deleteInput) (tool.Action, error) {
	action := tool.Action{Verb: "Delete", Target: strings.Join(in.Paths, ", "), Risks: []core.Risk{core.RiskWrite, core.RiskDestructive}}
	b, err := gather(ctx, env, in.Paths)
	if err == nil {
		err = b.sparesWorkspace()
	}
	if action.Paths = b.searched; err != nil {
		action.Writes = b.named
		return failing(env, action, err)
	}
	action.Target, action.Writes = b.summary(), b.paths()
	for _, it := range b.items {
		action.Items = append(action.Items, b.label(it))
	}
	action.Run = func(ctx context.Context) (core.Result, error) {
		return b.run(ctx, "Deleted", action.Items, func(i int) error { return remove(ctx, b.items[i].path) })
	}
	return action, nil
}

func (b *batch) sparesWorkspace() error {
	if slices.ContainsFunc(b.items, func(it item) bool { return paths.Within(it.path, b.env.Workspace) }) {
		return core.Fail(core.CodeInvalid, "That would take away the workspace itself.").Try("Name the things in it.")
	}
	return nil
}

func remove(ctx context.Context, path string) error {
	return rooted.In(path, func(parent *os.Root, name string) error { return removeIn(ctx, parent, name) })
}

// removeIn is RemoveAll that can be stopped.
func removeIn(ctx context.Context, parent *os.Root, name string) error {
	if folder, err := rooted.Child(parent, name); err == nil {
		entries, err := rooted.List(folder)
		for i := 0; i < len(entries) && err == nil; i++ {
			if err = ctx.Err(); err == nil {
				err = removeIn(ctx, folder, entries[i].Name())
			}
		}
		if _ = folder.Close(); err != nil {
			return err
		}
	}
	return parent.Remove(name)
}
