package process

import (
	"os/exec"
	"syscall"
)

// startBound puts the child in the process group of a shell that reads a pipe from Hearth. macOS has no signal for
// a parent's death, but the pipe closes however Hearth ends, and the shell then kills its group.
func startBound(cmd *exec.Cmd) (kill, release func(), err error) {
	watcher := exec.Command("/bin/sh", "-c", "read -r _; kill -KILL 0")
	watcher.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := watcher.StdinPipe()
	if err != nil {
		return nil, nil, err
	}
	if err := watcher.Start(); err != nil {
		return nil, nil, err
	}
	kill = func() { _ = lifeline.Close() }
	release = func() { _ = watcher.Wait() }
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: watcher.Process.Pid}
	if err := cmd.Start(); err != nil {
		kill()
		release()
		return nil, nil, err
	}
	return kill, release, nil
}
