//go:build full

package product

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/backend/core"
	"hearth/tests/kit"
)

func TestTheRealEngineAnswersFromAPDF(t *testing.T) {
	p := kit.NewProduct(t)
	p.Cache = kit.ModelCache(t)
	guide := kit.WritePDF(t, p.Workspace, "island.pdf",
		"Ferries leave the harbour twice a day in summer.",
		"The lighthouse on the island is painted purple.",
		"The bakery sells rye bread and closes on Mondays.")
	p.OK("index", guide)
	// A small window bounds an answer that rambles.
	p.OK("config", "set", "engine.context", "3072")

	// The model samples its words, so it has three tries at a whole answer with the fact. No try may fail.
	var answers string
	for try := 0; try < 3 && !strings.Contains(strings.ToLower(answers), "purple"); try++ {
		done, events := p.Ask("What colour is the lighthouse?")
		if done.Status == core.StatusLimit {
			continue
		}
		require.Equal(t, core.StatusOK, done.Status, done.Problem)
		require.Equal(t, core.Source{Number: 1, Path: guide, Page: 2, Paged: true, Text: "The lighthouse on the island is painted purple."}, done.Sources[0])
		usage := events[len(events)-2].Entry.Message.Usage
		require.Positive(t, usage.PerSecond)
		require.True(t, slices.ContainsFunc(events, func(e core.Event) bool { return e.Progress != nil && e.Progress.Unit == "tokens" }))
		answers += done.Text + "\n"
	}
	require.Contains(t, strings.ToLower(answers), "purple")
	require.NotContains(t, p.Run("", "doctor").Stdout, "failed")
}
