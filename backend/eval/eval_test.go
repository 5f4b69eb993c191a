package eval

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/backend/core"
	"hearth/backend/model/llm/llmtest"
	"hearth/backend/platform/paths"
	"hearth/backend/platform/process"
	"hearth/backend/service"
)

func TestMain(m *testing.M) {
	process.AsWorker(service.Workers())
	m.Run()
}

// scripts play a good model. Where they can, they answer only with what Hearth gave them.
var scripts = map[string][]llmtest.Reply{
	"F2": {llmtest.Use("read_file", `{"path":"fee.py"}`), llmtest.Repeat()},
	"D1": {llmtest.Repeat()},
	"D6": {llmtest.Use("query_documents", `{"query":"deposit"}`), llmtest.Say("The lease does not mention a deposit.")},
	"L1": {llmtest.Use("read_file", `{"path":"night.log"}`), {From: func(request llmtest.Request) llmtest.Reply {
		return llmtest.Use("read_result", `{"search":"ERROR","id":`+regexp.MustCompile(`with id ("\w+")`).FindStringSubmatch(request.Last())[1]+`}`)
	}}, llmtest.Repeat()},
	"M1": {llmtest.Use("remember", `{"fact":"The user's tortoise is called Barnaby."}`), llmtest.Say("Noted."), llmtest.Repeat()},
}

func TestEachCasePassesWithAGoodModelAndFailsWithABadOne(t *testing.T) {
	h, err := service.Open(paths.Dirs{Home: t.TempDir(), Cache: t.TempDir()})
	require.NoError(t, err)
	defer h.Close()
	server := llmtest.Start(t)
	subject := Subject{Env: service.Environment{"HEARTH_LLM_URL": server.URL, "HEARTH_LLM_CONTEXT": "8192"}}
	for _, c := range Cases() {
		t.Run(c.ID, func(t *testing.T) {
			server.Script(scripts[c.ID]...)
			score, err := c.Run(t.Context(), h, subject)
			require.NoError(t, err)
			require.True(t, score.Passed, "%s: %s", score.Reason, score.Answer)
			require.Equal(t, len(scripts[c.ID]), score.Steps)
			require.Zero(t, score.Approvals)

			server.Script(llmtest.Say("It is 500."))
			score, err = c.Run(t.Context(), h, subject)
			require.NoError(t, err)
			require.False(t, score.Passed)
		})
	}
	conversations, err := h.Chats.List()
	require.NoError(t, err)
	require.Empty(t, conversations, "the user's own home is left alone")

	_, err = Cases()[0].Run(t.Context(), h, Subject{})
	require.Equal(t, core.CodeNoModel, core.AsProblem(err).Code, "no model is no score")
}
