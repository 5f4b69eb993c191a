//go:build full && linux

package window

import (
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestASignalQuitsUnderAFileDialog(t *testing.T) {
	a := open(t, setUp)
	a.eval("void window.go.desktop.Shell.PickFolder('Pick')", nil)
	a.focus("Pick")
	require.NoError(t, syscall.Kill(a.child.PID(), syscall.SIGTERM))
	a.waitForExit()
}
