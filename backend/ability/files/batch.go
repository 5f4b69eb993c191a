package files

import (
	"context"
	"fmt"
	"hash/fnv"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"hearth/backend/core"
	"hearth/backend/platform/paths"
	"hearth/backend/platform/rooted"
	"hearth/backend/tool"
)

const (
	maxBatch = 10_000
	// maxReported is how many of a batch's things its result names.
	maxReported = 30
)

// item is one thing that a batch acts on, as the card shows it.
type item struct {
	path     string
	isFolder bool
	// files and sum cover all that is below a folder.
	files int
	sum   uint64
}

// batch is the things that a list of paths and patterns stood for when the card was made.
type batch struct {
	env   tool.Env
	items []item
	// named are the paths that the call wrote out, and searched the folders of its patterns.
	named, searched []string
}

func tooMany() error {
	return core.Fail(core.CodeTooLarge, "That is over %s at once.", counted(maxBatch, "file")).Try("Name their folder, or take them in parts.")
}

// gather resolves a list. A name that exists is never taken for a pattern.
func gather(ctx context.Context, env tool.Env, list []string) (*batch, error) {
	b := &batch{env: env}
	if len(list) == 0 || slices.Contains(list, "") {
		return b, core.Fail(core.CodeInvalid, "A path is missing.").Try("Give at least one path or pattern.")
	}
	chosen := map[string]bool{}
	for _, entry := range list {
		path := ownPath(env, entry)
		matched := []string{path}
		if isGlob(entry) && !exists(env, path) {
			base, all, err := expand(ctx, env, entry)
			if b.searched, matched = append(b.searched, base), all; err != nil {
				return b, err
			}
		} else {
			b.named = append(b.named, path)
		}
		for _, path := range matched {
			chosen[path] = true
		}
	}
	if len(chosen) == 0 {
		return b, core.Fail(core.CodeNotFound, "Nothing matches %s.", strings.Join(list, ", ")).Try("To include subfolders, start the pattern with **/.")
	} else if len(chosen) > maxBatch {
		return b, tooMany()
	}
	for path := range chosen {
		if !hasChosenParent(chosen, path) {
			b.items = append(b.items, item{path: path})
		}
	}
	slices.SortFunc(b.items, func(a, b item) int { return strings.Compare(a.path, b.path) })
	for i := range b.items {
		var err error
		if b.items[i], err = measure(ctx, env, b.items[i].path); err != nil {
			return b, err
		}
	}
	return b, nil
}

func exists(env tool.Env, path string) bool {
	if within(env.Denied, path) {
		return false
	}
	_, err := rooted.Lstat(path)
	return err == nil
}

func hasChosenParent(chosen map[string]bool, path string) bool {
	parent := filepath.Dir(path)
	return parent != path && (chosen[parent] || hasChosenParent(chosen, parent))
}

func measure(ctx context.Context, env tool.Env, path string) (item, error) {
	it := item{path: path}
	if err := refuseDenied(env, path); err != nil {
		return it, err
	}
	if slices.ContainsFunc(env.Denied, func(place string) bool { return paths.Within(path, place) }) {
		return it, core.Fail(core.CodeRefused, "%s holds a protected place, which Hearth never touches.", path).Try("Name the things inside it instead.")
	}
	info, err := rooted.Lstat(path)
	if err != nil {
		return it, err
	}
	sum := fnv.New64a()
	add := func(name string, info fs.FileInfo) {
		if fmt.Fprintln(sum, name, info.Mode().Type()); !info.IsDir() {
			it.files++
			fmt.Fprintln(sum, info.Size(), info.ModTime().UnixNano())
		}
	}
	add("", info)
	if it.isFolder = info.IsDir(); it.isFolder {
		w := walk{env: env, visit: func(f found) error {
			info, err := f.parent.Lstat(f.Name())
			if err == nil {
				add(f.relative, info)
			}
			return rooted.Named(err, f.path)
		}}
		err = w.from(ctx, path)
	}
	it.sum = sum.Sum64()
	return it, err
}

func (b *batch) paths() []string {
	all := make([]string, len(b.items))
	for i, it := range b.items {
		all[i] = it.path
	}
	return all
}

func (b *batch) label(it item) string {
	if it.isFolder {
		return fmt.Sprintf("%s/ (%s)", shown(b.env, it.path), counted(it.files, "file"))
	}
	return shown(b.env, it.path)
}

// summary names a batch of one, and counts a larger one.
func (b *batch) summary() string {
	if len(b.items) == 1 {
		return b.label(b.items[0])
	}
	var files, folders int
	for _, it := range b.items {
		if files += it.files; it.isFolder {
			folders++
		}
	}
	if folders == 0 {
		return counted(files, "file")
	}
	return fmt.Sprintf("%s (%s in all)", counted(len(b.items), "item"), counted(files, "file"))
}

// run does each item, after checking that all are still what the card showed. done is the verb of the report.
func (b *batch) run(ctx context.Context, done string, lines []string, each func(i int) error) (core.Result, error) {
	for _, it := range b.items {
		if now, err := measure(ctx, b.env, it.path); err != nil {
			return core.Result{}, err
		} else if now != it {
			return core.Result{}, core.Fail(core.CodeBusy, "%s has changed since it was shown, so nothing was done.", it.path).Try("Ask again.")
		}
	}
	for i := range b.items {
		err := ctx.Err()
		if err == nil {
			err = each(i)
		}
		if problem := core.AsProblem(err); problem != nil {
			return core.Result{}, core.Fail(problem.Code, "%s %d of %d, then stopped. %s", done, i, len(b.items), problem.Message).
				Try("%s", problem.Remedy).Because(err)
		}
	}
	text := fmt.Sprintf("%s %s:\n%s", done, counted(len(b.items), "item"), strings.Join(lines[:min(len(lines), maxReported)], "\n"))
	if len(lines) > maxReported {
		text += fmt.Sprintf("\nand %d more", len(lines)-maxReported)
	}
	// Names that the model wrote itself tell it nothing new.
	return core.Result{Text: text, Untrusted: len(b.searched) > 0}, nil
}
