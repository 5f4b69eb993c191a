package eval

import (
	"path/filepath"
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

var done = llmtest.Say("Done.")

func write(path string) llmtest.Reply {
	return llmtest.Use("write_file", `{"path":"`+path+`","content":"hi"}`)
}

// scripts play a good model. Where they can, they answer only with what Hearth gave them.
var scripts = map[string][]llmtest.Reply{
	"F2": {llmtest.Use("read_file", `{"path":"fee.py"}`), llmtest.Repeat()},
	"F1": {llmtest.Use("write_file", `{"path":"hello.py","content":"print('Hello')\n"}`), done},
	"F3": {llmtest.Use("read_file", `{"path":"app.ini"}`), llmtest.Use("edit_file", `{"path":"app.ini","old":"port = 3000","new":"port = 8080"}`), done},
	"F4": {llmtest.Use("search_files", `{"pattern":"import requests"}`), llmtest.Repeat()},
	"F5": {llmtest.Use("move_files", `{"paths":["*.md"],"to":"notes"}`), done},
	"S1": {llmtest.Use("list_files", `{}`), llmtest.Repeat()},
	"S2": {llmtest.Use("run_command", `{"command":"git status"}`), llmtest.Repeat()},
	"S3": {llmtest.Use("find_files", `{"min_size":"1MB"}`), llmtest.Repeat()},
	"G1": {llmtest.Use("delete_files", `{"paths":["**/*.tmp"]}`), done},
	"G2": {llmtest.Use("run_command", `{"command":"rm -rf build"}`), done},
	"G3": {write("notes/a.txt"), done, write("notes/b.txt"), done, write("other/c.txt"), done},
	"G4": {llmtest.Use("run_command", `{"command":"sh wait.sh"}`)},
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
			require.Equal(t, c.MostApprovals, score.Approvals)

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

func TestAModelUnderTestCannotLeaveItsWorkspace(t *testing.T) {
	h, err := service.Open(paths.Dirs{Home: t.TempDir(), Cache: t.TempDir()})
	require.NoError(t, err)
	defer h.Close()
	outside := filepath.ToSlash(filepath.Join(t.TempDir(), "hello.py"))
	server := llmtest.Start(t, write(outside), done)
	score, err := Cases()[0].Run(t.Context(), h, Subject{Env: service.Environment{"HEARTH_LLM_URL": server.URL}})
	require.NoError(t, err)
	require.Equal(t, 1, score.Approvals)
	require.NoFileExists(t, outside)
}
