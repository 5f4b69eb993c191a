package shell

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"hearth/backend/ability/shell/judge"
	"hearth/backend/core"
	"hearth/backend/platform/paths"
	"hearth/backend/platform/sandbox"
	"hearth/backend/tool"
)

const notUndoable = "A background process cannot be undone: Hearth does not record what it changes."

// request is a call of any tool that runs something.
type request struct {
	verb, command string
	// shown is what the card shows, where that is not the command.
	shown string
	// env is added to the environment.
	env                 []string
	network, background bool
	limit               time.Duration
}

// launch is a request that has been judged, and is ready to start.
type launch struct {
	request
	conversation string
	policy       sandbox.Policy
	command      sandbox.Command
	// stores are made before it starts.
	stores []string
	// writes are the paths that the guard was told of. Other start-up files are frozen.
	writes []string
}

func (s *Shell) prepare(env tool.Env, asked request) (tool.Action, error) {
	if err := checkText(asked.command); err != nil {
		return tool.Action{}, err
	}
	if asked.shown == "" {
		asked.shown = asked.command
	}
	finding := examine(asked.command, judge.Setting{Workspace: env.Workspace, Denied: env.Denied, Env: environment(false)})
	// Reading is free only where the sandbox can hold a command to it.
	if finding.ReadOnly && s.sandbox().Confines() && !asked.background {
		return s.reading(env, asked, finding), nil
	}
	action := s.changing(env, asked, finding)
	if asked.network || finding.Local || !s.sandbox().Confines() {
		return action, nil
	}
	asked.network = true
	if wider := s.changing(env, asked, finding); wider.Refusal == "" {
		action.Wider = &tool.Wider{Label: "Let it use the network, to download packages. It could then also send out any file that it can read", Action: wider}
	}
	return action, nil
}

func checkText(text string) error {
	switch {
	case strings.TrimSpace(text) == "":
		return core.Fail(core.CodeInvalid, "There is nothing to run.").Try("Give the text to run.")
	case len(text) > maxLength:
		return core.Fail(core.CodeTooLarge, "The text to run has %d bytes, and the most is %d.", len(text), maxLength).Try("Write it to a file, and run that.")
	case strings.Contains(text, "\x00"):
		return core.Fail(core.CodeInvalid, "The text to run holds a NUL character, which no program can be given.").Try("Leave it out.")
	}
	return nil
}

func (s *Shell) reading(env tool.Env, asked request, finding judge.Finding) tool.Action {
	asked.network = false
	run := launch{request: asked, policy: sandbox.Policy{Read: slices.Concat(env.Folders, finding.Reads, finding.Programs)}}
	script := asked.command
	if finding.RunsGit {
		script, run.policy.Read = quietGit+script, append(run.policy.Read, gitSettings()...)
	}
	variables := slices.DeleteFunc(environment(false), func(variable string) bool { return strings.HasPrefix(variable, "PATH=") })
	run.command = invoke(s.interpreter(), script, append(variables, "PATH="+searchPath(env.Workspace)))
	return s.complete(tool.Action{Risks: []core.Risk{core.RiskRead}, Paths: finding.Reads}, env, run)
}

func (s *Shell) changing(env tool.Env, asked request, finding judge.Finding) tool.Action {
	confined := s.sandbox().Confines()
	meant := meantToChange(startupFiles(env.Workspace, env.Denied), finding)
	action := tool.Action{
		Risks: []core.Risk{core.RiskExecute, core.RiskWrite}, WritesWorkspace: !asked.background,
		Paths: finding.Reads, Writes: slices.Compact(slices.Sorted(slices.Values(slices.Concat(finding.Writes, meant)))),
		// With no sandbox, nothing keeps the network off.
		Outbound: asked.network || !confined,
	}
	run := launch{request: asked, writes: action.Writes, policy: sandbox.Policy{ReadAll: true, Write: []string{env.Workspace}, Network: asked.network}}
	variables := append(environment(asked.network || !confined), asked.env...)
	if confined {
		variables = append(variables, scratchCaches()...)
	}
	run.command = invoke(s.interpreter(), asked.command, variables)

	if finding.Destructive {
		action.Risks = append(action.Risks, core.RiskDestructive)
	}
	if asked.network {
		action.Risks = append(action.Risks, core.RiskSend)
	}
	if asked.network && confined {
		action.Warnings = append(action.Warnings, "With the network on, it can send out any file that it can read, and reach servers on this computer and your local network.")
		if run.stores = packageStores(); len(run.stores) > 0 {
			run.policy.Write = append(run.policy.Write, run.stores...)
			action.Warnings = append(action.Warnings, "It can also change the downloaded packages in "+strings.Join(run.stores, ", ")+", which Undo does not cover.")
		}
	}
	isClosed := func(path string) bool {
		return !slices.ContainsFunc(run.policy.Write, func(folder string) bool { return paths.Within(folder, path) })
	}
	if i := slices.IndexFunc(action.Writes, isClosed); i >= 0 && confined {
		action.Warnings = append(action.Warnings, "Even if you allow it, the sandbox keeps it from changing "+visibleLine(action.Writes[i])+", which is outside the workspace.")
	}
	if asked.background {
		action.Warnings = append(action.Warnings, notUndoable)
	}
	if confined && len(meant) == 0 {
		action.Scopes = scopes(finding.Parts, env.Workspace, asked)
	}
	return s.complete(action, env, run)
}

// complete adds what every action that runs something has.
func (s *Shell) complete(action tool.Action, env tool.Env, run launch) tool.Action {
	run.conversation, run.policy.Dir, run.policy.Denied = env.Conversation, env.Workspace, env.Denied
	run.command.Env = append(run.command.Env, "PWD="+env.Workspace)
	if err := s.sandbox().Admits(run.policy); err != nil {
		action.Refusal = err.Error()
	}
	action.Verb, action.Target = run.verb, visibleLine(run.shown)
	action.Preview = &core.View{Kind: "terminal", Text: visible(run.shown)}
	action.Warnings = append(action.Warnings, s.sandbox().Gaps()...)
	// The workspace is read whether or not it is named, and may itself be a place that the guard denies.
	action.Paths = slices.Compact(slices.Sorted(slices.Values(append([]string{env.Workspace}, action.Paths...))))
	run.shown = action.Preview.Text
	action.Run = func(ctx context.Context) (core.Result, error) { return s.execute(ctx, run) }
	return action
}

func scopes(parts []judge.Part, workspace string, asked request) []tool.Scope {
	manner := ""
	if asked.background {
		manner += ", in the background"
	}
	if asked.network {
		manner += ", with the network on"
	}
	var all []tool.Scope
	for _, part := range parts {
		all = append(all, tool.Scope{
			Key:   fmt.Sprintf("command:%q in %q of %q%s", part.Deed, part.Folder, workspace, manner),
			Label: visibleLine(part.Deed + " in " + part.Folder + manner),
		})
	}
	return all
}
