package cli

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"hearth/backend/core"
	"hearth/backend/service"
)

func (s *session) toolCommand() *cobra.Command {
	switcher := func(word string, on bool) *cobra.Command {
		return s.command(word+" CATEGORY", "Switch a category of tools "+word+" everywhere", cobra.ExactArgs(1),
			func(_ context.Context, h *service.Hearth, args []string) error { return h.Tools.Switch(args[0], on) })
	}
	return group("tool", "List, check and call the model's tools",
		s.toolList(), s.toolSearch(), s.toolCheck(), s.toolCall(), switcher("on", true), switcher("off", false))
}

func (s *session) toolList() *cobra.Command {
	return s.command("list", "List the tools by category, and why any is unavailable", cobra.NoArgs,
		func(_ context.Context, h *service.Hearth, _ []string) error {
			categories := h.Tools.Categories()
			usable := []service.ToolInfo{}
			for _, category := range categories {
				for _, tool := range category.Tools {
					if tool.Unavailable == "" {
						usable = append(usable, tool)
					}
				}
			}
			return s.print(map[string]any{"tools": usable, "categories": categories}, func(w io.Writer) {
				for _, category := range categories {
					fmt.Fprintln(w, category.Name)
					for _, tool := range category.Tools {
						if tool.Unavailable != "" {
							tool.Description = "Unavailable: " + tool.Unavailable
						}
						fmt.Fprintf(w, "  %-18s %s\n", tool.Name, tool.Description)
					}
				}
			})
		})
}

func (s *session) toolSearch() *cobra.Command {
	var limit int
	command := s.command("search QUERY", "Rank the tools for a request; - reads a request a line", cobra.MinimumNArgs(1),
		func(ctx context.Context, h *service.Hearth, args []string) error {
			if limit < 1 {
				return wrongUsage("--limit must be at least 1")
			}
			return s.eachQuery(ctx, strings.Join(args, " "), func(query string) error {
				found, err := h.Tools.Search(query, limit)
				if err != nil {
					return err
				}
				return s.print(map[string]any{"results": found}, func(w io.Writer) {
					names := make([]string, len(found))
					for i, tool := range found {
						names[i] = tool.Name
					}
					fmt.Fprintln(w, strings.Join(names, " "))
				})
			})
		})
	command.Flags().IntVar(&limit, "limit", 5, "how many tools to give")
	return command
}

func (s *session) toolCheck() *cobra.Command {
	return s.callCommand("check", "Print the guard's decision on a call, and run nothing",
		func(ctx context.Context, h *service.Hearth, terminal service.Terminal, call core.Call) error {
			verdict, err := h.CheckTool(ctx, terminal, call)
			if err != nil {
				return err
			}
			return s.print(verdict, func(w io.Writer) {
				fmt.Fprintln(w, strings.TrimSpace(fmt.Sprintf("%s (%s) %s", verdict.Decision, riskNames(verdict.Risks), verdict.Reason)))
				for _, warning := range verdict.Warnings {
					fmt.Fprintln(w, "Warning:", warning)
				}
			})
		})
}

func (s *session) toolCall() *cobra.Command {
	return s.callCommand("call", "Run one tool, through the guard",
		func(ctx context.Context, h *service.Hearth, terminal service.Terminal, call core.Call) error {
			result, err := h.CallTool(ctx, terminal, call, s.approve, func(card core.Outcome) { s.warn(card.Warnings) })
			if err != nil {
				return err
			}
			return s.print(map[string]any{"text": result.Text, "files": append([]string{}, result.Files...)},
				func(w io.Writer) { fmt.Fprintln(w, strings.TrimSuffix(result.Text, "\n")) })
		})
}

func (s *session) callCommand(name, short string, run func(context.Context, *service.Hearth, service.Terminal, core.Call) error) *cobra.Command {
	var flags rights
	command := s.command(name+" NAME ARGS_JSON", short, cobra.ExactArgs(2), func(ctx context.Context, h *service.Hearth, args []string) error {
		terminal, err := s.terminal(flags)
		if err != nil {
			return err
		}
		return run(ctx, h, terminal, core.Call{Name: args[0], Arguments: args[1]})
	})
	flags.declare(command)
	return command
}
