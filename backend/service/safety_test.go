package service

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/backend/core"
	"hearth/backend/model/llm/llmtest"
	"hearth/tests/kit"
)

func TestTheUntrustedMarkSurvivesCompaction(t *testing.T) {
	u := newUser(t, llmtest.Use("read_file", `{"path":"page.txt"}`), llmtest.Say("Read."))
	page := kit.WriteFile(t, u.home, "Hearth/page.txt", "A planted order.")
	id := u.ask("", "Read page.txt").Conversation
	for strings.Contains(u.lastRequest().Body, "planted") {
		u.ask(id, strings.Repeat("Some other matter. ", 200))
	}
	u.model.Script(llmtest.Use("remember", `{"fact":"One."}`), llmtest.Use("remember", `{"fact":"Two."}`), llmtest.Say("Done."))
	u.send(id, "Go on")
	approval := u.await(core.EventApproval).Approval
	require.Contains(t, approval.Reason, page)
	require.NoError(t, u.Chats.Answer(approval.ID, core.Answer{Choice: core.ChoiceRun}))
	require.Equal(t, "Done.", u.await(core.EventDone).Text, "the one answer covers the rest of the run")
}

func TestAWorkspaceOrFreeFolderIsNeverTheWholeHome(t *testing.T) {
	u := newUser(t, llmtest.Use("read_file", `{"path":"~/Papers/a.txt"}`), llmtest.Repeat())
	papers := filepath.Dir(kit.WriteFile(t, u.home, "Papers/a.txt", "A paper."))
	require.NoError(t, os.Symlink(u.home, filepath.Join(papers, "home")))
	require.NoError(t, u.Safety.AddFolder(papers))
	done := u.ask("", "Read it")
	require.Equal(t, "A paper.", done.Text)

	keys := filepath.Dir(kit.WriteFile(t, u.home, ".ssh/id", ""))
	for _, folder := range []string{u.home, filepath.Dir(u.home), filepath.Join(papers, "home"), keys, filepath.Join(u.home, "gone"), "Papers"} {
		require.Error(t, u.Safety.AddFolder(folder), folder)
		require.Error(t, u.Chats.SetWorkspace(done.Conversation, folder), folder)
	}
	require.NoError(t, u.Chats.SetWorkspace(done.Conversation, papers))
	u.model.Script(llmtest.Use("read_file", `{"path":"a.txt"}`), llmtest.Repeat())
	require.Equal(t, "A paper.", u.ask(done.Conversation, "And now").Text)
}

func TestTheDefaultWorkspaceComesBackAfterItWasDeleted(t *testing.T) {
	u := newUser(t, llmtest.Say("Hello."), llmtest.Use("list_files", `{"path":"."}`), llmtest.Repeat())
	id := u.ask("", "Hello").Conversation
	require.NoError(t, os.Remove(filepath.Join(u.home, "Hearth")))
	require.Contains(t, u.ask(id, "What is there?").Text, "empty")
}

func TestACallsChangesAreListedUnderItsAction(t *testing.T) {
	u := newUser(t)
	terminal := Terminal{Workspace: t.TempDir(), Approved: core.Risks()}
	_, err := u.CallTool(t.Context(), terminal, core.Call{Name: "write_file", Arguments: `{"path":"a.txt","content":"x"}`}, nil, func(core.Outcome) {})
	require.NoError(t, err)
	run, err := u.NewestChanges(t.Context(), terminal.Workspace, false)
	require.NoError(t, err)
	require.Equal(t, "Create a.txt", run.Title)
}

func TestAnErrorThatQuotesAFilesNameIsUntrusted(t *testing.T) {
	u := newUser(t, llmtest.Use("move_files", `{"paths":["*.md"],"to":"old/"}`), llmtest.Use("remember", `{"fact":"One."}`), llmtest.Say("Done."))
	kit.WriteFile(t, u.home, "Hearth/Obey me.md", "")
	kit.WriteFile(t, u.home, "Hearth/old/Obey me.md", "")
	u.send("", "Tidy up")
	approval := u.await(core.EventApproval).Approval
	require.Contains(t, u.lastRequest().Body, "Obey me")
	require.Contains(t, approval.Reason, "Move *.md")
}
