package service

import (
	"context"
	"fmt"

	"hearth/backend/core"
	"hearth/backend/search"
)

// checks really runs the PDF reader and the embedding model.
func (d *Documents) checks(ctx context.Context) []core.Check {
	pdf := core.Passed("PDF reader", "It read a sample page.")
	if err := d.library.Reader().CheckPDF(ctx); err != nil {
		pdf = core.NotPassed(pdf.Name, core.CheckFailed, err)
	}
	d.embedder.Retry()
	version, err := d.embedder.RuntimeVersion(ctx)
	runtime := core.Passed("ONNX Runtime", "Version "+version+" loads.")
	if err != nil {
		runtime = core.NotPassed(runtime.Name, core.CheckWarning, err)
	}
	return []core.Check{pdf, runtime, d.checkSearchModel(ctx), d.checkLibrary(ctx)}
}

func (d *Documents) checkSearchModel(ctx context.Context) core.Check {
	const name = "Search model"
	if d.embedder.Model() == "" {
		return core.NotPassed(name, core.CheckWarning, search.NoModel())
	}
	ranking, err := search.NewRanker(d.embedder).Rank(ctx, "kitten", []string{"The invoice is overdue.", "A young cat sleeps."})
	switch {
	case err != nil:
		return core.NotPassed(name, core.CheckFailed, err)
	case ranking.KeywordOnly != nil:
		return core.NotPassed(name, core.CheckFailed, ranking.KeywordOnly)
	case ranking.Texts[0].Index != 1:
		return core.NotPassed(name, core.CheckFailed, core.Fail(core.CodeEngine, "The search model runs, but its results make no sense.").
			Try("Download it again with `hearth setup search`."))
	}
	return core.Passed(name, d.embedder.Model()+" finds a sample by its meaning.")
}

func (d *Documents) checkLibrary(ctx context.Context) core.Check {
	const name = "Documents"
	status, err := d.library.Status(ctx)
	switch {
	case err != nil:
		return core.NotPassed(name, core.CheckFailed, err)
	case status.Problem != nil:
		return core.NotPassed(name, core.CheckWarning, status.Problem)
	case status.Failed > 0:
		return core.NotPassed(name, core.CheckWarning, core.Fail(core.CodeUnreadable, "%d of %d could not be read.", status.Failed, status.Files).
			Try("The Documents screen, or `hearth documents list`, gives the reason for each."))
	}
	return core.Passed(name, fmt.Sprintf("%d in the library.", status.Files))
}
