package cli

import "github.com/spf13/cobra"

func (s *session) documentCommands() []*cobra.Command { return nil }
