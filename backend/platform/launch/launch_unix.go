//go:build unix

package launch

import (
	"os/exec"
	"syscall"
	"time"
)

// patience is how long an opener may take to fail. Some stay until their application closes.
const patience = 2 * time.Second

// start runs an opener in a session of its own, so that the application outlives Hearth.
func start(target, program string, args ...string) error {
	cmd := exec.Command(program, args...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return notOpened(target, err)
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	select {
	case err := <-ended:
		if err != nil {
			return notOpened(target, err)
		}
	case <-time.After(patience):
	}
	return nil
}
