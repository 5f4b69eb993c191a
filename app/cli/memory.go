package cli

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"hearth/backend/service"
)

func (s *session) memoryCommand() *cobra.Command {
	list := s.command("list", "List what Hearth remembers about you", cobra.NoArgs, func(_ context.Context, h *service.Hearth, _ []string) error {
		facts, err := h.Memories.List()
		if err != nil {
			return err
		}
		return s.print(map[string]any{"memories": facts}, func(w io.Writer) {
			for _, fact := range facts {
				fmt.Fprintf(w, "%4d  %s\n", fact.ID, fact.Text)
			}
		})
	})
	add := s.command("add FACT", "Remember a fact", cobra.MinimumNArgs(1), func(_ context.Context, h *service.Hearth, args []string) error {
		return h.Memories.Add(strings.Join(args, " "))
	})
	remove := s.command("delete ID", "Forget a fact", cobra.ExactArgs(1), func(_ context.Context, h *service.Hearth, args []string) error {
		id, err := numericID(args[0], "memory")
		if err != nil {
			return err
		}
		return h.Memories.Delete(id)
	})
	return group("memory", "See and change what Hearth remembers", list, add, remove)
}
