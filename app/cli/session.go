package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"hearth/backend/service"
)

// maxLineBytes is the longest line read from standard input.
const maxLineBytes = 4 << 20

// session is the state of one command.
type session struct {
	Invocation
	open func() (*service.Hearth, error)
	json bool
	// started is set once the arguments have been accepted.
	started  bool
	progress progressLine
	input    *bufio.Scanner
	// scanning is set while a read of input is under way.
	scanning chan bool

	mu sync.Mutex
	// onInterrupt is what Ctrl-C does: at first, it cancels the command.
	onInterrupt func()
}

func newSession(ctx context.Context, invocation Invocation, open func() (*service.Hearth, error)) (*session, context.Context, func()) {
	ctx, cancel := context.WithCancel(ctx)
	s := &session{Invocation: invocation, open: open, onInterrupt: cancel, input: bufio.NewScanner(invocation.Stdin)}
	s.input.Buffer(nil, maxLineBytes)
	go func() {
		for {
			select {
			case <-invocation.Interrupts:
				s.mu.Lock()
				react := s.onInterrupt
				s.mu.Unlock()
				react()
			case <-ctx.Done():
				return
			}
		}
	}()
	return s, ctx, cancel
}

// interruptible gives a context that Ctrl-C ends in place of the whole command's, until restore.
func (s *session) interruptible(ctx context.Context) (_ context.Context, restore func()) {
	ctx, cancel := context.WithCancel(ctx)
	s.mu.Lock()
	defer s.mu.Unlock()
	before := s.onInterrupt
	s.onInterrupt = cancel
	return ctx, func() {
		cancel()
		s.mu.Lock()
		defer s.mu.Unlock()
		s.onInterrupt = before
	}
}

// command makes a command that works on the open home. Its context ends on Ctrl-C.
func (s *session) command(use, short string, args cobra.PositionalArgs,
	run func(ctx context.Context, h *service.Hearth, args []string) error,
) *cobra.Command {
	return &cobra.Command{Use: use, Short: short, Args: args, RunE: func(command *cobra.Command, args []string) error {
		s.started = true
		h, err := s.open()
		if err != nil {
			return err
		}
		for _, notice := range h.Health.Notices() {
			s.note("hearth: %v `hearth doctor --dismiss` ends this notice.", &notice)
		}
		return run(command.Context(), h, args)
	}}
}

// path makes an argument absolute, from the folder where the command was typed.
func (s *session) path(argument string) string {
	if filepath.IsAbs(argument) {
		return filepath.Clean(argument)
	}
	return filepath.Join(s.Dir, argument)
}

// print writes a result: value on one line with --json, else what plain writes.
func (s *session) print(value any, plain func(w io.Writer)) error {
	s.clearProgress()
	if !s.json {
		out := bufio.NewWriter(s.Stdout)
		plain(s.screen(out))
		return out.Flush()
	}
	encoder := json.NewEncoder(s.Stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// note writes a line to standard error.
func (s *session) note(format string, args ...any) {
	s.clearProgress()
	fmt.Fprintf(s.screen(s.Stderr), format+"\n", args...)
}

// screen keeps text from documents and models from steering the terminal.
func (s *session) screen(w io.Writer) io.Writer { return textOnly{w} }

type textOnly struct{ w io.Writer }

func (t textOnly) Write(p []byte) (int, error) {
	_, err := io.WriteString(t.w, strings.Map(func(r rune) rune {
		if (r < ' ' && r != '\n' && r != '\t' && r != '\f') || (r >= 0x7f && r <= 0x9f) {
			return -1
		}
		return r
	}, string(p)))
	return len(p), err
}

// readLine gives the next line of standard input, or io.EOF. A read that ctx ends is taken up by the next.
func (s *session) readLine(ctx context.Context) (string, error) {
	if s.scanning == nil {
		scanned := make(chan bool, 1)
		s.scanning = scanned
		go func() { scanned <- s.input.Scan() }()
	}
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case ok := <-s.scanning:
		s.scanning = nil
		if ok {
			return s.input.Text(), nil
		}
		if err := s.input.Err(); err != nil {
			return "", err
		}
		return "", io.EOF
	}
}

// confirm asks a question whose answer is no unless the user types yes. Callers check CanAsk first.
func (s *session) confirm(ctx context.Context, question string) (bool, error) {
	s.clearProgress()
	fmt.Fprintf(s.screen(s.Stderr), "%s [y/N] ", question)
	answer, err := s.readLine(ctx)
	if errors.Is(err, io.EOF) {
		return false, nil
	}
	answer = strings.ToLower(strings.TrimSpace(answer))
	return answer == "y" || answer == "yes", err
}

// eachQuery answers query, or, where it is "-", each line of standard input as soon as it is read.
func (s *session) eachQuery(ctx context.Context, query string, answer func(query string) error) error {
	if query != "-" {
		return answer(query)
	}
	for {
		line, err := s.readLine(ctx)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = answer(line)
		}
		if err != nil {
			return err
		}
	}
}
