package process

import (
	"os/exec"
	"runtime"
	"syscall"
)

// startBound has the kernel kill the child when Hearth dies. The kernel watches the starting thread, not the
// process, so the calling goroutine keeps its thread until release.
func startBound(cmd *exec.Cmd) (kill, release func(), err error) {
	runtime.LockOSThread()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	if err := cmd.Start(); err != nil {
		runtime.UnlockOSThread()
		return nil, nil, err
	}
	return func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }, runtime.UnlockOSThread, nil
}
