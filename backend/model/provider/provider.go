// Package provider knows the model servers that the user added: their addresses, keys and windows.
package provider

import (
	"cmp"
	"context"
	"net"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hearth/backend/core"
	"hearth/backend/model/llm"
	"hearth/backend/platform/config"
	"hearth/backend/platform/secrets"
)

const (
	// AnthropicURL is the address of Anthropic's API.
	AnthropicURL = "https://api.anthropic.com/v1"

	// These are assumed where a server does not tell its window. Ollama and LM Studio load a model with the smaller
	// one, and drop the start of a longer prompt without a word.
	unknownLocalWindow  = 4096
	unknownRemoteWindow = 32768
)

var notInID = regexp.MustCompile(`[^a-z0-9]+`)

// NewID makes an id from a name, unlike any that is taken.
func NewID(name string, taken []string) string {
	stem := cmp.Or(strings.Trim(notInID.ReplaceAllString(strings.ToLower(name), "-"), "-"), "server")
	id := stem
	for n := 2; slices.Contains(taken, id); n++ {
		id = stem + "-" + strconv.Itoa(n)
	}
	return id
}

// TidyURL completes an address as people type or paste it.
func TidyURL(typed string) string {
	typed = strings.TrimSpace(typed)
	if typed != "" && !strings.Contains(typed, "://") {
		// A port or a local name means a server of the user's own, which rarely has a certificate.
		host, _, _ := strings.Cut(typed, "/")
		scheme := "https://"
		if strings.Contains(host, ":") || !IsRemote("http://"+host, "") {
			scheme = "http://"
		}
		typed = scheme + typed
	}
	typed = strings.TrimRight(typed, "/")
	for _, endpoint := range []string{"/chat/completions", "/messages", "/models"} {
		typed = strings.TrimSuffix(typed, endpoint)
	}
	if address, err := url.Parse(typed); err == nil && address.Host != "" && address.Path == "" && address.RawQuery == "" {
		typed += "/v1"
	}
	return typed
}

// Host is the host and port of an address.
func Host(address string) string {
	if parsed, err := url.Parse(address); err == nil {
		return parsed.Host
	}
	return ""
}

// IsRemote reports whether using a model at an address sends the conversation off this machine.
func IsRemote(address, model string) bool {
	parsed, err := url.Parse(address)
	if err != nil {
		return true
	}
	// Ollama passes requests for these models on to its cloud.
	if strings.HasSuffix(model, ":cloud") || strings.HasSuffix(model, "-cloud") {
		return true
	}
	ip := net.ParseIP(parsed.Hostname())
	return !strings.EqualFold(parsed.Hostname(), "localhost") && !ip.IsLoopback() && !ip.IsUnspecified()
}

// KeyVariable is the environment variable that gives a provider's key, with or without a keyring.
func KeyVariable(p config.Provider) string {
	switch Host(p.URL) {
	case Host(AnthropicURL):
		return "ANTHROPIC_API_KEY"
	case "api.openai.com":
		return "OPENAI_API_KEY"
	}
	return "HEARTH_KEY_" + strings.ToUpper(strings.ReplaceAll(p.ID, "-", "_"))
}

// SecretName is a provider's name in the keyring. It holds the host, so that a key never follows a changed address.
func SecretName(p config.Provider) string { return "model-server/" + p.ID + "@" + Host(p.URL) }

// Key finds a provider's key: in the keyring, else in the environment.
func Key(ctx context.Context, p config.Provider) (string, error) {
	if !p.HasKey {
		return "", nil
	}
	key, err := secrets.Get(ctx, SecretName(p))
	if key = cmp.Or(key, strings.TrimSpace(os.Getenv(KeyVariable(p)))); key != "" {
		return key, nil
	}
	if core.HasCode(err, core.CodeNoKeyring) {
		return "", WithoutKeyring(p, err)
	}
	if err != nil {
		return "", err
	}
	return "", core.Fail(core.CodeWrongKey, "The keyring holds no key for %s.", p.Name).Try("Enter the key again in Settings.")
}

// WithoutKeyring adds to a keyring's failure how this provider's key can be given instead.
func WithoutKeyring(p config.Provider, err error) error {
	return core.Fail(core.CodeNoKeyring, "%s", core.AsProblem(err).Message).
		Try("Set up or unlock the keyring, or start Hearth with the key for %s in the environment variable %s.", p.Name, KeyVariable(p))
}

// Server is a provider as the client needs it.
func Server(p config.Provider, key string) llm.Server {
	return llm.Server{Name: p.Name, URL: p.URL, Key: key, Anthropic: p.Kind == config.KindAnthropic, KeyRemedy: "Enter a valid key for it in Settings."}
}

// Window asks a server for a model's context size. A server that fails here is left for the chat request to report.
func Window(ctx context.Context, server llm.Server, model string) int {
	windowIn := func(models []llm.Model) int {
		if i := slices.IndexFunc(models, func(m llm.Model) bool { return m.ID == model || m.ID == model+":latest" }); i >= 0 {
			return models[i].Window
		}
		return 0
	}
	listed, _ := server.Models(ctx)
	// llama-server answers to any name with its one model.
	if len(listed) == 1 {
		model = listed[0].ID
	}
	if window := windowIn(listed); window > 0 {
		return window
	}
	if strings.HasPrefix(server.URL, "https://") {
		return unknownRemoteWindow
	}
	return cmp.Or(windowIn(server.LoadedModels(ctx)), unknownLocalWindow)
}

// Names lists the models' ids.
func Names(models []llm.Model) []string {
	names := make([]string, len(models))
	for i, model := range models {
		names[i] = model.ID
	}
	return names
}

// FirstModel is the model to start with on a server that lists some: one that stays on this machine, if any does.
func FirstModel(p config.Provider) string {
	return p.Models[max(0, slices.IndexFunc(p.Models, func(model string) bool { return !IsRemote(p.URL, model) }))]
}
