// Package worker runs a job in a child that is Hearth's own binary, so that a fault in native code or a runaway
// file ends only the child, and all its memory goes back to the system when it is idle.
package worker

import (
	"bufio"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"hearth/backend/core"
	"hearth/backend/platform/process"
)

// Died is the error of a call whose child ended before it answered.
type Died struct{ LastWords string }

func (d *Died) Error() string { return d.LastWords }

// envelope carries a reply, or the error in its place.
type envelope[Reply any] struct {
	Reply   Reply
	Problem *core.Problem
}

// Serve answers requests on the standard streams until the parent closes them.
func Serve[Request, Reply any](answer func(Request) (Reply, error)) error {
	in, out := gob.NewDecoder(bufio.NewReader(os.Stdin)), gob.NewEncoder(os.Stdout)
	for {
		var request Request
		if err := in.Decode(&request); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		reply, err := answer(request)
		if err := out.Encode(envelope[Reply]{reply, core.AsProblem(err)}); err != nil {
			return err
		}
	}
}

// Client starts its child on the first call, and ends it when it has been idle. Calls take turns in order of arrival.
type Client[Request, Reply any] struct {
	name string
	idle time.Duration
	// turn is held by whoever uses the fields below.
	turn    chan struct{}
	running *child
	args    []string
	timer   *time.Timer
}

// NewClient makes a Client for the worker that process.AsWorker knows by name.
func NewClient[Request, Reply any](name string, idle time.Duration) *Client[Request, Reply] {
	return &Client[Request, Reply]{name: name, idle: idle, turn: make(chan struct{}, 1)}
}

// Call sends a request to a child started with args. Past limit, it ends the child and gives os.ErrDeadlineExceeded.
func (c *Client[Request, Reply]) Call(ctx context.Context, limit time.Duration, request Request, args ...string) (reply Reply, err error) {
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
	}
	if err := ctx.Err(); err != nil {
		return reply, err
	}
	if err := c.prepare(args); err != nil {
		return reply, err
	}
	running := c.running
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	spare := context.AfterFunc(limited, running.process.Kill)
	var answer envelope[Reply]
	if err = running.requests.Encode(request); err == nil {
		err = running.replies.Decode(&answer)
	}
	if spared := spare(); !spared || err != nil {
		c.end()
	} else {
		c.timer.Reset(c.idle)
	}
	switch {
	case err == nil && answer.Problem != nil:
		return reply, answer.Problem
	case err == nil:
		return answer.Reply, nil
	case ctx.Err() != nil:
		return reply, ctx.Err()
	case limited.Err() != nil:
		return reply, os.ErrDeadlineExceeded
	}
	return reply, running.death()
}

func (c *Client[Request, Reply]) prepare(args []string) (err error) {
	if c.running != nil && (c.running.ended() || !slices.Equal(args, c.args)) {
		c.end()
	}
	if c.running == nil {
		if c.running, err = start(c.name, args); err != nil {
			return err
		}
		c.args, c.timer = args, time.AfterFunc(c.idle, c.Close)
	}
	c.timer.Stop()
	return nil
}

// Close ends the child, after any call in progress. A later call starts another.
func (c *Client[Request, Reply]) Close() {
	c.turn <- struct{}{}
	c.end()
	<-c.turn
}

func (c *Client[Request, Reply]) end() {
	if c.running != nil {
		c.timer.Stop()
		c.running.process.Kill()
		c.running.closePipes()
		c.running = nil
	}
}

type child struct {
	process    *process.Child
	requests   *gob.Encoder
	replies    *gob.Decoder
	closePipes func()
}

func start(name string, args []string) (*child, error) {
	cmd, err := process.Worker(name, args...)
	if err != nil {
		return nil, err
	}
	stdin, requests, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer stdin.Close()
	replies, stdout, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, requests.Close())
	}
	defer stdout.Close()
	closePipes := func() { _, _ = requests.Close(), replies.Close() }
	cmd.Stdin, cmd.Stdout = stdin, stdout
	started, err := process.Start(cmd)
	if err != nil {
		closePipes()
		return nil, err
	}
	return &child{started, gob.NewEncoder(requests), gob.NewDecoder(bufio.NewReader(replies)), closePipes}, nil
}

func (c *child) ended() bool {
	select {
	case <-c.process.Done():
		return true
	default:
		return false
	}
}

// death keeps the first line of the child's last words, since a crash follows its cause with pages of stack.
func (c *child) death() *Died {
	words, _, _ := strings.Cut(c.process.LastWords(), "\n")
	if words == "" {
		words = fmt.Sprint(c.process.Wait())
	}
	return &Died{LastWords: words}
}
