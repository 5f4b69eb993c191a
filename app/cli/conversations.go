package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"hearth/backend/service"
)

func (s *session) conversationCommand() *cobra.Command {
	list := s.command("list [WORDS…]", "List conversations, or those that hold some words", cobra.ArbitraryArgs,
		func(_ context.Context, h *service.Hearth, args []string) error {
			found, err := h.Chats.Search(strings.Join(args, " "))
			if err != nil {
				return err
			}
			return s.print(map[string]any{"conversations": found}, func(w io.Writer) {
				for _, c := range found {
					fmt.Fprintf(w, "%s  %s  %s\n", c.ID, time.UnixMilli(c.Updated).Format("2006-01-02 15:04"), c.Title)
				}
			})
		})
	export := s.command("export ID", "Print a conversation as Markdown, or all of it with --json", cobra.ExactArgs(1),
		func(_ context.Context, h *service.Hearth, args []string) error {
			format := "markdown"
			if s.json {
				format = "json"
			}
			text, err := h.Chats.Export(args[0], format)
			if err != nil {
				return err
			}
			return s.print(json.RawMessage(text), func(w io.Writer) { fmt.Fprint(w, text) })
		})
	rename := s.command("rename ID TITLE", "Give a conversation a title", cobra.ExactArgs(2),
		func(_ context.Context, h *service.Hearth, args []string) error {
			return h.Chats.Rename(args[0], args[1])
		})
	remove := s.command("delete ID", "Delete a conversation", cobra.ExactArgs(1),
		func(_ context.Context, h *service.Hearth, args []string) error { return h.Chats.Delete(args[0]) })
	return group("conversation", "List, export, rename and delete conversations", list, export, rename, remove)
}
