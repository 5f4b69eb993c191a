// Package process starts children that cannot outlive Hearth, even when Hearth is killed.
package process

import (
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
)

const (
	tailBytes = 8 << 10
	// pipeGrace bounds the wait for output that a grandchild keeps open.
	pipeGrace = time.Second
)

// Child is a running process.
type Child struct {
	cmd  *exec.Cmd
	tail *tail
	done chan struct{}
	err  error
	kill func()
}

// Start runs cmd. Its standard error, unless cmd sends that elsewhere, is kept for LastWords.
// Give cmd pipes from os.Pipe rather than StdoutPipe: the child is waited for at once.
func Start(cmd *exec.Cmd) (*Child, error) {
	child := &Child{cmd: cmd, tail: &tail{}, done: make(chan struct{})}
	if cmd.Stderr == nil {
		cmd.Stderr = child.tail
	}
	cmd.WaitDelay = pipeGrace
	started := make(chan error)
	go func() {
		kill, release, err := startBound(cmd)
		child.kill = sync.OnceFunc(kill)
		started <- err
		if err != nil {
			return
		}
		child.err = cmd.Wait()
		child.kill()
		release()
		close(child.done)
	}()
	if err := <-started; err != nil {
		return nil, err
	}
	return child, nil
}

// Worker is a command that runs Hearth's own binary as the named worker. See AsWorker.
func Worker(name string, args ...string) (*exec.Cmd, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return exec.Command(self, append([]string{workerFlag, name}, args...)...), nil
}

const workerFlag = "--hearth-worker"

// AsWorker runs the worker that this process was started as, and exits. In any other process it returns.
// Call it first in main, and in the TestMain of a package that starts workers.
func AsWorker(workers map[string]func(args []string) error) {
	if len(os.Args) < 3 || os.Args[1] != workerFlag {
		return
	}
	work, known := workers[os.Args[2]]
	if !known {
		_, _ = os.Stderr.WriteString("unknown worker " + os.Args[2] + "\n")
		os.Exit(2)
	}
	if err := work(os.Args[3:]); err != nil {
		_, _ = os.Stderr.WriteString(err.Error() + "\n")
		os.Exit(1)
	}
	os.Exit(0)
}

// PID is the child's process id.
func (c *Child) PID() int { return c.cmd.Process.Pid }

// Done is closed when the child has ended.
func (c *Child) Done() <-chan struct{} { return c.done }

// Wait waits for the child to end, and says how it did.
func (c *Child) Wait() error {
	<-c.done
	return c.err
}

// Kill ends the child and its descendants, and waits for that.
func (c *Child) Kill() {
	c.kill()
	<-c.done
}

// LastWords gives the last few kilobytes of the child's standard error.
func (c *Child) LastWords() string {
	c.tail.mu.Lock()
	defer c.tail.mu.Unlock()
	return strings.TrimSpace(strings.ToValidUTF8(string(c.tail.data), ""))
}

// Written counts the bytes that the child has written to standard error: a sign of life.
func (c *Child) Written() int64 {
	c.tail.mu.Lock()
	defer c.tail.mu.Unlock()
	return c.tail.total
}

type tail struct {
	mu    sync.Mutex
	data  []byte
	total int64
}

func (t *tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.total += int64(len(p))
	t.data = append(t.data, p...)
	t.data = t.data[max(0, len(t.data)-tailBytes):]
	return len(p), nil
}
