package cli

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"hearth/backend/core"
	"hearth/backend/service"
)

// rights are the flags of every command that can act.
type rights struct {
	workspace string
	approve   []string
}

func (r *rights) declare(command *cobra.Command) {
	command.Flags().StringVar(&r.workspace, "workspace", ".", "the `folder` where file tools work")
	command.Flags().StringSliceVar(&r.approve, "approve", nil, "`risks` to allow without asking: "+riskNames(core.Risks())+", or all")
}

func riskNames(risks []core.Risk) string {
	names := make([]string, len(risks))
	for i, risk := range risks {
		names[i] = string(risk)
	}
	return strings.Join(names, ", ")
}

func (s *session) terminal(r rights) (service.Terminal, error) {
	terminal := service.Terminal{Env: s.Env, Workspace: s.path(r.workspace), CanAsk: s.CanAsk}
	for _, name := range r.approve {
		switch risk := core.Risk(strings.TrimSpace(name)); {
		case risk == "all":
			terminal.Approved = core.Risks()
		case slices.Contains(core.Risks(), risk):
			terminal.Approved = append(terminal.Approved, risk)
		default:
			return terminal, wrongUsage("--approve takes %s, or all; not %q", riskNames(core.Risks()), name)
		}
	}
	return terminal, nil
}

// question holds the flags that ask and chat share.
type question struct {
	rights
	conversation, model, agent string
	attach                     []string
}

func (q *question) declare(command *cobra.Command) {
	q.rights.declare(command)
	command.Flags().StringVar(&q.conversation, "conversation", "", "the `id` of a conversation to continue")
	command.Flags().StringVar(&q.model, "model", "", "the model's `ref`, from 'hearth provider models'")
	command.Flags().StringVar(&q.agent, "agent", "chat", "the agent's `id`")
	command.Flags().StringArrayVar(&q.attach, "attach", nil, "a `file` or folder for this conversation alone")
}

// answer runs one message, and shows its events.
func (s *session) answer(ctx context.Context, h *service.Hearth, q question, text string) (core.Event, error) {
	terminal, err := s.terminal(q.rights)
	if err != nil {
		return core.Event{}, err
	}
	if q.agent != "chat" {
		return core.Event{}, core.Fail(core.CodeNotFound, "There is no agent %q.", q.agent).Try("The one agent is chat.")
	}
	request := service.SendRequest{Conversation: q.conversation, Text: text, Model: q.model}
	for _, path := range q.attach {
		request.Attachments = append(request.Attachments, s.path(path))
	}
	view := &runView{session: s}
	done, err := h.Ask(ctx, request, terminal, func(event core.Event) {
		view.show(event)
		if event.Type == core.EventApproval {
			// What was typed while the model worked was not meant for this question.
			s.DropTypedAhead()
			// Without an answer the run is being stopped, and one that comes too late changes nothing.
			if answer, err := s.approve(ctx, *event.Approval); err == nil || ctx.Err() == nil {
				_ = h.Chats.Answer(event.Approval.ID, answer)
			}
		}
	})
	return done, errors.Join(err, view.failure)
}

func (s *session) askCommand() *cobra.Command {
	var q question
	var done core.Event
	command := s.command("ask PROMPT", "Ask one question; - reads it from standard input", cobra.MinimumNArgs(1),
		func(ctx context.Context, h *service.Hearth, args []string) (err error) {
			text := strings.Join(args, " ")
			if text == "-" {
				if text, err = s.readAll(ctx); err != nil {
					return err
				}
			}
			if done, err = s.answer(ctx, h, q, text); err == nil && done.Status != core.StatusOK {
				return errReported
			}
			return err
		})
	run := command.RunE
	command.RunE = func(command *cobra.Command, args []string) error {
		err := run(command, args)
		// Scripts read the last event, even where no run could start.
		if s.json && err != nil && done.Type == "" && !errors.As(err, new(usageError)) {
			_ = s.print(core.Event{
				Type: core.EventDone, Seq: 1, Status: core.StatusError, Conversation: q.conversation, Sources: []core.Source{}, Problem: core.AsProblem(err),
			}, nil)
		}
		return err
	}
	q.declare(command)
	return command
}

func (s *session) readAll(ctx context.Context) (string, error) {
	var text strings.Builder
	for text.Len() <= maxLineBytes {
		line, err := s.readLine(ctx)
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return "", err
		}
		text.WriteString(line + "\n")
	}
	return text.String(), nil
}
