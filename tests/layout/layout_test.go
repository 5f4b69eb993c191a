package layout

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// layers lists the folders from the top down. Imports point down, so that each part can be read and tested alone.
var layers = []string{
	"app", "backend/eval", "backend/service", "backend/ability", "backend/agent", "backend/guard", "backend/tool", "backend/chat",
	"backend/undo", "backend/extract", "backend/search", "backend/model", "backend/platform", "backend/core", "frontend", "assets",
}

func within(folder, parent string) bool {
	return folder == parent || strings.HasPrefix(folder, parent+"/")
}

func layer(t *testing.T, folder string) int {
	i := slices.IndexFunc(layers, func(layer string) bool { return within(folder, layer) })
	require.GreaterOrEqual(t, i, 0, "%s is in no layer", folder)
	return i
}

func ability(folder string) string {
	if rest, ok := strings.CutPrefix(folder, "backend/ability/"); ok {
		return strings.Split(rest, "/")[0]
	}
	return ""
}

// eachSource visits the product's files for every system, without their tests.
func eachSource(t *testing.T, visit func(name string, file *ast.File)) {
	root := os.DirFS("../..")
	for _, top := range []string{"app", "backend"} {
		require.NoError(t, fs.WalkDir(root, top, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), "../../"+name, nil, parser.SkipObjectResolution)
			if err == nil {
				visit(name, file)
			}
			return err
		}))
	}
}

func TestImports(t *testing.T) {
	eachSource(t, func(name string, file *ast.File) {
		folder := path.Dir(name)
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if strings.Contains(imported, "wailsapp") {
				require.True(t, within(folder, "app/desktop"), "%s imports Wails, which a build without a window must be able to leave out", name)
			}
			target, isOurs := strings.CutPrefix(imported, "hearth/")
			if !isOurs {
				continue
			}
			require.LessOrEqual(t, layer(t, folder), layer(t, target), "%s imports %s, which lies above it", name, target)
			if ability(folder) != "" && ability(target) != "" {
				require.Equal(t, ability(folder), ability(target), "%s imports another ability; the service should hand it an interface", name)
			}
		}
	})
}

func TestOnlyTheGuardRunsAnAction(t *testing.T) {
	var callers []string
	eachSource(t, func(name string, file *ast.File) {
		ast.Inspect(file, func(node ast.Node) bool {
			if call, ok := node.(*ast.CallExpr); ok && strings.HasSuffix(strings.ToLower(types.ExprString(call.Fun)), "action.run") {
				callers = append(callers, path.Dir(name))
			}
			return true
		})
	})
	require.Equal(t, []string{"backend/guard"}, callers)
}
