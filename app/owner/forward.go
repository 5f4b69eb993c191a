package owner

import (
	"context"
	"encoding/gob"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"

	"hearth/app/cli"
)

// Forward has the home's owner run a command, and gives its exit code. found is false where there is no owner.
func Forward(ctx context.Context, home string, invocation cli.Invocation) (code int, found bool) {
	socket, err := os.ReadFile(filepath.Join(home, addressName))
	if err != nil || !isPrivate(filepath.Dir(string(socket))) {
		return 0, false
	}
	conn, err := net.Dial("unix", string(socket))
	if err != nil {
		return 0, false
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	out := &link{encoder: gob.NewEncoder(conn)}
	if out.send(request{invocation.Args, invocation.Dir, invocation.Env, invocation.CanAsk, invocation.CanDraw, invocation.CanStream}) != nil {
		return 0, false
	}
	done := make(chan struct{})
	defer close(done)
	go func() {
		for {
			select {
			case <-invocation.Interrupts:
				_ = out.send(frame{Kind: frameInterrupt})
			case <-done:
				return
			}
		}
	}()

	for decoder := gob.NewDecoder(conn); ; {
		var next frame
		if err := decoder.Decode(&next); err != nil {
			if ctx.Err() == nil {
				fmt.Fprintln(invocation.Stderr, "hearth: The Hearth window, which was running this command, has ended. Run the command again.")
			}
			return 1, true
		}
		switch next.Kind {
		case frameStdout:
			if _, err := invocation.Stdout.Write(next.Data); err != nil {
				fmt.Fprintln(invocation.Stderr, "hearth:", err)
				return 1, true
			}
		case frameStderr:
			_, _ = invocation.Stderr.Write(next.Data)
		case frameWantInput:
			go sendInput(out, invocation.Stdin)
		case frameDropInput:
			invocation.DropTypedAhead()
		default:
			return next.Code, true
		}
	}
}

func sendInput(out *link, stdin io.Reader) {
	data := make([]byte, 32<<10)
	if n, _ := io.ReadAtLeast(stdin, data, 1); n > 0 {
		_ = out.send(frame{Kind: frameInput, Data: data[:n]})
	} else {
		_ = out.send(frame{Kind: frameEndOfInput})
	}
}
