package cli

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"hearth/backend/core"
	"hearth/backend/eval"
	"hearth/backend/service"
)

func (s *session) evalCommand() *cobra.Command {
	var model string
	command := s.command("eval [CASE…]", "Try a model on what users ask for, in a scratch home", cobra.ArbitraryArgs,
		func(ctx context.Context, h *service.Hearth, args []string) error {
			cases, err := chosenCases(args)
			if err != nil {
				return err
			}
			scores, passed := []eval.Score{}, 0
			for _, c := range cases {
				s.showProgress(core.Progress{Label: c.ID + ": " + c.Title})
				score, err := c.Run(ctx, h, eval.Subject{Model: model, Env: s.Env})
				// A case may take minutes, so its line does not wait for the others.
				if err == nil && !s.json {
					err = s.print(score, func(w io.Writer) { writeScore(w, score) })
				}
				if err != nil {
					return err
				}
				if scores = append(scores, score); score.Passed {
					passed++
				}
			}
			err = s.print(map[string]any{"cases": scores, "passed": passed, "failed": len(scores) - passed}, func(w io.Writer) {
				fmt.Fprintf(w, "%d of %d passed with %s\n", passed, len(scores), scores[0].Model)
			})
			if err == nil && passed < len(scores) {
				return errReported
			}
			return err
		})
	command.Flags().StringVar(&model, "model", "", "the model's `ref`, from 'hearth provider models'")
	return command
}

func chosenCases(ids []string) ([]eval.Case, error) {
	all := eval.Cases()
	if len(ids) == 0 {
		return all, nil
	}
	var chosen []eval.Case
	for _, id := range ids {
		i := slices.IndexFunc(all, func(c eval.Case) bool { return strings.EqualFold(c.ID, id) })
		if i < 0 {
			known := make([]string, len(all))
			for i, c := range all {
				known[i] = c.ID
			}
			return nil, wrongUsage("there is no case %q; the cases are %s", id, strings.Join(known, ", "))
		}
		chosen = append(chosen, all[i])
	}
	return chosen, nil
}

func writeScore(w io.Writer, score eval.Score) {
	verdict := "pass"
	if !score.Passed {
		verdict, score.Title = "FAIL", score.Title+": "+score.Reason
	}
	fmt.Fprintf(w, "%s  %-3s %2d steps %6d tokens %5.0f s  %s\n", verdict, score.ID, score.Steps, score.Tokens, score.Seconds, score.Title)
}
