package files

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/backend/core"
	"hearth/backend/platform/paths"
	"hearth/backend/tool"
	"hearth/tests/kit"
)

type args = map[string]any

// desk is a workspace with the file tools, and a folder outside it.
type desk struct {
	require.TestingT
	env     tool.Env
	outside string
	tools   []*tool.Tool
}

func newDesk(t *testing.T, files map[string]string) *desk {
	d := &desk{t, tool.Env{Conversation: "talk", Workspace: paths.Real(t.TempDir())}, paths.Real(t.TempDir()), Tools()}
	for name, content := range files {
		kit.WriteFile(t, d.env.Workspace, name, content)
	}
	return d
}

func (d *desk) path(name string) string { return filepath.Join(d.env.Workspace, name) }
func (d *desk) tree() map[string]string { return kit.Tree(d.env.Workspace) }
func (d *desk) put(name, content string) {
	require.NoError(d, os.WriteFile(d.path(name), []byte(content), 0o644))
}

func (d *desk) content(name string) string {
	data, err := os.ReadFile(d.path(name))
	require.NoError(d, err)
	return string(data)
}

func (d *desk) try(name string, arguments args) (tool.Action, error) {
	encoded, err := json.Marshal(arguments)
	require.NoError(d, err)
	return d.tools[slices.IndexFunc(d.tools, func(t *tool.Tool) bool { return t.Name == name })].Prepare(context.Background(), d.env, string(encoded))
}

func (d *desk) prepare(name string, arguments args) tool.Action {
	action, err := d.try(name, arguments)
	require.NoError(d, err)
	return action
}

func (d *desk) call(name string, arguments args) core.Result {
	result, err := d.prepare(name, arguments).Run(context.Background())
	require.NoError(d, err)
	return result
}

// refuses checks that a call fails with those words, and changes nothing.
func (d *desk) refuses(words, name string, arguments args) {
	before := d.tree()
	action, err := d.try(name, arguments)
	if err == nil {
		_, err = action.Run(context.Background())
	}
	require.ErrorContains(d, err, words)
	require.Equal(d, before, d.tree())
}
