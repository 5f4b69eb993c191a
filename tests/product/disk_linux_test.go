//go:build full

package product

import (
	"os"
	"os/exec"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/backend/model/llm/llmtest"
	"hearth/tests/kit"
)

// The home is a small real file system, in a mount namespace that needs no privileges.
func TestAFullDiskIsNamedAndLosesNothing(t *testing.T) {
	p, _ := scripted(t, llmtest.Say("An answer."))
	command := exec.Command("sh", "-c", `
		mount -t tmpfs -o size=2m none "$HEARTH_HOME" && "$0" ask "Before" || exit 9
		cat /dev/zero > "$HEARTH_HOME/filler" 2>/dev/null
		"$0" ask "During"; echo "exit $?"
		"$0" config set setup.done true; echo "exit $?"
		rm "$HEARTH_HOME/filler"
		"$0" conversation list`, kit.Binary(t))
	command.Env = p.Command().Env
	command.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
	output, err := command.CombinedOutput()
	require.NoError(t, err, string(output))
	require.Regexp(t, `^An answer.\n(hearth: The disk is full.*Free some space.*\nexit 1\n){2}.*Before\n$`, string(output))
}
