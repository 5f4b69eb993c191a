package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"hearth/backend/service"
)

func (s *session) configCommand() *cobra.Command {
	get := s.command("get [KEY]", "Print a setting, or all of them", cobra.MaximumNArgs(1),
		func(_ context.Context, h *service.Hearth, args []string) (err error) {
			var value any = h.Settings.Get()
			if len(args) == 1 {
				if value, err = h.Settings.Lookup(args[0]); err != nil {
					return err
				}
			}
			text, err := json.MarshalIndent(value, "", "  ")
			if err != nil {
				return err
			}
			return s.print(value, func(w io.Writer) { fmt.Fprintf(w, "%s\n", text) })
		})
	set := s.command("set KEY JSON", "Change a setting", cobra.ExactArgs(2),
		func(_ context.Context, h *service.Hearth, args []string) error {
			return h.Settings.Set(args[0], args[1])
		})
	set.Example = `  hearth config set appearance.theme '"dark"'`
	return group("config", "Read and change settings", get, set)
}
