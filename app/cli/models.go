package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"hearth/backend/service"
)

func (s *session) modelCommands() []*cobra.Command {
	list := s.command("list", "List the installed models, and those that can be fetched", cobra.NoArgs,
		func(_ context.Context, h *service.Hearth, _ []string) error {
			overview := h.Models.Overview()
			return s.print(overview, func(w io.Writer) { writeModels(w, overview) })
		})
	remove := s.command("remove ID", "Delete a model, or an unfinished download", cobra.ExactArgs(1),
		func(_ context.Context, h *service.Hearth, args []string) error {
			if err := h.Models.Remove(args[0]); err != nil {
				return err
			}
			return s.print(map[string]string{"removed": args[0]}, func(w io.Writer) { fmt.Fprintf(w, "Removed %s.\n", args[0]) })
		})
	return []*cobra.Command{s.setupCommand(), group("model", "Manage the models on this computer", list, s.importCommand(), remove)}
}

func (s *session) importCommand() *cobra.Command {
	var name string
	command := s.command("import SOURCE", "Add your own model: a GGUF file, a folder of safetensors, or a Hugging Face repository", cobra.ExactArgs(1),
		func(ctx context.Context, h *service.Hearth, args []string) error {
			source := args[0]
			if _, err := os.Stat(s.path(source)); err == nil || strings.HasPrefix(source, ".") || (filepath.Ext(source) == ".gguf" && strings.Count(source, "/") < 2) {
				source = s.path(source)
			}
			job, err := s.runModelJob(ctx, h, func() (service.ModelJob, error) { return h.Models.Import(source, name) })
			if err != nil {
				return err
			}
			overview := h.Models.Overview()
			if overview.EngineProblem != nil {
				s.note("%v", overview.EngineProblem)
			}
			var imported service.InstalledModel
			for _, model := range overview.Installed {
				if model.ID == job.Model {
					imported = model
				}
			}
			return s.print(imported, func(w io.Writer) {
				fmt.Fprintln(w, strings.TrimSpace(fmt.Sprintf("Imported %s as %s (%s). %s", imported.Name, imported.ID, size(imported.Bytes), imported.Note)))
			})
		})
	command.Flags().StringVar(&name, "name", "", "what to call the model")
	command.Example = "  hearth model import ./my-fine-tune\n  hearth model import model-Q4_K_M.gguf\n  hearth model import HuggingFaceTB/SmolLM2-360M-Instruct"
	return command
}

func size(bytes int64) string { return humanize.Bytes(uint64(bytes)) }

func writeModels(w io.Writer, overview service.ModelOverview) {
	fmt.Fprintf(w, "This computer has %s.\n\n", overview.Machine)
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ID\tJOB\tSIZE\tSTATE\tABOUT")
	for _, model := range overview.Installed {
		fmt.Fprintf(table, "%s\t%s\t%s\tinstalled\t%s\n", model.ID, model.Job, size(model.Bytes), strings.TrimSpace(model.GoodFor+" "+model.Note))
	}
	for _, stopped := range overview.Unfinished {
		fmt.Fprintf(table, "%s\tchat\t%s\tunfinished\t%s\n", stopped.ID, size(stopped.Bytes), stopped.Source)
	}
	for _, model := range overview.Available {
		state := map[string]string{"good": "available", "slow": "slow here", "too_large": "too large"}[string(model.Fit)]
		if model.Arrived > 0 {
			state = "unfinished"
		} else if model.Recommended {
			state = "recommended"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", model.ID, model.Job, size(model.Bytes), state, model.GoodFor)
	}
	_ = table.Flush()
}

// runModelJob starts a job once any other has ended, and follows it. A job that ends in an offer is no error.
func (s *session) runModelJob(ctx context.Context, h *service.Hearth, start func() (service.ModelJob, error)) (service.ModelJob, error) {
	updates := h.Feed.Subscribe()
	defer updates.Close()
	own, done := 0, ctx.Done()
	for {
		updates.Take()
		job := h.Models.Job()
		switch {
		case job.State == service.JobRunning && (own == 0 || own == job.Number):
			s.showProgress(job.Progress)
		case own == 0:
			started, err := start()
			if err != nil {
				return job, err
			}
			own = started.Number
		case own != job.Number, job.State == service.JobIdle, job.State == service.JobCancelled:
			s.note("Stopped. What has arrived is kept, and the same command goes on from there.")
			return job, errReported
		case job.State == service.JobFailed:
			return job, job.Problem
		default:
			return job, nil
		}
		select {
		case <-updates.Ready():
		case <-done:
			if own == 0 {
				return job, ctx.Err()
			}
			h.Models.Cancel()
			done = nil
		}
	}
}
