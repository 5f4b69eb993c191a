package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"hearth/backend/core"
	"hearth/backend/platform/paths"
	"hearth/backend/service"
)

const chatHelp = `Type a message and press Enter. Ctrl-C stops an answer; Ctrl-D quits.
  /attach PATH  add a file or folder to this conversation
  /new          start another conversation
  /quit         leave`

func (s *session) chatCommand() *cobra.Command {
	var q question
	command := s.command("chat", "Talk with Hearth in the terminal", cobra.NoArgs, func(ctx context.Context, h *service.Hearth, _ []string) error {
		if _, err := s.terminal(q.rights); err != nil {
			return err
		}
		s.note("%s", chatHelp)
		if s.Env["HEARTH_LLM_URL"] == "" && h.Providers.Choices().Default == "" {
			s.note("\nNo chat model is set up yet, so Hearth can only find passages. `hearth setup` fetches one.")
		}
		for {
			if s.CanAsk {
				fmt.Fprint(s.Stderr, "\n> ")
			}
			line, err := s.readLine(ctx)
			line = strings.TrimSpace(line)
			if errors.Is(err, io.EOF) || errors.Is(err, context.Canceled) || line == "/quit" {
				return nil
			}
			if err == nil {
				err = s.chatLine(ctx, h, &q, line)
			}
			if err != nil {
				return err
			}
		}
	})
	q.declare(command)
	return command
}

func (s *session) chatLine(ctx context.Context, h *service.Hearth, q *question, line string) error {
	switch word, rest, _ := strings.Cut(line, " "); word {
	case "":
	case "/help":
		s.note("%s", chatHelp)
	case "/new":
		q.conversation, q.attach = "", nil
		s.note("This is a new conversation.")
	case "/attach":
		// A terminal puts quotes round a file that is dropped on it.
		typed := strings.Trim(strings.TrimSpace(rest), `'"`)
		path := paths.Resolve(s.Dir, typed)
		if _, err := os.Stat(path); typed == "" {
			s.note("Name a file or folder after /attach.")
		} else if err != nil {
			s.note("%v", core.AsProblem(err))
		} else {
			q.attach = append(q.attach, path)
			s.note("%s goes with your next message.", path)
		}
	default:
		ctx, restore := s.interruptible(ctx)
		defer restore()
		done, err := s.answer(ctx, h, *q, line)
		if core.HasCode(err, core.CodeTooLarge) {
			s.note("hearth: %v", err)
			return nil
		}
		q.conversation, q.attach = done.Conversation, nil
		return err
	}
	return nil
}
