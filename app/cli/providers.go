package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"hearth/backend/service"
)

func (s *session) providerCommand() *cobra.Command {
	list := s.command("list", "List the added servers", cobra.NoArgs, func(_ context.Context, h *service.Hearth, _ []string) error {
		servers := h.Providers.List()
		return s.print(map[string]any{"providers": servers}, func(w io.Writer) {
			for _, server := range servers {
				fmt.Fprintf(w, "%-16s %s\n", server.Provider.ID, server.Provider.URL)
			}
		})
	})
	remove := s.command("remove ID", "Forget a server and its key", cobra.ExactArgs(1),
		func(_ context.Context, h *service.Hearth, args []string) error { return h.Providers.Remove(args[0]) })
	models := s.command("models", "List every model that can answer; * marks the default", cobra.NoArgs,
		func(_ context.Context, h *service.Hearth, _ []string) error {
			choices := h.Providers.Choices()
			return s.print(choices, func(w io.Writer) {
				for _, model := range choices.Models {
					mark, where := " ", "stays on this computer"
					if model.Ref == choices.Default {
						mark = "*"
					}
					if model.Remote {
						where = "sent to " + model.Group
					}
					fmt.Fprintf(w, "%s %s (%s)\n", mark, model.Ref, where)
				}
			})
		})
	use := s.command("use REF", "Make a model the default for new conversations", cobra.ExactArgs(1),
		func(_ context.Context, h *service.Hearth, args []string) error { return h.Providers.Use(args[0]) })
	return group("provider", "Add model servers, and choose the model", s.providerAdd(), list, remove, models, use)
}

func (s *session) providerAdd() *cobra.Command {
	var form service.ProviderForm
	var readKey bool
	command := s.command("add NAME", "Add an OpenAI-compatible server, or Anthropic's API", cobra.ExactArgs(1),
		func(ctx context.Context, h *service.Hearth, args []string) (err error) {
			if form.Name = args[0]; readKey {
				if form.Key, err = s.readLine(ctx); errors.Is(err, io.EOF) {
					return wrongUsage("--key-stdin found no key on standard input")
				} else if err != nil {
					return err
				}
			}
			server, err := h.Providers.Save(form)
			if err != nil {
				return err
			}
			return s.print(server, func(w io.Writer) {
				fmt.Fprintf(w, "Added %s. To use it: hearth provider use %s:%s\n", server.Name, server.ID, server.Models[0])
			})
		})
	flags := command.Flags()
	flags.StringVar(&form.URL, "url", "", "the server's `address`")
	flags.StringVar(&form.Kind, "kind", "openai", "openai or anthropic")
	flags.StringVar(&form.Model, "model", "", "a model's `name`, where the server lists none")
	flags.IntVar(&form.Context, "context", 0, "the context size in `tokens`; 0 asks the server")
	flags.BoolVar(&readKey, "key-stdin", false, "read the key from standard input, and keep it in the keyring")
	flags.BoolVar(&form.KeyFromEnvironment, "key-env", false, "take the key from the environment each time")
	return command
}
