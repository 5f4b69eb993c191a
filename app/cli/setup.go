package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"hearth/backend/core"
	"hearth/backend/service"
)

func (s *session) setupCommand() *cobra.Command {
	var request service.InstallRequest
	var yes bool
	jobs := func(_ *cobra.Command, args []string) error {
		request.Chat, request.Search = len(args) == 0 || request.Model != "", len(args) == 0
		for _, job := range args {
			switch job {
			case "chat":
				request.Chat = true
			case "search":
				request.Search = true
			case "voice":
				return errors.New("this version of Hearth has no voice; the jobs are chat and search")
			default:
				return fmt.Errorf("there is no job %q; the jobs are chat and search", job)
			}
		}
		return nil
	}
	command := s.command("setup [chat] [search]", "Fetch the engine and the models for chat, for search by meaning, or for both", jobs,
		func(ctx context.Context, h *service.Hearth, _ []string) error {
			if err := s.setUp(ctx, h, request, yes); err != nil {
				return err
			}
			overview := h.Models.Overview()
			return s.print(overview, func(w io.Writer) {
				for _, model := range overview.Installed {
					fmt.Fprintf(w, "Ready for %s: %s\n", model.Job, model.Name)
				}
			})
		})
	command.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask, and take a smaller model if the recommended one is refused")
	command.Flags().StringVar(&request.Model, "model", "", "fetch the chat model with this `ID` instead of the recommended one")
	return command
}

func (s *session) setUp(ctx context.Context, h *service.Hearth, request service.InstallRequest, yes bool) error {
	needs, err := h.Models.Needs(request)
	if err != nil || (!needs.Engine && len(needs.Models) == 0) {
		return err
	}
	var items []string
	if needs.Engine {
		items = append(items, "The engine, llama.cpp, which runs models on this computer.")
	}
	for _, model := range needs.Models {
		items = append(items, describeOffer(model))
	}
	s.note("To fetch:\n  %s", strings.Join(items, "\n  "))
	if err := s.agree(ctx, yes, "Fetch now?"); err != nil {
		return err
	}
	named := request.Model != ""
	for {
		job, err := s.runModelJob(ctx, h, func() (service.ModelJob, error) { return h.Models.Install(request) })
		if err != nil {
			return err
		}
		if job.State != service.JobOffer {
			break
		}
		if named && yes {
			// A script that names a model must not end up with another.
			return core.Fail(core.CodeRefused, "%s", job.Problem.Message).Try("The next smaller one is there: use --model %s.", job.Offer.ID)
		}
		s.note("%s\nThe next smaller model that is available:\n  %s", job.Problem.Message, describeOffer(*job.Offer))
		if err := s.agree(ctx, yes, "Fetch it instead?"); err != nil {
			return err
		}
		s.note("Fetching %s instead.", job.Offer.Name)
		request.Model = job.Offer.ID
	}
	if engine := h.Models.Overview().Engine; needs.Engine && engine != nil && engine.Note != "" {
		s.note("%s", engine.Note)
	}
	return nil
}

func describeOffer(model service.ModelOffer) string {
	text := fmt.Sprintf("%s (%s), for %s. %s", model.Name, size(model.Bytes), model.Job, model.GoodFor)
	if model.Fit == "too_large" {
		text += fmt.Sprintf(" It is meant for %d GB of memory, which is more than this computer has.", model.MemoryGB)
	}
	return text
}

func (s *session) agree(ctx context.Context, yes bool, question string) error {
	if yes {
		return nil
	}
	if s.CanAsk {
		if agreed, err := s.confirm(ctx, question); agreed || err != nil {
			return err
		}
	}
	return core.Fail(core.CodeDenied, "Nothing was fetched.").Try("Add --yes to go ahead.")
}
