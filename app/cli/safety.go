package cli

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"hearth/backend/core"
	"hearth/backend/guard"
	"hearth/backend/service"
)

func (s *session) safetyCommands() []*cobra.Command {
	stop := s.command("stop", "End every run and program in the open window", cobra.NoArgs,
		func(_ context.Context, h *service.Hearth, _ []string) error { return h.Activity.StopEverything() })
	return []*cobra.Command{
		s.restoreCommand("undo", "Take back the newest run that changed files in a workspace", false),
		s.restoreCommand("redo", "Take back the newest undo in a workspace", true),
		s.grantCommand(), s.auditCommand(), stop,
	}
}

func (s *session) restoreCommand(name, short string, redo bool) *cobra.Command {
	var workspace string
	var overwrite, skipUnrecorded bool
	command := s.command(name, short, cobra.NoArgs, func(ctx context.Context, h *service.Hearth, _ []string) error {
		run, err := h.NewestChanges(ctx, s.path(workspace), redo)
		if err == nil && run.Count == 0 {
			if !skipUnrecorded {
				return core.Fail(core.CodeTooLarge, "Nothing of “%s” was recorded. %s", run.Title, run.Caveat).
					Try("Restore its files from a backup, or give --skip-unrecorded to take back the run before it.")
			}
			run, err = h.NewestRecordedChanges(ctx, s.path(workspace))
		}
		if err != nil {
			return err
		}
		restore, word := h.Changes.Undo, "Undid"
		if redo {
			restore, word = h.Changes.Redo, "Redid"
		}
		conflicts, err := restore(run, overwrite)
		if err == nil && len(conflicts) > 0 {
			if err = s.confirmOverwrite(ctx, conflicts); err == nil {
				_, err = restore(run, true)
			}
		}
		if err != nil {
			return err
		}
		run.Undone = !redo
		return s.print(run, func(w io.Writer) {
			fmt.Fprintf(w, "%s “%s”, which had:\n", word, run.Title)
			for _, change := range run.Changes {
				fmt.Fprintf(w, "  %-8s %s\n", change.Kind, guard.SpeltLine(change.Path))
			}
			if more := run.Count - len(run.Changes); more > 0 {
				fmt.Fprintf(w, "  and %d more\n", more)
			}
			if run.Caveat != "" {
				fmt.Fprintln(w, run.Caveat)
			}
		})
	})
	command.Flags().StringVar(&workspace, "workspace", ".", "the workspace's `folder`")
	command.Flags().BoolVar(&overwrite, "overwrite", false, "also replace files that have changed since")
	if !redo {
		command.Flags().BoolVar(&skipUnrecorded, "skip-unrecorded", false, "pass over runs that were too large to record")
	}
	return command
}

func (s *session) confirmOverwrite(ctx context.Context, conflicts []string) error {
	s.note("These have changed since:")
	for _, path := range conflicts {
		s.note("  %s", guard.SpeltLine(path))
	}
	if s.CanAsk {
		if yes, err := s.confirm(ctx, "Replace them?"); yes || err != nil {
			return err
		}
	}
	return core.Fail(core.CodeDenied, "Nothing was changed.").Try("Give --overwrite to replace those files.")
}

func (s *session) grantCommand() *cobra.Command {
	list := s.command("list", "List what Hearth may do without asking", cobra.NoArgs, func(_ context.Context, h *service.Hearth, _ []string) error {
		permissions, err := h.Safety.Permissions()
		if err != nil {
			return err
		}
		return s.print(map[string]any{"grants": permissions}, func(w io.Writer) {
			for _, permission := range permissions {
				where := "always"
				if permission.Grant.Conversation != "" {
					where = "in “" + permission.Title + "”"
				}
				fmt.Fprintf(w, "%4d  %s (%s)\n", permission.Grant.ID, permission.Grant.Label, where)
			}
		})
	})
	revoke := s.command("revoke ID", "Make it ask again", cobra.ExactArgs(1), func(_ context.Context, h *service.Hearth, args []string) error {
		id, err := numericID(args[0], "grant")
		if err != nil {
			return err
		}
		return h.Safety.Revoke(id)
	})
	return group("grant", "List and revoke standing permissions", list, revoke)
}

func numericID(argument, command string) (int64, error) {
	id, err := strconv.ParseInt(argument, 10, 64)
	if err != nil {
		return 0, wrongUsage("the id is a number from `hearth %s list`, not %q", command, argument)
	}
	return id, nil
}

func (s *session) auditCommand() *cobra.Command {
	var filter guard.Filter
	command := s.command("audit [WORDS…]", "Print the log of actions, the newest first", cobra.ArbitraryArgs,
		func(_ context.Context, h *service.Hearth, args []string) error {
			filter.Text = strings.Join(args, " ")
			lines, err := h.Activity.Log(filter)
			if err != nil {
				return err
			}
			return s.print(map[string]any{"actions": lines}, func(w io.Writer) {
				for _, titled := range lines {
					line := titled.Line
					fmt.Fprintf(w, "%s  %-12s %-11s %s %s\n", time.UnixMilli(line.Time).Format(time.DateTime), line.Decision, line.Outcome, line.Verb, core.OneLine(line.Target, 120))
				}
			})
		})
	command.Flags().IntVar(&filter.Limit, "limit", 50, "how many actions to print")
	return command
}
