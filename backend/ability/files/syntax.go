package files

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"hearth/backend/core"
	"hearth/backend/platform/paths"
	"hearth/backend/platform/process"
	"hearth/backend/platform/textfile"
)

const (
	maxCheckedBytes = 8_000_000
	pythonTime      = 10 * time.Second
	// compileOnly runs nothing of the source, and prints its first fault.
	compileOnly = `import sys
try: compile(sys.stdin.buffer.read().decode("utf-8"), "file", "exec", dont_inherit=True)
except (SyntaxError, ValueError) as e: print(ascii("line %s: %s" % (getattr(e, "lineno", 1), getattr(e, "msg", e)))[1:-1])`
)

// checkSyntax says if the file does not parse, and whether it did before: it may be a dialect or a template.
func (r revision) checkSyntax(ctx context.Context) (note string, quotesFile bool) {
	var language string
	var check func(text string) (fault string, err error)
	switch strings.ToLower(filepath.Ext(r.path)) {
	case ".json":
		language, check = "JSON", jsonFault
	case ".yaml", ".yml":
		language, check = "YAML", yamlFault
	case ".go":
		language, check = "Go", goFault
	case ".py", ".pyw":
		language, check = "Python", func(text string) (string, error) { return pythonFault(ctx, r.env.Workspace, text) }
	default:
		return "", false
	}
	if len(r.text) > maxCheckedBytes {
		return fmt.Sprintf("Its %s syntax was not checked, since it is over %s.", language, sized(maxCheckedBytes)), false
	}
	fault, err := check(textfile.PlainLines(strings.TrimPrefix(r.text, "\ufeff")))
	if err != nil {
		return fmt.Sprintf("Its %s syntax could not be checked: %v.", language, err), false
	} else if fault == "" {
		return "", false
	}
	fault = core.OneLine(fault, 200)
	if r.old != nil && strings.TrimSpace(r.old.Text) != "" {
		if earlier, _ := check(r.old.plain()); earlier != "" {
			return fmt.Sprintf("It was not valid %s syntax before, and is not now (%s).", language, fault), true
		}
	}
	return fmt.Sprintf("Warning: it now has a %s syntax error (%s).", language, fault), r.old != nil
}

func jsonFault(text string) (string, error) {
	if fault, broken := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(json.RawMessage))); broken {
		return fmt.Sprintf("line %d: %v", 1+strings.Count(text[:max(0, fault.Offset-1)], "\n"), fault), nil
	}
	return "", nil
}

func yamlFault(text string) (string, error) {
	for documents := yaml.NewDecoder(strings.NewReader(text)); ; {
		if fault := documents.Decode(new(yaml.Node)); errors.Is(fault, io.EOF) {
			return "", nil
		} else if fault != nil {
			return strings.TrimPrefix(fmt.Sprint(fault), "yaml: "), nil //nolint:nilerr // A fault is the answer.
		}
	}
}

func goFault(text string) (string, error) {
	if _, fault := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution); fault != nil {
		return "line " + fault.Error(), nil //nolint:nilerr // A fault is the answer.
	}
	return "", nil
}

func pythonFault(ctx context.Context, workspace, text string) (string, error) {
	failure := errors.New("no Python 3 is installed")
	for _, name := range []string{"python3", "python", "py"} {
		// It runs outside the sandbox, so it must not be one that a command could have put there.
		python, err := exec.LookPath(name)
		if err != nil || paths.Within(workspace, paths.Real(filepath.Dir(python))) || paths.Within(workspace, paths.Real(python)) {
			continue
		}
		var fault bytes.Buffer
		command := exec.Command(python, "-I", "-S", "-c", compileOnly)
		command.Dir, command.Stdin, command.Stdout = filepath.Dir(python), strings.NewReader(text), &fault
		child, err := process.Start(command)
		if err == nil {
			limited, cancel := context.WithTimeout(ctx, pythonTime)
			context.AfterFunc(limited, child.Kill)
			err = child.Wait()
			cancel()
		}
		if err == nil {
			return strings.TrimSpace(fault.String()), nil
		}
		failure = fmt.Errorf("%s failed (%w)", python, err)
	}
	return "", failure
}
