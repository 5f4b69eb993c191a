// Package agent is the loop between a model and its tools. It knows no storage and no face.
package agent

import (
	"context"
	"errors"
	"slices"

	"hearth/backend/core"
	"hearth/backend/guard"
	"hearth/backend/model/llm"
	"hearth/backend/tool"
)

// Model is what answers.
type Model struct {
	Client llm.Client
	Name   string
	// Window is the context size in tokens.
	Window int
	Remote bool
}

// Journal is where a run's work goes.
type Journal interface {
	// Append stores a message at the end of the branch, and announces it.
	Append(core.Message) (core.Entry, error)
	// KeepResult stores the whole of a result that was cut, for read_result.
	KeepResult(callID, text string) error
	// KeepTools stores the names of the tools that the prompt has gained.
	KeepTools(names []string) error
	// Emit announces anything else. Several goroutines call it.
	Emit(core.Event)
	// Queued takes what the user has typed meanwhile. If there is nothing and last is set, no more is accepted.
	Queued(last bool) (core.Message, bool)
}

// Lookup is something that Hearth fetches for a question, so that the model need not think to ask.
type Lookup struct {
	Action tool.Action
	// Shortfall, where set, says after the action what its result lacks.
	Shortfall func() *core.Problem
}

// Config is what a run works with.
type Config struct {
	Model   Model
	Journal Journal
	Tools   *Toolbox
	// Loaded names the tools that the conversation has gained so far.
	Loaded []string
	// ToolsOff names the categories that are switched off.
	ToolsOff []string
	Guard    *guard.Session
	// Lookups, where set, gives the lookups for the last of the entries that the model sees, a user's message.
	Lookups  func(ctx context.Context, seen []core.Entry) ([]Lookup, error)
	MaxSteps int
}

type run struct {
	Config
	history []core.Entry
	// start is where this run's entries begin in history.
	start int
	// scale is how many tokens the server counts for one that is estimated.
	scale   float64
	repeats repeats
	sources sourceNumbers
	// unfinished is what had been streamed of a reply when its run ended.
	unfinished core.Message
}

// Run answers the user's message at the end of history, and gives the run's done event.
func Run(ctx context.Context, config Config, history []core.Entry) core.Event {
	r := &run{Config: config, history: history, start: len(history), scale: 1, sources: numberSources(history)}
	answer, err := r.loop(ctx)
	done := core.Event{Type: core.EventDone, Status: core.StatusOK, Text: answer}
	if err != nil {
		done = r.fail(ctx, err)
	}
	done.Sources = core.SourcesOf(r.history[r.start:])
	return done
}

func (r *run) loop(ctx context.Context) (string, error) {
	for steps := 1; ; steps++ {
		if r.history[len(r.history)-1].Message.Role == core.RoleUser {
			steps, r.repeats = 1, repeats{}
			if err := r.prepare(ctx); err != nil {
				return "", err
			}
		}
		reply, err := r.reply(ctx)
		if err != nil {
			return "", err
		}
		if err := r.append(reply); err != nil {
			r.unfinished = core.Message{Text: reply.Text}
			return "", err
		}
		if err := r.act(ctx, reply.Calls); err != nil {
			return "", err
		}
		finished := len(reply.Calls) == 0
		switch message, queued := r.Journal.Queued(finished); {
		case queued:
			if err := r.append(message); err != nil {
				return "", err
			}
		case finished:
			return reply.Text, nil
		case r.repeats.hopeless():
			return "", core.Fail(core.CodeLimit, "The model kept repeating the same steps, so Hearth stopped it.").
				Try("Word the request differently, or choose a larger model.")
		case steps >= r.MaxSteps:
			return "", core.Fail(core.CodeLimit, "Hearth paused after %d steps.", steps).Try("Continue, to let it go on.")
		}
	}
}

// prepare gives a new question the tools and the passages that it calls for.
func (r *run) prepare(ctx context.Context) error {
	question := r.history[len(r.history)-1]
	names, err := r.Tools.choose(ctx, question.Message.Text, question.Parent == 0, r.Loaded, r.ToolsOff)
	if err != nil {
		return err
	}
	if err := r.loadTools(names); err != nil {
		return err
	}
	if r.Lookups == nil {
		return nil
	}
	_, seen := visible(r.history)
	lookups, err := r.Lookups(ctx, seen)
	if err != nil {
		return err
	}
	for _, lookup := range lookups {
		card, err := r.Guard.Run(ctx, core.Call{}, lookup.Action, r.untrusted(), func(core.Outcome) {})
		if err != nil {
			return err
		}
		message := core.Message{Role: core.RolePassages, Outcome: &card}
		if lookup.Shortfall != nil {
			message.Problem = lookup.Shortfall()
		}
		r.fitSources(&card.Result, r.budget().passages)
		if len(card.Result.Sources) == 0 && card.Result.Text == "" {
			card.Result.Untrusted = false
			if message.Problem == nil {
				continue
			}
		}
		if err := r.append(message); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) append(message core.Message) error {
	entry, err := r.Journal.Append(message)
	if err == nil {
		r.history = append(r.history, entry)
	}
	return err
}

// fail records how the run ended, with whatever had been said.
func (r *run) fail(ctx context.Context, err error) core.Event {
	last := r.unfinished
	last.Role, last.Calls, last.Model, last.Remote = core.RoleAssistant, nil, r.Model.Name, r.Model.Remote
	switch {
	case ctx.Err() != nil, errors.Is(err, context.Canceled):
		last.Ending = core.StatusCancelled
	case core.HasCode(err, core.CodeLimit):
		last.Ending, last.Problem = core.StatusLimit, core.AsProblem(err)
	default:
		last.Ending, last.Problem = core.StatusError, core.AsProblem(err)
	}
	done := core.Event{Type: core.EventDone, Status: last.Ending, Text: last.Text, Problem: last.Problem}
	r.Journal.Emit(core.Event{Type: core.EventReset})
	if err := r.append(last); err != nil && last.Ending != core.StatusError {
		done.Status, done.Problem = core.StatusError, core.AsProblem(err)
	}
	return done
}

// untrusted names the latest content given to the model that someone else may have written. Entries outlive
// compaction, and so does the mark.
func (r *run) untrusted() string {
	for _, entry := range slices.Backward(r.history) {
		card := entry.Message.Outcome
		switch {
		case card == nil || !card.Result.Untrusted:
		case len(card.Result.Sources) > 0:
			return card.Result.Sources[0].Path
		case len(card.Result.Files) == 1:
			return card.Result.Files[0]
		default:
			return "the result of “" + core.OneLine(card.Verb+" "+card.Target, 80) + "”"
		}
	}
	return ""
}
