package shell

import (
	"context"
	"fmt"
	"strings"

	"hearth/backend/core"
	"hearth/backend/tool"
)

// logBytes is how much of a log the model is given.
const logBytes = 8 << 10

type processInput struct {
	ID string `json:"id"`
}

// own finds a process of the calling conversation. Those of others are the user's to see, not the model's.
func (s *Shell) own(env tool.Env, id string) (*job, Process, error) {
	job, process, err := s.find(id)
	if err == nil && process.Conversation != env.Conversation {
		return nil, Process{}, noProcess(id)
	}
	return job, process, err
}

func (s *Shell) prepareList(_ context.Context, env tool.Env, _ struct{}) (tool.Action, error) {
	run := func(context.Context) (core.Result, error) {
		var lines []string
		for _, process := range s.Processes() {
			if process.Conversation == env.Conversation {
				lines = append(lines, fmt.Sprintf("%s, %s: %s", process.ID, process.state(), core.OneLine(process.Command, 200)))
			}
		}
		if len(lines) == 0 {
			return core.Result{Text: "No background process has been started here."}, nil
		}
		return core.Result{Text: strings.Join(lines, "\n")}, nil
	}
	return tool.Action{Verb: "List", Target: "background processes", Risks: []core.Risk{core.RiskRead}, Run: run}, nil
}

func (s *Shell) prepareLog(_ context.Context, env tool.Env, in processInput) (tool.Action, error) {
	_, process, err := s.own(env, in.ID)
	run := func(context.Context) (core.Result, error) {
		job, process, err := s.own(env, in.ID)
		if err != nil {
			return core.Result{}, err
		}
		status := "Process " + process.ID + ": " + process.state() + "."
		printed, total := job.output.latest(logBytes)
		if total > logBytes {
			status += " Earlier output is left out."
		}
		return terminal(status, printed), nil
	}
	return tool.Action{Verb: "Read the log of", Target: visibleLine(process.Command), Risks: []core.Risk{core.RiskRead}, Run: run}, err
}

// prepareStop has the least risk, so that it never asks, and works in read-only mode: it only ends what this
// conversation started.
func (s *Shell) prepareStop(_ context.Context, env tool.Env, in processInput) (tool.Action, error) {
	_, process, err := s.own(env, in.ID)
	run := func(context.Context) (core.Result, error) {
		return core.Result{Text: "Process " + in.ID + " has ended."}, s.Stop(in.ID)
	}
	return tool.Action{Verb: "Stop", Target: visibleLine(process.Command), Risks: []core.Risk{core.RiskRead}, Run: run}, err
}
