package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"regexp"
	"strings"
	"time"
)

const listTimeout = 10 * time.Second

// Servers list their embedding, speech and image models beside those that chat, and give no way to tell them apart.
var notForChat = regexp.MustCompile(`(?i)embed|minilm|\bbge-|rerank|whisper|\btts\b|transcribe|dall-e|gpt-image|moderation|kokoro`)

// Model is a chat model that a server offers.
type Model struct {
	ID string
	// Window is the context size that the server runs it with, or 0 where it does not say.
	Window int
}

// listed holds every name under which servers give a model's id and window.
type listed struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Anthropic int    `json:"max_input_tokens"`
	VLLM      int    `json:"max_model_len"`
	Groq      int    `json:"context_window"`
	Length    int    `json:"context_length"`
	LMStudio  int    `json:"loaded_context_length"`
	LlamaCpp  struct {
		Window int `json:"n_ctx"`
	} `json:"meta"`
}

// Models lists the server's chat models.
func (s Server) Models(ctx context.Context) ([]Model, error) {
	address := s.endpoint("/models")
	if s.Anthropic {
		address += "?limit=1000"
	}
	return s.list(ctx, address)
}

// LoadedModels lists what Ollama or LM Studio has in memory. Only there do they tell the window that they really
// use, which is often far below the model's own. Any other server gives an empty list.
func (s Server) LoadedModels(ctx context.Context) []Model {
	root := strings.TrimSuffix(s.endpoint(""), "/v1")
	for _, path := range []string{"/api/ps", "/api/v0/models"} {
		if models, err := s.list(ctx, root+path); err == nil && len(models) > 0 {
			return models
		}
	}
	return nil
}

func (s Server) list(ctx context.Context, address string) ([]Model, error) {
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	response, err := s.send(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var reply struct {
		Object string   `json:"object"`
		Data   []listed `json:"data"`
		Models []listed `json:"models"`
	}
	err = json.NewDecoder(io.LimitReader(response.Body, maxEventBytes)).Decode(&reply)
	if ctx.Err() != nil {
		return nil, s.ended(ctx)
	}
	if err != nil || (reply.Object != "list" && reply.Data == nil && reply.Models == nil) {
		return nil, s.notAModelServer()
	}
	if reply.Data == nil {
		reply.Data = reply.Models
	}
	models := []Model{}
	for _, item := range reply.Data {
		if id := cmp.Or(item.ID, item.Name); id != "" && !notForChat.MatchString(id) {
			window := cmp.Or(item.LMStudio, item.LlamaCpp.Window, item.VLLM, item.Anthropic, item.Groq, item.Length)
			models = append(models, Model{ID: id, Window: window})
		}
	}
	return models, nil
}
