// Package cli is the command-line face. A command parses, calls a service and prints.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"hearth/backend/core"
	"hearth/backend/service"
)

// The exit codes.
const (
	exitDone    = 0
	exitFailed  = 1
	exitUsage   = 2
	exitRefused = 3
)

// Invocation is all that a command knows of the process that started it, which may not be this one.
// Commands never read the process's own folder, environment or streams.
type Invocation struct {
	Args []string
	Dir  string
	// Env holds the HEARTH_LLM_* variables.
	Env            map[string]string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// These say whether standard input, output and error, in that order, are a terminal.
	CanAsk, CanStream, CanDraw bool
	// Interrupts receives on each Ctrl-C.
	Interrupts <-chan struct{}
	// DropTypedAhead discards what has been typed at the terminal and not yet read. It is set where CanAsk is.
	DropTypedAhead func()
}

// errReported ends a command that has already said what went wrong.
var errReported = errors.New("reported")

// Run runs one command and gives its exit code. open is called only by commands that need the home.
func Run(ctx context.Context, invocation Invocation, open func() (*service.Hearth, error)) int {
	s, ctx, end := newSession(ctx, invocation, open)
	defer end()
	root := s.root()
	command, err := root.ExecuteContextC(ctx)
	s.clearProgress()
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, errReported):
		return exitFailed
	case !s.started, errors.As(err, new(usageError)):
		s.note("hearth: %v\nRun `%s --help` for its usage.", err, command.CommandPath())
		return exitUsage
	}
	s.note("hearth: %v", core.AsProblem(err))
	if core.HasCode(err, core.CodeDenied) {
		return exitRefused
	}
	return exitFailed
}

func (s *session) root() *cobra.Command {
	root := group("hearth", "A personal AI agent that lives on your computer")
	root.Long = root.Short + ".\nWith no command, it opens the window."
	root.SilenceErrors, root.SilenceUsage = true, true
	root.PersistentFlags().BoolVar(&s.json, "json", false, "print results as JSON")
	root.SetArgs(append([]string{}, s.Args...))
	root.SetIn(s.Stdin)
	root.SetOut(s.Stdout)
	root.SetErr(s.Stderr)
	root.AddCommand(s.askCommand(), s.chatCommand(), s.conversationCommand(), s.toolCommand(), s.memoryCommand())
	root.AddCommand(s.providerCommand(), s.doctorCommand(), s.evalCommand())
	root.AddCommand(s.safetyCommands()...)
	root.AddCommand(s.documentCommands()...)
	root.AddCommand(s.modelCommands()...)
	root.AddCommand(s.configCommand())
	return root
}

// usageError is a mistake in how a command was called.
type usageError struct{ error }

func wrongUsage(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// group is a command that only holds others.
func group(name, short string, commands ...*cobra.Command) *cobra.Command {
	command := &cobra.Command{Use: name, Short: short, Args: cobra.ArbitraryArgs, RunE: func(command *cobra.Command, args []string) error {
		if len(args) == 0 {
			return wrongUsage("`%s` needs a command", command.CommandPath())
		}
		return wrongUsage("there is no command `%s %s`", command.CommandPath(), args[0])
	}}
	command.AddCommand(commands...)
	return command
}
