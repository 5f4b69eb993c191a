package shell

import (
	"cmp"
	"context"
	"os"
	"strings"
	"time"

	"hearth/backend/core"
	"hearth/backend/platform/paths"
	"hearth/backend/tool"
)

// Time limits.
const (
	commandLimit = 2 * time.Minute
	testsLimit   = 10 * time.Minute
	maxLimit     = time.Hour
)

// codeVariable carries run_python's code, which then needs no quoting.
const codeVariable = "HEARTH_CODE"

type commandInput struct {
	Command string `json:"command"`
	Network bool   `json:"network,omitempty"`
	Timeout int    `json:"timeout_seconds,omitempty"`
}

type startInput struct {
	Command string `json:"command"`
	Network bool   `json:"network,omitempty" jsonschema:"true for a server"`
}

type pythonInput struct {
	Path    string   `json:"path,omitempty"`
	Code    string   `json:"code,omitempty"`
	Args    []string `json:"args,omitempty"`
	Network bool     `json:"network,omitempty"`
	Timeout int      `json:"timeout_seconds,omitempty"`
}

type testsInput struct {
	Network bool `json:"network,omitempty"`
	Timeout int  `json:"timeout_seconds,omitempty"`
}

// Tools lists this package's tools.
func (s *Shell) Tools() []*tool.Tool {
	spec := func(name, description, keywords string) tool.Spec {
		return tool.Spec{Name: name, Description: description, Keywords: keywords, Category: Category, Unavailable: s.unavailable}
	}
	command := spec("run_command", "Run a "+dialect+" command in the workspace.", "shell terminal execute git status install build compile program")
	command.Core = true
	python := spec("run_python", "Run Python: a script's path, or code.", "py calculate compute script execute")
	python.Unavailable = func() string {
		if s.python() == "" {
			return "Python is not installed."
		}
		return s.unavailable()
	}
	return []*tool.Tool{
		tool.New(command, s.prepareCommand),
		tool.New(spec("start_process", "Start a long-running command in the background.", "launch dev server watcher daemon serve keep running"), s.prepareStart),
		tool.New(spec("list_processes", "List the background processes you started.", "jobs servers still running"), s.prepareList),
		tool.New(spec("read_process_log", "Read a background process's latest output.", "server job logs printed errors"), s.prepareLog),
		tool.New(spec("stop_process", "Stop a background process.", "kill end terminate shut down server job"), s.prepareStop),
		tool.New(python, s.preparePython),
		tool.New(spec("run_tests", "Run the project's tests.", "unit test suite pass failing pytest npm go cargo make"), s.prepareTests),
	}
}

func (s *Shell) unavailable() string {
	if s.interpreter() == "" {
		return noInterpreter + " " + installInterpreter
	}
	return ""
}

func (s *Shell) prepareLimited(env tool.Env, asked request, seconds int) (tool.Action, error) {
	if most := int(maxLimit.Seconds()); seconds < 0 || seconds > most {
		return tool.Action{}, core.Fail(core.CodeInvalid, "timeout_seconds must be from 1 to %d.", most).Try("For longer work, use start_process.")
	}
	asked.limit = cmp.Or(time.Duration(seconds)*time.Second, asked.limit, commandLimit)
	return s.prepare(env, asked)
}

func (s *Shell) prepareCommand(_ context.Context, env tool.Env, in commandInput) (tool.Action, error) {
	return s.prepareLimited(env, request{verb: "Run", command: in.Command, network: in.Network}, in.Timeout)
}

func (s *Shell) prepareStart(_ context.Context, env tool.Env, in startInput) (tool.Action, error) {
	return s.prepare(env, request{verb: "Start", command: in.Command, network: in.Network, background: true})
}

func (s *Shell) prepareTests(_ context.Context, env tool.Env, in testsInput) (tool.Action, error) {
	command, err := s.testCommand(env.Workspace)
	if err != nil {
		return tool.Action{}, err
	}
	return s.prepareLimited(env, request{verb: "Run", command: command, network: in.Network, limit: testsLimit}, in.Timeout)
}

func (s *Shell) preparePython(_ context.Context, env tool.Env, in pythonInput) (tool.Action, error) {
	if (in.Path == "") == (in.Code == "") {
		return tool.Action{}, core.Fail(core.CodeInvalid, "run_python needs either path or code, and not both.").Try("Give one of them.")
	}
	var args strings.Builder
	for _, arg := range in.Args {
		args.WriteString(" " + quoted(arg))
	}
	asked := request{verb: "Run", network: in.Network}
	if in.Code == "" {
		script := paths.Resolve(env.Workspace, in.Path)
		// Whether a file outside exists is not told before the guard has had its say.
		if _, err := os.Stat(script); err != nil && paths.Within(env.Workspace, script) {
			return tool.Action{}, err
		}
		asked.command = s.pythonFor(env.Workspace) + " " + quoted(script) + args.String()
		return s.prepareLimited(env, asked, in.Timeout)
	}
	if err := checkText(in.Code); err != nil {
		return tool.Action{}, err
	}
	asked.verb, asked.shown, asked.env = "Run Python", in.Code, []string{codeVariable + "=" + in.Code}
	if len(in.Args) > 0 {
		asked.shown += "\n# Arguments:" + args.String()
	}
	asked.command = s.pythonFor(env.Workspace) + " " + codeArgument + args.String()
	return s.prepareLimited(env, asked, in.Timeout)
}
