package product

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/backend/core"
	"hearth/backend/model/llm/llmtest"
	"hearth/tests/kit"
)

func TestWithNoDisplayHearthChatsInTheTerminal(t *testing.T) {
	p, model := scripted(t, llmtest.Say("One."), llmtest.Say("Two."), llmtest.Say("Three."))
	home := t.TempDir()
	p.Env = append(p.Env, "HOME="+home)
	flat := kit.WriteFile(t, home, "my flat.md", "It has a balcony.")
	output := p.Run("First\nSecond\n/new\n/attach ~/gone.md\n/attach '~/my flat.md'\nThird\n")
	require.Zero(t, output.Code, output.Stderr)
	require.Equal(t, "One.\nTwo.\nThree.\n\nPassages found:\n  [1] "+flat+"\n", output.Stdout)
	require.Contains(t, output.Stderr, "Could not find "+home+"/gone.md")
	require.Contains(t, model.Requests()[1].Body, "First")
	require.NotContains(t, model.Requests()[2].Body, "First")
}

func TestCtrlCStopsTheAnswerAndKeepsIt(t *testing.T) {
	p, _ := scripted(t, llmtest.Reply{Text: []string{"So far", " never"}, Hold: make(chan struct{})})
	asking, next := p.StartAsking("Go")
	next(core.EventText)
	require.NoError(t, asking.Process.Signal(os.Interrupt))
	done := next(core.EventDone)
	require.Equal(t, core.StatusCancelled, done.Status)
	require.Contains(t, p.OK("conversation", "export", done.Conversation), "So far")
}

func TestADeadDisplayIsNamed(t *testing.T) {
	p, _ := scripted(t)
	socket := p.Workspace + "/no-compositor"
	p.Env = append(p.Env, "WAYLAND_DISPLAY="+socket, "GDK_BACKEND=wayland")
	output := p.Run("")
	require.Equal(t, 1, output.Code)
	require.Contains(t, output.Stderr, "the display "+socket+" does not answer")
}
