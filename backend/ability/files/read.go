// Package files gives the model the user's files.
package files

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/dustin/go-humanize"

	"hearth/backend/core"
	"hearth/backend/extract"
	"hearth/backend/platform/paths"
	"hearth/backend/tool"
)

// maxReadBytes is the largest file that read_file opens.
const maxReadBytes = 64 << 20

// Tools lists this package's tools.
func Tools() []*tool.Tool {
	spec := tool.Spec{Name: "read_file", Description: "Read a text file.", Category: "Files", Core: true}
	return []*tool.Tool{tool.New(spec, prepareRead)}
}

type readInput struct {
	Path string `json:"path"`
}

func prepareRead(_ context.Context, env tool.Env, in readInput) (tool.Action, error) {
	path := paths.Resolve(env.Workspace, in.Path)
	return tool.Action{
		Verb: "Read", Target: shown(env, path), Risks: []core.Risk{core.RiskRead}, Paths: []string{path},
		Run: func(context.Context) (core.Result, error) {
			text, err := readText(env, path)
			if text == "" {
				text = "(The file is empty.)"
			}
			return core.Result{Text: text, Files: []string{path}, Untrusted: true}, err
		},
	}, nil
}

// shown is a path as a card shows it: short inside the workspace, whole outside.
func shown(env tool.Env, path string) string {
	workspace := paths.Real(env.Workspace)
	if relative, err := filepath.Rel(workspace, path); err == nil && relative != "." && paths.Within(workspace, path) {
		return relative
	}
	return path
}

func readText(env tool.Env, path string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return "", err
	case info.IsDir():
		return "", core.Fail(core.CodeInvalid, "%s is a folder.", path).Try("Name a file in it.")
	case !info.Mode().IsRegular():
		return "", core.Fail(core.CodeUnsupported, "%s is a device or a pipe, not a file.", path)
	case info.Size() > maxReadBytes:
		return "", core.Fail(core.CodeTooLarge, "%s has %s, and Hearth reads files of up to %s.", path,
			humanize.IBytes(uint64(info.Size())), humanize.IBytes(maxReadBytes)).Try("Split it, or save the part that matters.")
	}
	// Opening below a root keeps a link that was swapped in after the guard's judgement from leading out of it.
	root := filepath.Dir(path)
	if workspace := paths.Real(env.Workspace); paths.Within(workspace, path) {
		root = workspace
	}
	relative, err := filepath.Rel(root, path)
	if err != nil {
		return "", err
	}
	file, err := os.OpenInRoot(root, relative)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxReadBytes))
	if err != nil {
		return "", err
	}
	text, isText := extract.DecodeText(data)
	if !isText || strings.HasPrefix(text, "%PDF-") {
		return "", core.Fail(core.CodeUnsupported, "%s is not a text file.", path).
			Try("If it is a document, the user can add it to Hearth; then search it with query_documents.")
	}
	return text, nil
}
