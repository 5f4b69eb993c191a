package files

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hearth/backend/core"
	"hearth/backend/platform/paths"
	"hearth/backend/tool"
)

const maxSymbols = 1000

// dialect finds definitions by the look of their first line.
type dialect struct {
	extensions string
	// hidden matches comments and strings, in which nothing is defined.
	hidden, definition string
}

const (
	quoted    = `"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`
	slashes   = `(?s:/\*.*?\*/)|//.*|` + quoted
	hashes    = `#.*|` + quoted
	modifiers = `^\s*(?:(?:export|default|declare|public|private|protected|internal|static|final|abstract|sealed|open|override|async|` +
		`suspend|data|partial|inline|unsafe|typedef|pub(?:\([\w ]+\))?)\s+)*`
	types = `(?:class|interface|enum|struct|union|trait|record|object|protocol|extension|namespace)\s+[\pL_][^;]*$`
	// typedFunction is a name with a type before it and parameters after it, as C and Java have them.
	typedFunction = `^\s*(?:[\w:<>,.\[\]?*&]+[\s*&]+)+[\pL\w:~]+\s*\([^;]*$`
)

func dialects() []dialect {
	return []dialect{
		{".py .pyw .pyi", `(?s:""".*?"""|'''.*?''')|` + hashes, `^\s*(?:(?:async\s+)?def|class)\s+[\pL_]|^[A-Z][A-Z0-9_]+\s*[=:]`},
		{".js .jsx .mjs .cjs .ts .tsx .mts .svelte .vue", "`(?s:\\\\.|[^`\\\\])*`|" + slashes,
			modifiers + `(?:function\b[\s*]+[\pL_$]|` + types + `|type\s+\w+.*=|(?:const|let|var)\s+[\w$]+[^=]*=\s*(?:async\s+)?(?:function\b|(?:\(.*\)|\w+)(?:\s*:[^=]+)?\s*=>)|` +
				`(?:[gs]et\s+)?[*#]?[\w$]+(?:<.*>)?\s*\([^()]*\)(?:\s*:[^=;]+)?\s*\{)|^export\s+(?:const|let)\s`},
		{".rs", `(?s:/\*.*?\*/|"(?:\\.|[^"\\])*")|//.*|'"'`, modifiers + `(?:const\s+)?(?:fn|struct|enum|trait|impl|mod|type|macro_rules!)[\s<]`},
		{".java .cs .c .h .cc .cpp .cxx .hpp .dart", slashes, modifiers + types + `|` + typedFunction},
		{".kt .kts .swift .scala .php", slashes, modifiers + `(?:(?:fun|func|def|function)\s|` + types + `)`},
		{".rb", hashes, `^\s*(?:def|class|module)\s`},
		{".sh .bash .zsh .ps1", hashes, `^\s*(?:[Ff]unction\s+[\w-]+|[\w-]+\s*\(\))`},
		{".lua", `(?s:--\[\[.*?\]\])|--.*|` + quoted, `^\s*(?:local\s+)?function\s`},
	}
}

func prepareSymbols(_ context.Context, env tool.Env, in pathInput) (tool.Action, error) {
	path := paths.Resolve(env.Workspace, in.Path)
	return reading(env, "List the symbols of", path, func(ctx context.Context) (string, error) {
		file, err := load(env, path)
		if err != nil {
			return "", err
		}
		if len(file.Text) > maxCheckedBytes {
			return "", core.Fail(core.CodeTooLarge, "Hearth lists the symbols of files of up to %s.", sized(maxCheckedBytes)).Try("Use search_files.")
		}
		symbols, err := symbolsOf(ctx, strings.ToLower(filepath.Ext(path)), file.plain())
		if len(symbols) > maxSymbols {
			symbols = append(symbols[:maxSymbols], fmt.Sprintf("[The first %d of %d.]", maxSymbols, len(symbols)))
		} else if len(symbols) == 0 {
			return "(No definitions found.)", err
		}
		return strings.Join(symbols, "\n"), err
	}), nil
}

func symbolsOf(ctx context.Context, extension, text string) (symbols []string, err error) {
	if extension == ".go" {
		return goSymbols(text), nil
	}
	all := dialects()
	i := slices.IndexFunc(all, func(d dialect) bool { return slices.Contains(strings.Fields(d.extensions), extension) })
	if i < 0 {
		return nil, core.Fail(core.CodeUnsupported, "Hearth does not know the symbols of %q files.", extension).Try("Use read_file or search_files.")
	}
	code := regexp.MustCompile(all[i].hidden).ReplaceAllStringFunc(text, func(hidden string) string { return strings.Repeat("\n", strings.Count(hidden, "\n")) })
	definition := regexp.MustCompile(all[i].definition)
	statement := regexp.MustCompile(`^\s*(?:if|else|for|foreach|while|switch|case|catch|return|throw|new|await|with|using|lock|do)\b`)
	lines := strings.Split(text, "\n")
	for n, line := range strings.Split(code, "\n") {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if definition.MatchString(line) && !statement.MatchString(line) {
			indent := lines[n][:len(lines[n])-len(strings.TrimLeft(lines[n], " \t"))]
			symbols = append(symbols, fmt.Sprintf("%d: %s%s", n+1, indent, core.OneLine(strings.TrimRight(lines[n], " {:"), 160)))
		}
	}
	return symbols, nil
}

func goSymbols(text string) (symbols []string) {
	files := token.NewFileSet()
	file, fault := parser.ParseFile(files, "", text, parser.SkipObjectResolution)
	add := func(at token.Pos, what string) {
		symbols = append(symbols, fmt.Sprintf("%d: %s", files.PositionFor(at, false).Line, core.OneLine(what, 160)))
	}
	for _, declaration := range file.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			source := files.File(d.Pos())
			add(d.Pos(), text[source.Offset(d.Pos()):max(source.Offset(d.Pos()), source.Offset(d.Type.End()))])
		case *ast.GenDecl:
			for _, spec := range d.Specs {
				switch s := spec.(type) {
				case *ast.TypeSpec:
					add(s.Pos(), "type "+s.Name.Name)
				case *ast.ValueSpec:
					for _, name := range s.Names {
						add(name.Pos(), d.Tok.String()+" "+name.Name)
					}
				}
			}
		}
	}
	if fault != nil {
		symbols = append(symbols, fmt.Sprintf("[Some may be missing: there is a syntax error at line %v.]", fault))
	}
	return symbols
}
