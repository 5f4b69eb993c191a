package owner

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"hearth/app/cli"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func serving(t *testing.T, run func(context.Context, cli.Invocation) int) (home string) {
	home = t.TempDir()
	claim, err := Claim(home)
	require.NoError(t, err)
	var served sync.WaitGroup
	served.Go(func() { claim.Serve(t.Context(), run) })
	t.Cleanup(func() {
		served.Wait()
		require.NoError(t, claim.Release())
	})
	return home
}

func TestACommandRunsInTheOwnerWithItsOwnSurroundings(t *testing.T) {
	home := serving(t, func(_ context.Context, in cli.Invocation) int {
		fmt.Fprint(in.Stderr, in.Args, in.Dir, in.Env, in.CanAsk)
		if in.Args[0] == "copy" {
			_, _ = io.Copy(in.Stdout, in.Stdin)
		}
		return 3
	})
	input := strings.Repeat("a line\n", 20000)
	var stdout, stderr strings.Builder
	invocation := cli.Invocation{Args: []string{"skip"}, Stdin: strings.NewReader(input), Stdout: &stdout, Stderr: io.Discard}
	Forward(t.Context(), home, invocation)

	invocation.Args, invocation.Dir, invocation.Env, invocation.CanAsk, invocation.Stderr = []string{"copy"}, "/here", map[string]string{"A": "b"}, true, &stderr
	code, found := Forward(t.Context(), home, invocation)
	require.True(t, found)
	require.Equal(t, 3, code)
	require.Equal(t, input, stdout.String(), "the command that read nothing left the input alone")
	require.Equal(t, "[copy]/heremap[A:b] true", stderr.String())
}

func TestCtrlCAndADeadCommandReachTheOwner(t *testing.T) {
	interrupted, ended := make(chan struct{}), make(chan struct{})
	home := serving(t, func(ctx context.Context, in cli.Invocation) int {
		<-in.Interrupts
		close(interrupted)
		<-ctx.Done()
		close(ended)
		return 0
	})
	interrupts := make(chan struct{}, 1)
	interrupts <- struct{}{}
	ctx, kill := context.WithCancel(t.Context())
	go func() { <-interrupted; kill() }()
	code, _ := Forward(ctx, home, cli.Invocation{Interrupts: interrupts})
	require.Equal(t, 1, code)
	<-ended
}

func TestAHomeHasOneOwnerAndAKilledOneIsClearedAway(t *testing.T) {
	home := t.TempDir()
	first, err := Claim(home)
	require.NoError(t, err)
	second, err := Claim(home)
	require.NoError(t, err)
	require.Nil(t, second)

	socket, _ := os.ReadFile(filepath.Join(home, addressName))
	require.NoError(t, first.listener.Close())
	require.NoError(t, first.lock.Close())
	_, found := Forward(t.Context(), home, cli.Invocation{})
	require.False(t, found)

	second, err = Claim(home)
	require.NoError(t, err)
	require.NoDirExists(t, filepath.Dir(string(socket)))
	require.NoError(t, second.Release())
}
