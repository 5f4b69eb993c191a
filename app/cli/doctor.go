package cli

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"hearth/backend/core"
	"hearth/backend/service"
)

func (s *session) doctorCommand() *cobra.Command {
	var dismiss bool
	command := &cobra.Command{Use: "doctor", Short: "Check each part of Hearth, and name the remedy", Args: cobra.NoArgs}
	command.RunE = func(command *cobra.Command, _ []string) error {
		s.started = true
		checks, err := s.diagnose(command.Context(), dismiss)
		if err != nil {
			// A home that cannot be opened is a finding like any other.
			checks = []core.Check{core.NotPassed("Data folder", core.CheckFailed, err)}
		}
		err = s.print(map[string]any{"checks": checks}, func(w io.Writer) {
			for _, check := range checks {
				fmt.Fprintf(w, "%-8s %s: %s\n", check.State, check.Name, check.Detail)
				if check.Remedy != "" {
					fmt.Fprintf(w, "%-8s → %s\n", "", check.Remedy)
				}
			}
		})
		if err == nil && slices.ContainsFunc(checks, func(check core.Check) bool { return check.State == core.CheckFailed }) {
			return errReported
		}
		return err
	}
	command.Flags().BoolVar(&dismiss, "dismiss", false, "end the notice about a database that was set aside")
	return command
}

func (s *session) diagnose(ctx context.Context, dismiss bool) ([]core.Check, error) {
	h, err := s.open()
	if err != nil {
		return nil, err
	}
	checks := h.Doctor(ctx, service.Environment(s.Env))
	if dismiss {
		err = h.Health.Dismiss()
	}
	return checks, err
}
