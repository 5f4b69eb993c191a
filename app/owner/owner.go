// Package owner lets one process hold a home's engines and runs, and has commands started beside it run there.
package owner

import (
	"context"
	"encoding/gob"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"hearth/app/cli"
	"hearth/backend/platform/atomicfile"
)

const (
	lockName = "owner.lock"
	// addressName is a file that holds the socket's path, since a home's own path may be too long for a socket.
	addressName  = "owner.address"
	folderPrefix = "hearth-owner-"
	// quitGrace is how long a command has to say its last words when the owner quits.
	quitGrace = time.Second
)

// request opens a connection. With no arguments, it asks for the window.
type request struct {
	Args                       []string
	Dir                        string
	Env                        map[string]string
	CanAsk, CanDraw, CanStream bool
}

type frameKind int

const (
	// From the owner.
	frameStdout frameKind = iota + 1
	frameStderr
	frameWantInput
	frameDropInput
	frameExit
	// From the command.
	frameInput
	frameEndOfInput
	frameInterrupt
)

type frame struct {
	Kind frameKind
	Data []byte
	Code int
}

// link sends frames from any goroutine.
type link struct {
	mu      sync.Mutex
	encoder *gob.Encoder
}

func (l *link) send(value any) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.encoder.Encode(value)
}

// Owner is the claim on a home.
type Owner struct {
	home     string
	lock     *flock.Flock
	listener net.Listener
}

// Claim makes this process the home's owner. It gives nil where another process is.
func Claim(home string) (*Owner, error) {
	lock := flock.New(filepath.Join(home, lockName))
	if locked, err := lock.TryLock(); err != nil || !locked {
		return nil, err
	}
	o := &Owner{home: home, lock: lock}
	o.removeSocket()
	// Only this user can enter the folder, and so reach the socket.
	folder, err := os.MkdirTemp(socketParent(), folderPrefix)
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	socket := filepath.Join(folder, "socket")
	if o.listener, err = net.Listen("unix", socket); err != nil {
		return nil, errors.Join(err, os.Remove(folder), lock.Close())
	}
	if err := atomicfile.Write(filepath.Join(home, addressName), []byte(socket), 0o600); err != nil {
		return nil, errors.Join(err, o.listener.Close(), os.Remove(folder), lock.Close())
	}
	return o, nil
}

func socketParent() string {
	if folder := os.Getenv("XDG_RUNTIME_DIR"); folder != "" {
		if info, err := os.Stat(folder); err == nil && info.IsDir() {
			return folder
		}
	}
	return os.TempDir()
}

// removeSocket clears away this owner's socket, or a killed one's.
func (o *Owner) removeSocket() {
	address := filepath.Join(o.home, addressName)
	if socket, err := os.ReadFile(address); err == nil && strings.HasPrefix(filepath.Base(filepath.Dir(string(socket))), folderPrefix) {
		_ = os.Remove(string(socket))
		_ = os.Remove(filepath.Dir(string(socket)))
	}
	_ = os.Remove(address)
}

// Release gives up the home.
func (o *Owner) Release() error {
	_ = o.listener.Close() // Serve may have closed it.
	o.removeSocket()
	return o.lock.Close()
}

// Serve runs the commands that arrive until ctx ends, and then waits for them. run gets an invocation without
// arguments for a second start of the window.
func (o *Owner) Serve(ctx context.Context, run func(context.Context, cli.Invocation) int) {
	defer context.AfterFunc(ctx, func() { _ = o.listener.Close() })()
	var commands sync.WaitGroup
	defer commands.Wait()
	for {
		conn, err := o.listener.Accept()
		if err != nil {
			return
		}
		commands.Go(func() { serve(ctx, conn, run) })
	}
}

func serve(ctx context.Context, conn net.Conn, run func(context.Context, cli.Invocation) int) {
	defer conn.Close()
	// A command whose output nobody reads must not keep the owner from quitting.
	defer context.AfterFunc(ctx, func() { _ = conn.SetDeadline(time.Now().Add(quitGrace)) })()
	decoder, out := gob.NewDecoder(conn), &link{encoder: gob.NewEncoder(conn)}
	var asked request
	if decoder.Decode(&asked) != nil {
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	input, interrupts := make(chan frame, 1), make(chan struct{}, 1)
	go func() {
		// A command that is killed takes its work with it.
		defer cancel()
		for {
			var next frame
			if decoder.Decode(&next) != nil {
				return
			}
			if next.Kind == frameInterrupt {
				select {
				case interrupts <- struct{}{}:
				default:
				}
				continue
			}
			select {
			case input <- next:
			case <-ctx.Done():
				return
			}
		}
	}()
	code := run(ctx, cli.Invocation{
		Args: asked.Args, Dir: asked.Dir, Env: asked.Env, CanAsk: asked.CanAsk, CanDraw: asked.CanDraw, CanStream: asked.CanStream,
		Stdin: &remoteInput{ctx: ctx, out: out, frames: input}, Stdout: remoteOutput{out, frameStdout}, Stderr: remoteOutput{out, frameStderr},
		Interrupts: interrupts, DropTypedAhead: func() { _ = out.send(frame{Kind: frameDropInput}) },
	})
	_ = out.send(frame{Kind: frameExit, Code: code})
}

type remoteOutput struct {
	out  *link
	kind frameKind
}

func (o remoteOutput) Write(p []byte) (int, error) {
	return len(p), o.out.send(frame{Kind: o.kind, Data: p})
}

// remoteInput asks for input only when a command reads, so that the others leave a script's input alone.
type remoteInput struct {
	ctx    context.Context
	out    *link
	frames <-chan frame
	unread []byte
}

func (r *remoteInput) Read(p []byte) (int, error) {
	if len(r.unread) == 0 {
		if err := r.out.send(frame{Kind: frameWantInput}); err != nil {
			return 0, err
		}
		select {
		case <-r.ctx.Done():
			return 0, r.ctx.Err()
		case next := <-r.frames:
			if next.Kind == frameEndOfInput {
				return 0, io.EOF
			}
			r.unread = next.Data
		}
	}
	n := copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}
