package files

import (
	"context"
	"fmt"
	"io/fs"
	"strings"

	"hearth/backend/platform/paths"
	"hearth/backend/tool"
)

const (
	maxListed    = 200
	maxListDepth = 5
)

type listInput struct {
	Path string `json:"path,omitempty"`
}

func prepareList(_ context.Context, env tool.Env, in listInput) (tool.Action, error) {
	path := paths.Resolve(env.Workspace, in.Path)
	return reading(env, "List", path, func(ctx context.Context) (string, error) {
		// The tree goes as deep as fits, so that one large folder cannot crowd out the others.
		var fitting string
		for depth := 1; depth <= maxListDepth; depth++ {
			tree, count, deeper, err := drawTree(ctx, env, path, depth)
			switch {
			case err != nil:
				return "", err
			case count == 0:
				return "(The folder is empty.)", nil
			case count > maxListed && depth == 1:
				return fmt.Sprintf("%s\n[The first %d of %d. Use find_files for the others.]", tree, maxListed, count), nil
			case count > maxListed:
				return fitting, nil
			case !deeper:
				return tree, nil
			}
			fitting = tree + "\n[… marks a folder that was not opened. List it to see more.]"
		}
		return fitting, nil
	}), nil
}

func drawTree(ctx context.Context, env tool.Env, path string, depth int) (tree string, count int, deeper bool, err error) {
	var lines []string
	w := walk{env: env, heedsIgnore: true, visit: func(f found) (err error) {
		if count++; count > maxListed && depth > 1 {
			return fs.SkipAll
		}
		line := strings.Repeat("  ", f.depth-1) + shown(env, f.Name())
		switch {
		case f.Type()&fs.ModeSymlink != 0:
			line += " (link)"
		case !f.IsDir():
		case f.ignored:
			line, err = line+"/ (not opened)", fs.SkipDir
		case f.depth == depth:
			line, deeper, err = line+"/ …", true, fs.SkipDir
		default:
			line += "/"
		}
		if count <= maxListed {
			lines = append(lines, line)
		}
		return err
	}}
	err = w.from(ctx, path)
	return strings.Join(lines, "\n") + w.gaps(), count, deeper, err
}
