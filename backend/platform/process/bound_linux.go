package process

import (
	"cmp"
	"os/exec"
	"runtime"
	"syscall"
)

// startBound has the kernel kill the child when Hearth dies. The kernel watches the starting thread, not the
// process, so the calling goroutine keeps its thread until release. What cmd already asks of the kernel is kept.
func startBound(cmd *exec.Cmd) (kill, release func(), err error) {
	runtime.LockOSThread()
	cmd.SysProcAttr = cmp.Or(cmd.SysProcAttr, &syscall.SysProcAttr{})
	cmd.SysProcAttr.Setpgid = true
	cmd.SysProcAttr.Pdeathsig = cmp.Or(cmd.SysProcAttr.Pdeathsig, syscall.SIGKILL)
	if err := cmd.Start(); err != nil {
		runtime.UnlockOSThread()
		return nil, nil, err
	}
	return func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }, runtime.UnlockOSThread, nil
}
