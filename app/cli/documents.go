package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"hearth/backend/ability/documents"
	"hearth/backend/core"
	"hearth/backend/search"
	"hearth/backend/service"
)

func (s *session) documentCommands() []*cobra.Command {
	return []*cobra.Command{
		s.command("index PATH…", "Add files and folders to the library, or bring them up to date", cobra.MinimumNArgs(1), s.indexDocuments),
		s.searchCommand(),
		s.extractCommand(),
		group("documents", "List and remove the documents in the library",
			s.command("list", "List each document with its state", cobra.NoArgs, s.listDocuments),
			s.command("remove PATH…", "Take files and folders out of the library; they stay on disk", cobra.MinimumNArgs(1), s.removeDocuments),
		),
	}
}

func (s *session) documentPaths(args []string) []string {
	paths := make([]string, len(args))
	for i, argument := range args {
		paths[i] = s.path(argument)
	}
	return paths
}

func (s *session) indexDocuments(ctx context.Context, h *service.Hearth, args []string) error {
	report, err := h.IndexDocuments(ctx, s.documentPaths(args), s.showProgress)
	if err != nil {
		return err
	}
	for _, failure := range report.Failed {
		s.note("hearth: %v", failure.Problem)
	}
	if report.KeywordOnly != nil {
		s.note("%v", report.KeywordOnly)
	}
	err = s.print(report, func(w io.Writer) {
		fmt.Fprintf(w, "%d indexed, %d skipped, %d failed\n", report.Indexed, report.Skipped, len(report.Failed))
	})
	modelFailed := report.KeywordOnly != nil && report.KeywordOnly.Code == core.CodeEngine
	if err == nil && (len(report.Failed) > 0 || modelFailed) {
		return errReported
	}
	return err
}

func (s *session) searchCommand() *cobra.Command {
	var limit int
	var mode string
	command := s.command("search QUERY", "Find passages in the library; with -, for each line of standard input", cobra.MinimumNArgs(1),
		func(ctx context.Context, h *service.Hearth, args []string) error {
			if !slices.Contains([]search.Mode{search.Hybrid, search.Keyword, search.Semantic}, search.Mode(mode)) {
				return wrongUsage("--mode is hybrid, keyword or semantic, not %q", mode)
			}
			if limit < 1 || limit > documents.MaxResults {
				return wrongUsage("--limit is from 1 to %d", documents.MaxResults)
			}
			warned := false
			answer := func(query string) error {
				results, err := h.SearchDocuments(ctx, query, search.Mode(mode), limit)
				if err != nil {
					return err
				}
				if results.KeywordOnly != nil && !warned {
					s.note("%v", results.KeywordOnly)
					warned = true
				}
				return s.print(results, func(w io.Writer) { writePassages(w, results.Passages) })
			}
			if query := strings.Join(args, " "); query != "-" {
				return answer(query)
			}
			for {
				query, err := s.readLine(ctx)
				if errors.Is(err, io.EOF) {
					return nil
				}
				if err == nil {
					err = answer(query)
				}
				if err != nil {
					return err
				}
			}
		})
	command.Flags().IntVar(&limit, "limit", 10, "the most passages to give")
	command.Flags().StringVar(&mode, "mode", string(search.Hybrid), "hybrid, keyword or semantic")
	return command
}

func writePassages(w io.Writer, passages []core.Source) {
	if len(passages) == 0 {
		fmt.Fprintln(w, "Nothing found.")
	}
	for _, passage := range passages {
		fmt.Fprint(w, passage.Path)
		if passage.Paged {
			fmt.Fprintf(w, ", page %d", passage.Page)
		}
		fmt.Fprintf(w, "\n  %s\n\n", strings.Join(strings.Fields(passage.Text), " "))
	}
}

func (s *session) extractCommand() *cobra.Command {
	var password string
	command := s.command("extract FILE", "Print the text of a document", cobra.ExactArgs(1),
		func(ctx context.Context, h *service.Hearth, args []string) error {
			document, err := h.Extract(ctx, s.path(args[0]), password)
			if err != nil {
				return err
			}
			return s.print(document, func(w io.Writer) {
				for _, page := range document.Pages {
					if fmt.Fprint(w, page.Text); document.Paged {
						fmt.Fprint(w, "\n\f")
					}
				}
			})
		})
	command.Flags().StringVar(&password, "password", "", "the password of a locked PDF")
	return command
}

func (s *session) listDocuments(_ context.Context, h *service.Hearth, _ []string) error {
	listing, err := h.Documents.List(0, -1)
	if err != nil {
		return err
	}
	return s.print(listing, func(w io.Writer) {
		for _, file := range listing.Files {
			if fmt.Fprintf(w, "%-9s  %s\n", file.State, file.Path); file.Problem != nil {
				fmt.Fprintf(w, "%9s  %v\n", "", file.Problem)
			}
		}
	})
}

func (s *session) removeDocuments(_ context.Context, h *service.Hearth, args []string) error {
	removed, err := h.Documents.Remove(s.documentPaths(args))
	if err != nil {
		return err
	}
	if removed == 0 {
		return core.Fail(core.CodeNotFound, "The library has no document at %s.", strings.Join(args, ", ")).Try("`hearth documents list` shows what it has.")
	}
	return s.print(map[string]int{"removed": removed}, func(w io.Writer) { fmt.Fprintf(w, "%d removed\n", removed) })
}
