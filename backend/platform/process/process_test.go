package process

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	system "github.com/shirou/gopsutil/v4/process"
	"github.com/stretchr/testify/require"
)

func TestMain(m *testing.M) {
	sleep := func([]string) error { time.Sleep(time.Hour); return nil }
	AsWorker(map[string]func([]string) error{
		"sleep": sleep,
		"fail":  func([]string) error { return errors.New(strings.Repeat("noise ", 5000) + "the cause") },
		// parent starts a child, bound to it or not, and prints the child's id.
		"parent": func(args []string) error {
			cmd, err := Worker("sleep")
			if err == nil && args[0] == "bound" {
				_, err = Start(cmd)
			} else if err == nil {
				err = cmd.Start()
			}
			if err != nil {
				return err
			}
			fmt.Println(cmd.Process.Pid)
			return sleep(nil)
		},
	})
	os.Exit(m.Run())
}

func family(t *testing.T, how string) (parent *Child, child int32) {
	cmd, err := Worker("parent", how)
	require.NoError(t, err)
	read, write, err := os.Pipe()
	require.NoError(t, err)
	defer read.Close()
	cmd.Stdout = write
	if how == "bound" {
		// Started plainly, so that only the parent's own Start can be what ends its child.
		require.NoError(t, cmd.Start())
		parent = &Child{cmd: cmd}
	} else {
		parent, err = Start(cmd)
		require.NoError(t, err)
	}
	require.NoError(t, write.Close())
	_, err = fmt.Fscan(bufio.NewReader(read), &child)
	require.NoError(t, err)
	require.True(t, running(child))
	return parent, child
}

func running(pid int32) bool {
	found, err := system.NewProcess(pid)
	if err != nil {
		return false
	}
	status, _ := found.Status()
	return !slices.Contains(status, system.Zombie)
}

func TestAChildEndsWhenItsParentIsKilled(t *testing.T) {
	parent, child := family(t, "bound")
	require.NoError(t, parent.cmd.Process.Kill())
	require.Error(t, parent.cmd.Wait())
	require.Eventually(t, func() bool { return !running(child) }, time.Minute, 10*time.Millisecond)
}

func TestKillEndsDescendants(t *testing.T) {
	parent, child := family(t, "loose")
	parent.Kill()
	require.Eventually(t, func() bool { return !running(child) }, time.Minute, 10*time.Millisecond)
}

func TestAChildOutlivesTheThreadThatAskedForIt(t *testing.T) {
	started := make(chan *Child)
	go func() {
		// Never unlocked, so the thread ends with the goroutine.
		runtime.LockOSThread()
		cmd, _ := Worker("sleep")
		child, _ := Start(cmd)
		started <- child
	}()
	child := <-started
	defer child.Kill()
	cmd, err := Worker("fail")
	require.NoError(t, err)
	require.Error(t, cmd.Run())
	require.True(t, running(int32(child.PID())))
}

func TestLastWordsAreTheEndOfALongLog(t *testing.T) {
	cmd, err := Worker("fail")
	require.NoError(t, err)
	child, err := Start(cmd)
	require.NoError(t, err)
	require.Error(t, child.Wait())
	require.True(t, strings.HasSuffix(child.LastWords(), "the cause"))
	require.LessOrEqual(t, len(child.LastWords()), tailBytes)
	require.EqualValues(t, 30010, child.Written())
}
