package product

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

func content(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func TestUndoAndRedoWalkThroughAWorkspacesRuns(t *testing.T) {
	p := kit.NewProduct(t)
	file := kit.WriteFile(t, p.Workspace, "n.txt", "0\n")
	for _, number := range []string{"1", "2"} {
		p.OK("tool", "call", "run_command", `{"command":"echo `+number+` > n.txt"}`, "--approve", "execute,write")
	}
	for _, step := range [][2]string{{"undo", "1\n"}, {"undo", "0\n"}, {"redo", "1\n"}, {"redo", "2\n"}} {
		p.OK(step[0])
		require.Equal(t, step[1], content(t, file))
	}
	require.Contains(t, p.Run("", "redo").Stderr, "nothing to redo")

	kit.WriteFile(t, p.Workspace, "n.txt", "mine\n")
	refused := p.Run("", "undo")
	require.Equal(t, 3, refused.Code)
	require.Contains(t, refused.Stderr, file)
	require.Equal(t, "mine\n", content(t, file))
	p.OK("undo", "--overwrite")
	require.Equal(t, "1\n", content(t, file))
	require.Regexp(t, `user +done +Undo`, p.OK("audit", "--limit", "1"))
}

func TestACommandCutOffByAKillIsLoggedAndCanBeUndone(t *testing.T) {
	p, _ := scripted(t, llmtest.Use("run_command", `{"command":"rm n.txt; echo gone; sleep 600"}`))
	file := kit.WriteFile(t, p.Workspace, "n.txt", "precious")
	asking, next := p.StartAsking("--approve", "all", "Go")
	for card := next(core.EventCall).Call; card.Result.View == nil; {
		card = next(core.EventCall).Call
	}
	require.NoError(t, asking.Process.Kill())
	_ = asking.Wait()
	require.NoFileExists(t, file)
	require.Regexp(t, `flag +interrupted +Run rm n.txt`, p.OK("audit"))
	p.OK("undo")
	require.Equal(t, "precious", content(t, file))
}

func TestARefusalGoesBackToTheModel(t *testing.T) {
	p, _ := scripted(t, llmtest.Use("run_command", `{"command":"rm -r kept"}`), llmtest.Repeat())
	kit.WriteFile(t, p.Workspace, "kept/a", "")
	require.Contains(t, p.OK("ask", "--approve", "execute,write", "Go"), "needs the user's approval")
	require.DirExists(t, filepath.Join(p.Workspace, "kept"))
}

func TestUndoAccountsForEveryChangeALineEach(t *testing.T) {
	p := kit.NewProduct(t)
	p.OK("tool", "call", "run_command", `{"command":"touch $'a\\nb' f{1..204}"}`, "--approve", "all")
	listed := p.OK("undo")
	require.Contains(t, listed, "a ⏎ b\n")
	require.Contains(t, listed, "and 5 more")
}

func TestAnUnrecordedRunDoesNotBarTheOnesBeforeIt(t *testing.T) {
	p := kit.NewProduct(t)
	p.OK("tool", "call", "write_file", `{"path":"a.txt","content":"x"}`, "--approve", "write")
	for _, name := range []string{"1", "2", "3", "4", "5"} {
		require.NoError(t, os.Truncate(kit.WriteFile(t, p.Workspace, name, ""), 500<<20))
	}
	require.Contains(t, p.OK("tool", "check", "run_command", `{"command":"touch b"}`), "Warning: This cannot be undone")
	p.OK("tool", "call", "run_command", `{"command":"touch b"}`, "--approve", "all")
	require.Contains(t, p.Run("", "undo").Stderr, "--skip-unrecorded")
	require.FileExists(t, filepath.Join(p.Workspace, "a.txt"))
	p.OK("undo", "--skip-unrecorded")
	require.NoFileExists(t, filepath.Join(p.Workspace, "a.txt"))
}

func TestAFlagThatApprovesStillHearsTheWarnings(t *testing.T) {
	p, _ := scripted(t, llmtest.Use("start_process", `{"command":"sleep 600"}`), llmtest.Say("Started."))
	for _, args := range [][]string{{"ask", "Go"}, {"tool", "call", "start_process", `{"command":"sleep 600"}`}} {
		require.Equal(t, 1, strings.Count(p.Run("", append(args, "--approve", "all")...).Stderr, "cannot be undone"), args)
	}
}

func TestADeletedConversationsWordsLeaveTheLogAndItsChangesStayUndoable(t *testing.T) {
	p, _ := scripted(t, llmtest.Use("write_file", `{"path":"a.txt","content":"x"}`), llmtest.Say("Done."))
	done, _ := p.Ask("--approve", "write", "My private request")
	p.OK("undo")
	p.OK("conversation", "delete", done.Conversation)
	require.NotContains(t, p.OK("redo")+p.OK("audit"), "private")
	require.FileExists(t, filepath.Join(p.Workspace, "a.txt"))
}
