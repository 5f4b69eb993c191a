package product

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/backend/core"
	"hearth/backend/model/llm/llmtest"
	"hearth/tests/kit"
)

func scripted(t *testing.T, replies ...llmtest.Reply) (*kit.Product, *llmtest.Server) {
	p, model := kit.NewProduct(t), llmtest.Start(t, replies...)
	p.Env = model.Env(8192)
	return p, model
}

func TestAnAnswerNamesItsFileAndPage(t *testing.T) {
	p, _ := scripted(t, llmtest.Say("<think>Easy.</think>", "On the \x1b[31mthird [1]."))
	lease := kit.WritePDF(t, p.Workspace, "lease.pdf", "Lease of the workshop.", "The rent is due on the third.")
	p.OK("index", "lease.pdf")
	require.Equal(t, "On the [31mthird [1].\n\nSources:\n  [1] "+lease+", page 2\n", p.OK("ask", "When is the rent due?"))
}

func TestEachFailureNamesItsCause(t *testing.T) {
	p, model := scripted(t, llmtest.Reply{Status: 401})
	failure := func(args ...string) string {
		done, _ := p.Ask(append(args, "Hello")...)
		require.Equal(t, core.StatusError, done.Status)
		require.NotNil(t, done.Sources)
		return done.Problem.Error()
	}
	p.Env = append(p.Env, "HEARTH_LLM_KEY=wrong")
	require.Regexp(t, "refused the API key.*HEARTH_LLM_KEY", failure())
	require.Contains(t, failure("--conversation", "nope"), `no conversation "nope"`)
	require.Contains(t, failure("--workspace", "nowhere"), "is not a folder")
	model.Close()
	require.Contains(t, failure(), "could not be reached at "+model.URL)
	p.Env = append(p.Env, "HEARTH_LLM_CONTEXT=lots")
	require.Contains(t, failure(), "HEARTH_LLM_CONTEXT")
	p.Env = nil
	require.Regexp(t, "No chat model.*hearth setup", failure())

	doctor := p.Run("", "doctor")
	require.Equal(t, 1, doctor.Code)
	require.Regexp(t, "failed +Default model: No chat model.*\n.*hearth setup", doctor.Stdout)
}

func TestExitCodes(t *testing.T) {
	p := kit.NewProduct(t)
	outside := `{"path":"` + filepath.ToSlash(kit.WriteFile(t, t.TempDir(), "a.txt", "text")) + `"}`
	own := `{"path":"` + filepath.ToSlash(p.Home) + `/hearth.db"}`
	for code, commands := range [][][]string{
		0: {{"--help"}, {"tool", "check", "read_file", outside}, {"tool", "call", "read_file", outside, "--approve", "read"}},
		1: {{"config", "get", "nope"}, {"tool", "call", "read_file", `{"path":"gone"}`}, {"tool", "call", "nope", "{}"}},
		2: {{"nope"}, {"tool"}, {"tool", "nope"}, {"ask"}, {"ask", "--nope", "x"}, {"ask", "--approve", "most", "x"}},
		3: {{"tool", "call", "read_file", outside}, {"tool", "call", "read_file", own, "--approve", "all"}},
	} {
		for _, args := range commands {
			require.Equal(t, code, p.Run("", args...).Code, args)
		}
	}
	require.JSONEq(t, `{"conversations":[]}`, p.OK("conversation", "list", "--json"))
}

func TestAKillDuringAnAnswerLosesNoFinishedMessage(t *testing.T) {
	p, model := scripted(t, llmtest.Say("First answer."), llmtest.Use("read_file", `{"path":"note.txt"}`),
		llmtest.Reply{Text: []string{"Half", " of it."}, Hold: make(chan struct{})}, llmtest.Say("Third answer."))
	kit.WriteFile(t, p.Workspace, "note.txt", "The note's text.")
	first, _ := p.Ask("First question")
	asking, next := p.StartAsking("--conversation", first.Conversation, "Second question")
	next(core.EventText)
	require.NoError(t, asking.Process.Kill())

	third, _ := p.Ask("--conversation", first.Conversation, "Third question")
	require.Equal(t, "Third answer.", third.Text)
	for _, kept := range []string{"First question", "First answer.", "Second question", "The note's text."} {
		require.Contains(t, model.Requests()[3].Body, kept)
	}
}

func TestADamagedDatabaseIsReportedUntilDismissed(t *testing.T) {
	p := kit.NewProduct(t)
	p.OK("memory", "add", "A fact.")
	require.NoError(t, os.WriteFile(filepath.Join(p.Home, "hearth.db"), []byte("rubbish"), 0o600))
	for range 2 {
		require.Contains(t, p.Run("", "memory", "list").Stderr, "set aside in "+filepath.Join(p.Home, "damaged"))
	}
	require.Contains(t, p.Run("", "doctor", "--dismiss").Stdout, "set aside")
	require.Empty(t, p.Run("", "memory", "list").Stderr)
}
