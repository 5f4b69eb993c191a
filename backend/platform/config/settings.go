package config

import (
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
)

// Settings is everything in settings.json. A key is the dotted path of JSON names: "engine.path".
type Settings struct {
	Appearance Appearance `json:"appearance"`
	Chat       Chat       `json:"chat"`
	Engine     Engine     `json:"engine"`
	Safety     Safety     `json:"safety"`
	Setup      Setup      `json:"setup"`
	Tools      Tools      `json:"tools"`
	// Providers are the model servers that the user added. Their keys are in the keyring.
	Providers []Provider `json:"providers"`
}

// Appearance is the look of the window.
type Appearance struct {
	// Theme is "system", "light" or "dark".
	Theme        string `json:"theme"`
	SidebarWidth int    `json:"sidebar_width"`
}

// Chat shapes conversations.
type Chat struct {
	// Model is the default for new conversations: "local:ID" or "PROVIDER:MODEL". Empty means the best installed one.
	Model string `json:"model"`
	// MaxSteps is how many model requests a run may make before it asks to continue.
	MaxSteps int `json:"max_steps"`
}

// Engine configures the llama-server that Hearth runs.
type Engine struct {
	// Path names a llama-server to use instead of looking for one.
	Path string `json:"path"`
	// IdleMinutes is how long an unused model stays in memory.
	IdleMinutes int `json:"idle_minutes"`
	// Threads and Context are chosen for the machine and the model when 0.
	Threads int `json:"threads"`
	Context int `json:"context"`
	// ReleasesURL replaces the address of llama.cpp's releases with a mirror's.
	ReleasesURL string `json:"releases_url"`
}

// Safety shapes what the guard allows.
type Safety struct {
	// Folders are free to read, like the workspace.
	Folders []string `json:"folders"`
	// ReadOnly denies every action that does more than read.
	ReadOnly bool `json:"read_only"`
}

// Tools limits what the model can do.
type Tools struct {
	// Off names the categories that are switched off everywhere.
	Off []string `json:"off"`
}

// Setup steers the first run.
type Setup struct {
	// Done is set once the user has finished or skipped the welcome screen.
	Done bool `json:"done"`
	// LookFor lists the servers on this machine that set-up offers when it finds them running.
	LookFor []Server `json:"look_for"`
}

// Server is an OpenAI-compatible address, and the program that usually answers there.
type Server struct {
	Name string `json:"name"`
	URL  string `json:"url"`
}

// Provider is a model server.
type Provider struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Kind is KindOpenAI or KindAnthropic.
	Kind string `json:"kind"`
	URL  string `json:"url"`
	// Context is the models' window in tokens; 0 asks the server.
	Context int `json:"context"`
	// HasKey says that the server needs a key.
	HasKey bool `json:"has_key"`
	// ExtraModel is a model that the user named, because the server's list lacks it.
	ExtraModel string `json:"extra_model"`
	// Models is the server's list when it was last checked, so that opening the picker connects to nothing.
	Models []string `json:"models"`
}

// The kinds of Provider.
const (
	KindOpenAI    = "openai"
	KindAnthropic = "anthropic"
)

// MinContext is the smallest window that holds Hearth's prompt, a passage and an answer.
const MinContext = 2048

func defaults() Settings {
	return Settings{
		Appearance: Appearance{Theme: "system", SidebarWidth: 264},
		Chat:       Chat{MaxSteps: 25},
		Engine:     Engine{IdleMinutes: 15},
		Setup: Setup{LookFor: []Server{
			{Name: "Ollama", URL: "http://127.0.0.1:11434/v1"},
			{Name: "LM Studio", URL: "http://127.0.0.1:1234/v1"},
			{Name: "Lemonade", URL: "http://127.0.0.1:13305/api/v1"},
			{Name: "Lemonade", URL: "http://127.0.0.1:8000/api/v1"},
		}},
		Safety:    Safety{Folders: []string{}},
		Tools:     Tools{Off: []string{}},
		Providers: []Provider{},
	}
}

func (s Settings) validate() error {
	switch {
	case !slices.Contains([]string{"system", "light", "dark"}, s.Appearance.Theme):
		return fmt.Errorf(`appearance.theme must be "system", "light" or "dark", not %q`, s.Appearance.Theme)
	case s.Chat.MaxSteps < 1:
		return fmt.Errorf("chat.max_steps must be at least 1, not %d", s.Chat.MaxSteps)
	case s.Engine.IdleMinutes < 1:
		return fmt.Errorf("engine.idle_minutes must be at least 1, not %d", s.Engine.IdleMinutes)
	case s.Engine.Threads < 0:
		return fmt.Errorf("engine.threads must be 0 (automatic) or more, not %d", s.Engine.Threads)
	case s.Engine.Context != 0 && s.Engine.Context < MinContext:
		return fmt.Errorf("engine.context must be 0 (automatic) or at least %d, not %d", MinContext, s.Engine.Context)
	}
	for _, folder := range s.Safety.Folders {
		if !filepath.IsAbs(folder) {
			return fmt.Errorf("safety.folders must hold full paths, not %q", folder)
		}
	}
	for _, provider := range s.Providers {
		if err := provider.Validate(); err != nil {
			return err
		}
	}
	return nil
}

// Validate says what is wrong with a provider, if anything.
func (p Provider) Validate() error {
	address, err := url.Parse(p.URL)
	switch {
	case p.Kind != KindOpenAI && p.Kind != KindAnthropic:
		return fmt.Errorf("a server's kind must be %q or %q, not %q", KindOpenAI, KindAnthropic, p.Kind)
	case err == nil && (address.User != nil || address.RawQuery != ""):
		// Such an address would put a credential in a plain file.
		return fmt.Errorf("the address of %s must hold no password and no query; give the key separately", p.Name)
	case err != nil || address.Host == "" || (address.Scheme != "http" && address.Scheme != "https"):
		return fmt.Errorf("the address of %s must start with http:// or https://", p.Name)
	case p.Context != 0 && p.Context < MinContext:
		return fmt.Errorf("the context size of %s must be 0 (automatic) or at least %d", p.Name, MinContext)
	}
	return nil
}
