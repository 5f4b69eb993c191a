package files

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"hearth/backend/core"
	"hearth/backend/platform/paths"
	"hearth/backend/platform/rooted"
	"hearth/backend/tool"
)

type transferInput struct {
	Paths []string `json:"paths" jsonschema:"paths or patterns like *.md"`
	To    string   `json:"to" jsonschema:"a folder/ (made if missing), or a new name"`
}

func prepareMove(ctx context.Context, env tool.Env, in transferInput) (tool.Action, error) {
	return in.prepare(ctx, env, true)
}

func prepareCopy(ctx context.Context, env tool.Env, in transferInput) (tool.Action, error) {
	return in.prepare(ctx, env, false)
}

func (in transferInput) prepare(ctx context.Context, env tool.Env, moving bool) (tool.Action, error) {
	action, done := tool.Action{Verb: "Copy", Target: strings.Join(in.Paths, ", "), Risks: []core.Risk{core.RiskWrite}}, "Copied"
	if moving {
		action.Verb, done = "Move", "Moved"
	}
	to := paths.Resolve(env.Workspace, in.To)
	b, err := gather(ctx, env, in.Paths)
	if err == nil && moving {
		err = b.sparesWorkspace()
	}
	var destinations []string
	if err == nil {
		destinations, err = b.destinations(in.To, to)
	}
	if err != nil {
		action.Paths, action.Writes = slices.Concat(b.searched, b.named), []string{to}
		return failing(env, action, err)
	}
	action.Target = b.summary() + " to " + shown(env, to)
	if action.Paths, action.Writes = slices.Concat(b.searched, b.paths()), destinations; moving {
		action.Paths, action.Writes = b.searched, slices.Concat(b.paths(), destinations)
	}
	for i, it := range b.items {
		action.Items = append(action.Items, b.label(it)+" → "+shown(env, destinations[i]))
	}
	action.Run = func(ctx context.Context) (core.Result, error) {
		if err := b.allFree(destinations); err != nil {
			return core.Result{}, err
		}
		result, err := b.run(ctx, done, action.Items, func(i int) error { return transfer(ctx, b.items[i].path, destinations[i], moving) })
		if err == nil {
			result.Files = []string{to}
		}
		return result, err
	}
	return action, nil
}

// destinations gives each item's new path. It drops what a pattern found at the destination already.
func (b *batch) destinations(written, to string) ([]string, error) {
	if err := refuseDenied(b.env, to); err != nil {
		return nil, err
	}
	if b.renames(written, to) {
		return []string{to}, b.allFree([]string{to})
	}
	if info, err := rooted.Lstat(to); err == nil && !info.IsDir() {
		return nil, core.Fail(core.CodeInvalid, "%s is a file, not a folder.", to).Try("Name a folder.")
	}
	b.items = slices.DeleteFunc(b.items, func(it item) bool { return it.path == to || filepath.Dir(it.path) == to })
	if len(b.items) == 0 {
		return nil, core.Fail(core.CodeInvalid, "All of that is in %s already.", to).Try("Name another folder, or a new name.")
	}
	var all []string
	for _, it := range b.items {
		all = append(all, filepath.Join(to, filepath.Base(it.path)))
	}
	return all, b.allFree(all)
}

// renames reports whether to is a new name rather than a folder. For "a.md", "archive" is a folder.
func (b *batch) renames(written, to string) bool {
	if len(b.named) != 1 || len(b.searched) > 0 || strings.HasSuffix(filepath.ToSlash(written), "/") {
		return false
	}
	only := b.items[0]
	if info, err := rooted.Lstat(to); err == nil {
		return !info.IsDir() || onlyCaseDiffers(only.path, to)
	}
	return only.isFolder || filepath.Ext(to) != "" || filepath.Ext(only.path) == ""
}

func onlyCaseDiffers(path, other string) bool {
	return runtime.GOOS != "linux" && path != other && strings.EqualFold(path, other)
}

func (b *batch) allFree(destinations []string) error {
	taken := map[string]bool{}
	for i, path := range destinations {
		switch source := b.items[i].path; {
		case within(b.env.Denied, path):
			return refuseDenied(b.env, path)
		case taken[path]:
			return core.Fail(core.CodeInvalid, "Two of them would both become %s, so nothing was done.", path).Try("Give one of them another name or folder.")
		case onlyCaseDiffers(source, path):
		case exists(b.env, path):
			return core.Fail(core.CodeInvalid, "%s exists already, so nothing was done.", path).Try("Choose another name, or delete that one first.")
		case paths.Within(source, path):
			return core.Fail(core.CodeInvalid, "%s cannot go inside itself.", source).Try("Choose a folder outside it.")
		}
		taken[path] = true
	}
	return nil
}

func transfer(ctx context.Context, source, destination string, moving bool) error {
	to, err := rooted.MakeFolder(filepath.Dir(destination))
	if err != nil {
		return err
	}
	defer to.Close()
	return rooted.In(source, func(from *os.Root, name string) error {
		if moving {
			if err := rooted.Move(from, name, to, filepath.Base(destination)); !errors.Is(err, rooted.ErrOtherDisk) {
				return explainTaken(err, destination)
			}
		}
		// The copy gets its name only when it is whole.
		temp := rooted.TempName()
		err := duplicate(ctx, from, name, to, temp, moving)
		if err == nil {
			err = explainTaken(rooted.Move(to, temp, to, filepath.Base(destination)), destination)
		}
		if err != nil {
			_ = to.RemoveAll(temp)
		} else if moving {
			err = removeIn(context.WithoutCancel(ctx), from, name)
		}
		return err
	})
}

func explainTaken(err error, destination string) error {
	if errors.Is(err, fs.ErrExist) {
		return core.Fail(core.CodeInvalid, "%s exists already.", destination).Try("Choose another name, or delete that one first.")
	}
	return err
}
