package cli

import "github.com/spf13/cobra"

func (s *session) modelCommands() []*cobra.Command { return nil }
