package service

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"hearth/backend/core"
	"hearth/backend/model/provider"
	"hearth/backend/platform/config"
	"hearth/backend/platform/secrets"
)

// Providers manages the model servers that the user added, and says which model answers.
type Providers struct {
	base   *base
	models *Models
	// env is this process's own HEARTH_LLM_* settings.
	env Environment
}

// ProviderView is a server as Settings shows it.
type ProviderView struct {
	Provider config.Provider `json:"provider"`
	Remote   bool            `json:"remote"`
}

// ProviderForm adds a server, or changes the one with ID.
type ProviderForm struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Kind    string `json:"kind"`
	URL     string `json:"url"`
	Context int    `json:"context"`
	// Key replaces the stored one. Empty keeps it.
	Key string `json:"key"`
	// KeyFromEnvironment takes the key from the server's variable, for a system with no keyring.
	KeyFromEnvironment bool `json:"keyFromEnvironment"`
	// Model names a model that the server's own list lacks.
	Model string `json:"model"`
}

// List gives the added servers.
func (p *Providers) List() []ProviderView {
	views := []ProviderView{}
	for _, server := range p.base.config.Get().Providers {
		server.Models = append([]string{}, server.Models...)
		views = append(views, ProviderView{server, provider.IsRemote(server.URL, "")})
	}
	return views
}

// HasKeyring reports whether keys can be stored on this system.
func (p *Providers) HasKeyring() bool { return secrets.Check(p.base.life) == nil }

// KeyVariable names the environment variable that can give a server's key.
func (p *Providers) KeyVariable(form ProviderForm) string {
	// The form may be half filled in.
	server, _, _ := p.fromForm(form)
	return provider.KeyVariable(server)
}

// Save checks that a server answers, with its key, and then stores it.
func (p *Providers) Save(form ProviderForm) (config.Provider, error) {
	ctx := p.base.life
	server, old, err := p.fromForm(form)
	if err != nil {
		return server, err
	}
	key := strings.TrimSpace(form.Key)
	isNewKey := key != ""
	if strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return server, core.Fail(core.CodeWrongKey, "The key holds a space or a character that no key has.").Try("Copy it again, and paste only the key.")
	}
	if !isNewKey {
		if key, err = provider.Key(ctx, server); err != nil {
			return server, err
		}
	}
	if server.Models, err = listModels(ctx, server, key); err != nil {
		return server, err
	}
	if isNewKey {
		if err := secrets.Set(ctx, provider.SecretName(server), key); err != nil {
			return server, provider.WithoutKeyring(server, err)
		}
	}
	hadModel := p.defaultRef(nil) != ""
	err = p.update(func(settings *config.Settings) {
		if i := slices.IndexFunc(settings.Providers, hasID(server.ID)); i >= 0 {
			settings.Providers[i] = server
		} else {
			settings.Providers = append(settings.Providers, server)
		}
		if !hadModel {
			settings.Chat.Model = server.ID + ":" + provider.FirstModel(server)
		}
	})
	if err == nil && provider.SecretName(old) != provider.SecretName(server) {
		err = dropKey(ctx, old)
	}
	return server, err
}

func (p *Providers) fromForm(form ProviderForm) (server, old config.Provider, err error) {
	server = config.Provider{
		ID: form.ID, Name: core.OneLine(form.Name, 60), Kind: cmp.Or(form.Kind, config.KindOpenAI),
		URL: provider.TidyURL(form.URL), Context: form.Context, ExtraModel: strings.TrimSpace(form.Model),
	}
	if server.Kind == config.KindAnthropic && server.URL == "" {
		server.Name, server.URL = cmp.Or(server.Name, "Anthropic"), provider.AnthropicURL
	}
	server.Name = cmp.Or(server.Name, provider.Host(server.URL), "Server")
	if form.ID == "" {
		taken := []string{localSource, environmentSource}
		for _, other := range p.base.config.Get().Providers {
			taken = append(taken, other.ID)
		}
		server.ID = provider.NewID(server.Name, taken)
	} else if old, err = p.find(form.ID); err != nil {
		return server, old, err
	}
	server.HasKey = strings.TrimSpace(form.Key) != "" || form.KeyFromEnvironment || old.HasKey && provider.Host(old.URL) == provider.Host(server.URL)
	if err := server.Validate(); err != nil {
		return server, old, core.Fail(core.CodeInvalid, "The server was not saved: %v.", err).Try("Correct it and try again.")
	}
	return server, old, nil
}

func listModels(ctx context.Context, server config.Provider, key string) ([]string, error) {
	client, named := provider.Server(server, key), server.ExtraModel
	client.KeyRemedy = "Check the key and try again."
	listed, err := client.Models(ctx)
	if err != nil && (named == "" || !core.HasCode(err, core.CodeNotFound)) {
		return nil, err
	}
	names := provider.Names(listed)
	if named != "" && !slices.Contains(names, named) {
		names = slices.Insert(names, 0, named)
	}
	if len(names) == 0 {
		return nil, core.Fail(core.CodeNoModel, "%s answers, but has no chat model.", server.Name).Try("Add a model there, or name one here.")
	}
	return names, nil
}

// Remove forgets a server and its key.
func (p *Providers) Remove(id string) error {
	server, err := p.find(id)
	if err != nil {
		return err
	}
	if err := dropKey(p.base.life, server); err != nil {
		return err
	}
	return p.update(func(settings *config.Settings) {
		settings.Providers = slices.DeleteFunc(settings.Providers, hasID(id))
		if strings.HasPrefix(settings.Chat.Model, id+":") {
			settings.Chat.Model = ""
		}
	})
}

func dropKey(ctx context.Context, server config.Provider) error {
	if hasKeyring := server.HasKey && secrets.Check(ctx) == nil; !hasKeyring {
		return nil
	}
	return secrets.Delete(ctx, provider.SecretName(server))
}

// Discover looks for Ollama, LM Studio and Lemonade running on this machine.
func (p *Providers) Discover() []provider.Found {
	return provider.Discover(p.base.life, p.base.config.Get().Setup.LookFor)
}

// Adopt adds a server that Discover found, and makes one of its models the default.
func (p *Providers) Adopt(url, model string) error {
	settings := p.base.config.Get()
	form := ProviderForm{URL: url}
	for _, known := range settings.Setup.LookFor {
		if known.URL == url {
			form.Name = known.Name
		}
	}
	for _, added := range settings.Providers {
		if added.URL == url {
			form.ID, form.Name, form.Context, form.Model = added.ID, added.Name, added.Context, added.ExtraModel
		}
	}
	server, err := p.Save(form)
	if err != nil {
		return err
	}
	return p.Use(server.ID + ":" + cmp.Or(model, provider.FirstModel(server)))
}

func (p *Providers) find(id string) (config.Provider, error) {
	servers := p.base.config.Get().Providers
	if i := slices.IndexFunc(servers, hasID(id)); i >= 0 {
		return servers[i], nil
	}
	return config.Provider{}, core.Fail(core.CodeNotFound, "There is no server %q.", id).Try("Settings, or `hearth provider list`, shows those that exist.")
}

func (p *Providers) update(edit func(*config.Settings)) error {
	err := p.base.config.Update(edit)
	p.base.feed.changed(TopicSettings)
	p.base.feed.changed(TopicModels)
	return err
}

func hasID(id string) func(config.Provider) bool {
	return func(server config.Provider) bool { return server.ID == id }
}
