package product

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"hearth/backend/model/llm/llmtest"
	"hearth/tests/kit"
)

func openTerminal(t *testing.T) (keyboard, terminal *os.File) {
	keyboard, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	require.NoError(t, err)
	require.NoError(t, unix.IoctlSetPointerInt(int(keyboard.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(keyboard.Fd()), unix.TIOCGPTN)
	require.NoError(t, err)
	terminal, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	require.NoError(t, err)
	t.Cleanup(func() { _, _ = keyboard.Close(), terminal.Close() })
	return keyboard, terminal
}

func TestWhatWasTypedBeforeAnApprovalDoesNotAnswerIt(t *testing.T) {
	p, model := scripted(t, llmtest.Use("run_command", `{"command":"rm kept"}`), llmtest.Say("Done."))
	kit.WriteFile(t, p.Workspace, "kept", "")
	keyboard, terminal := openTerminal(t)
	_, err := keyboard.WriteString("y\n")
	require.NoError(t, err)
	ask := p.Command("ask", "Go")
	ask.Stdin = terminal
	stderr, err := ask.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, ask.Start())
	for reader, shown := bufio.NewReader(stderr), ""; !strings.HasSuffix(shown, "Allow this?"); {
		shown, err = reader.ReadString('?')
		require.NoError(t, err)
	}
	_, err = keyboard.WriteString("n not today\n")
	require.NoError(t, err)
	require.NoError(t, ask.Wait())
	require.FileExists(t, filepath.Join(p.Workspace, "kept"))
	require.Contains(t, model.Requests()[1].Last(), "not today")
}
