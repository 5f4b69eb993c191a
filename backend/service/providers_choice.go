package service

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"

	"hearth/backend/agent"
	"hearth/backend/core"
	"hearth/backend/model/llm"
	"hearth/backend/model/provider"
	"hearth/backend/platform/config"
)

// A model's ref is "SOURCE:MODEL", where the source is one of these or a provider's id.
const (
	localSource       = "local"
	environmentSource = "env"
)

// Environment holds the HEARTH_LLM_* variables of whoever asks.
type Environment map[string]string

// ProcessEnvironment reads this process's own.
func ProcessEnvironment() Environment {
	env := Environment{}
	for _, name := range []string{"HEARTH_LLM_URL", "HEARTH_LLM_MODEL", "HEARTH_LLM_KEY", "HEARTH_LLM_CONTEXT"} {
		if value := strings.TrimSpace(os.Getenv(name)); value != "" {
			env[name] = value
		}
	}
	return env
}

// ref is the model that the environment names, or "".
func (e Environment) ref() string {
	if e["HEARTH_LLM_URL"] == "" {
		return ""
	}
	return environmentSource + ":" + e["HEARTH_LLM_MODEL"]
}

// Choice is one model in the picker.
type Choice struct {
	Ref  string `json:"ref"`
	Name string `json:"name"`
	// Group is where it runs: "On this computer", or a server's name.
	Group  string `json:"group"`
	Remote bool   `json:"remote"`
}

// Choices is the picker's content.
type Choices struct {
	// Default is the ref for a new conversation, or "" where there is no model.
	Default string   `json:"default"`
	Models  []Choice `json:"models"`
}

// Choices lists every model that can answer. It connects to nothing.
func (p *Providers) Choices() Choices {
	choices := Choices{Default: p.defaultRef(p.env), Models: []Choice{}}
	if ref, address, model := p.env.ref(), provider.TidyURL(p.env["HEARTH_LLM_URL"]), p.env["HEARTH_LLM_MODEL"]; ref != "" {
		host := provider.Host(address)
		choices.Models = append(choices.Models, Choice{ref, cmp.Or(model, host), host, provider.IsRemote(address, model)})
	}
	for _, model := range p.models.installed() {
		choices.Models = append(choices.Models, Choice{Ref: localSource + ":" + model.ID, Name: model.Name, Group: "On this computer"})
	}
	for _, server := range p.base.config.Get().Providers {
		for _, model := range server.Models {
			choices.Models = append(choices.Models, Choice{server.ID + ":" + model, model, server.Name, provider.IsRemote(server.URL, model)})
		}
	}
	return choices
}

// Use makes a model the default for new conversations.
func (p *Providers) Use(ref string) error {
	if err := p.checkRef(ref); err != nil {
		return err
	}
	if ref == p.env.ref() {
		// It is the default for as long as the variables are set, and means nothing after that.
		return nil
	}
	return p.update(func(settings *config.Settings) { settings.Chat.Model = ref })
}

func (p *Providers) checkRef(ref string) error {
	if !slices.ContainsFunc(p.Choices().Models, func(choice Choice) bool { return choice.Ref == ref }) {
		return modelGone(ref)
	}
	return nil
}

// defaultRef never picks a server by itself: only the user sends conversations elsewhere.
func (p *Providers) defaultRef(env Environment) string {
	if ref := cmp.Or(env.ref(), p.base.config.Get().Chat.Model); ref != "" {
		return ref
	}
	if installed := p.models.installed(); len(installed) > 0 {
		return localSource + ":" + installed[0].ID
	}
	return ""
}

// connect gives the model that a ref names. It starts no engine.
func (p *Providers) connect(ctx context.Context, ref string, env Environment) (agent.Model, error) {
	source, name, _ := strings.Cut(ref, ":")
	switch source {
	case "":
		return agent.Model{}, core.Fail(core.CodeNoModel, "No chat model is set up yet.").
			Try("Get one in Settings, or run `hearth setup chat`.")
	case localSource:
		for _, model := range p.models.installed() {
			if model.ID == name {
				return agent.Model{Client: engineClient{p.models, model}, Name: model.Name, Window: model.Context}, nil
			}
		}
	case environmentSource:
		if ref == env.ref() {
			return connectEnvironment(ctx, env)
		}
	default:
		if server, err := p.find(source); err == nil {
			key, err := provider.Key(ctx, server)
			if err != nil {
				return agent.Model{}, err
			}
			return serverModel(ctx, provider.Server(server, key), name, server.Context), nil
		}
	}
	return agent.Model{}, modelGone(ref)
}

func modelGone(ref string) error {
	return core.Fail(core.CodeNoModel, "The model %s is not available.", ref).
		Try("Choose another in the model picker, or from `hearth provider models`.")
}

func connectEnvironment(ctx context.Context, env Environment) (agent.Model, error) {
	window, err := strconv.Atoi(cmp.Or(env["HEARTH_LLM_CONTEXT"], "0"))
	if err != nil {
		return agent.Model{}, core.Fail(core.CodeInvalid, "HEARTH_LLM_CONTEXT is %q, which is not a number.", env["HEARTH_LLM_CONTEXT"]).
			Try("Set it to the model's context size in tokens, such as 8192.")
	}
	server := environmentServer(env)
	settings := config.Provider{Name: "the model server", Kind: config.KindOpenAI, URL: server.URL, Context: window}
	if err := settings.Validate(); err != nil {
		return agent.Model{}, core.Fail(core.CodeInvalid, "The HEARTH_LLM_* settings are wrong: %v.", err).
			Try("Correct HEARTH_LLM_URL or HEARTH_LLM_CONTEXT.")
	}
	name := env["HEARTH_LLM_MODEL"]
	if name == "" {
		listed, err := server.Models(ctx)
		if err != nil {
			return agent.Model{}, err
		}
		if len(listed) != 1 {
			return agent.Model{}, core.Fail(core.CodeNoModel, "HEARTH_LLM_MODEL is not set, and the server has %d models.", len(listed)).
				Try("Set it to one of: %s.", core.OneLine(strings.Join(provider.Names(listed), ", "), 300))
		}
		name = listed[0].ID
	}
	return serverModel(ctx, server, name, window), nil
}

func environmentServer(env Environment) llm.Server {
	address := provider.TidyURL(env["HEARTH_LLM_URL"])
	return llm.Server{Name: "The server " + provider.Host(address), URL: address, Key: env["HEARTH_LLM_KEY"], KeyRemedy: "Set HEARTH_LLM_KEY to a valid key."}
}

func serverModel(ctx context.Context, server llm.Server, name string, window int) agent.Model {
	if window == 0 {
		window = provider.Window(ctx, server, name)
	}
	return agent.Model{Client: server.Client(name), Name: name, Window: window, Remote: provider.IsRemote(server.URL, name)}
}

// engineClient borrows the engine for each request, so that a retry finds a crashed one restarted, and a run that
// waits for the user holds nothing.
type engineClient struct {
	models *Models
	model  localModel
}

func (c engineClient) Stream(ctx context.Context, request llm.Request, receive func(llm.Chunk)) (llm.Finish, error) {
	lease, err := c.models.acquire(ctx, c.model.ID, func(progress core.Progress) { receive(llm.Chunk{Waiting: &progress}) })
	if err != nil {
		return llm.Finish{}, err
	}
	defer lease.Release()
	server := llm.Server{Name: "The local engine", URL: lease.URL, Key: lease.Key, HTTP: lease.HTTP, Engine: true}
	finish, err := server.Client(c.model.ID).Stream(ctx, request, receive)
	if failure, ok := errors.AsType[*llm.Error](err); ok && failure.Passing {
		if crash := lease.Failure(); crash != nil {
			failure.Problem = core.AsProblem(crash)
		}
	}
	return finish, err
}

// missingClient stands for a model that cannot be had, so that a run still finds passages before it says why.
type missingClient struct{ why error }

func (c missingClient) Stream(context.Context, llm.Request, func(llm.Chunk)) (llm.Finish, error) {
	return llm.Finish{}, core.AsProblem(c.why)
}
