package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"

	"hearth/backend/core"
)

// Small models stray less from their sources at a low temperature than at llama-server's default of 0.8.
const engineTemperature = 0.4

type openAI struct {
	server Server
	model  string
}

type openAIMessage struct {
	Role      core.Role    `json:"role"`
	Content   string       `json:"content"`
	Reasoning string       `json:"reasoning_content,omitempty"`
	Calls     []openAICall `json:"tool_calls,omitempty"`
	CallID    string       `json:"tool_call_id,omitempty"`
}

type openAICall struct {
	Index    int    `json:"index,omitempty"`
	ID       string `json:"id"`
	Type     string `json:"type"`
	Function struct {
		Name      string   `json:"name"`
		Arguments jsonText `json:"arguments"`
	} `json:"function"`
}

// jsonText is JSON inside a string. Some servers send the JSON itself.
type jsonText string

func (t *jsonText) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) != nil {
		text = string(data)
	}
	*t = jsonText(text)
	return nil
}

// content is a string, or a list of parts, some of which may be reasoning.
type content struct{ text, reasoning string }

func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		return json.Unmarshal(data, &c.text)
	}
	var parts []struct {
		Text     string  `json:"text"`
		Thinking content `json:"thinking"`
	}
	err := json.Unmarshal(data, &parts)
	for _, part := range parts {
		c.text, c.reasoning = c.text+part.Text, c.reasoning+part.Thinking.text
	}
	return err
}

type openAIDelta struct {
	Content          content      `json:"content"`
	Refusal          string       `json:"refusal"`
	Reasoning        string       `json:"reasoning"`
	ReasoningContent string       `json:"reasoning_content"`
	Calls            []openAICall `json:"tool_calls"`
}

type openAIEvent struct {
	Object  string `json:"object"`
	Error   any    `json:"error"`
	Choices []struct {
		Delta   *openAIDelta `json:"delta"`
		Message *openAIDelta `json:"message"`
		Finish  string       `json:"finish_reason"`
	} `json:"choices"`
	Usage *struct {
		Prompt  int `json:"prompt_tokens"`
		Output  int `json:"completion_tokens"`
		Details struct {
			Cached int `json:"cached_tokens"`
		} `json:"prompt_tokens_details"`
	} `json:"usage"`
	// Timings and Reading are llama.cpp's.
	Timings *struct {
		Cached    int     `json:"cache_n"`
		PerSecond float64 `json:"predicted_per_second"`
	} `json:"timings"`
	Reading *struct {
		Total     int64 `json:"total"`
		Cached    int64 `json:"cache"`
		Processed int64 `json:"processed"`
		Millis    int64 `json:"time_ms"`
	} `json:"prompt_progress"`
}

func (c openAI) body(request Request) map[string]any {
	messages := make([]openAIMessage, 0, len(request.Messages)+1)
	if request.System != "" {
		messages = append(messages, openAIMessage{Role: "system", Content: request.System})
	}
	for _, message := range request.Messages {
		wire := openAIMessage{Role: message.Role, Content: message.Text, CallID: message.CallID}
		if c.server.Engine {
			wire.Reasoning = message.Reasoning
		}
		for _, call := range message.Calls {
			wireCall := openAICall{ID: call.ID, Type: "function"}
			wireCall.Function.Name, wireCall.Function.Arguments = call.Name, jsonText(call.Arguments)
			wire.Calls = append(wire.Calls, wireCall)
		}
		messages = append(messages, wire)
	}
	body := map[string]any{"model": c.model, "messages": messages, "stream": true, "stream_options": map[string]any{"include_usage": true}}
	if len(request.Tools) > 0 {
		tools := make([]map[string]any, len(request.Tools))
		for i, tool := range request.Tools {
			tools[i] = map[string]any{"type": "function", "function": tool}
		}
		body["tools"] = tools
	}
	// Other servers disagree on the name and the range of these, and have sound defaults of their own.
	if c.server.Engine {
		body["max_tokens"], body["temperature"] = request.MaxTokens, engineTemperature
		body["return_progress"], body["parallel_tool_calls"] = true, true
		if request.Side {
			body["chat_template_kwargs"] = map[string]any{"enable_thinking": false}
		}
	}
	return body
}

func (c openAI) Stream(ctx context.Context, request Request, receive func(Chunk)) (Finish, error) {
	var finish Finish
	var calls callNumbers
	reason := ""
	err := c.server.events(ctx, "/chat/completions", c.body(request), func(data []byte) (bool, error) {
		if string(data) == "[DONE]" {
			reason = cmp.Or(reason, "stop")
			return true, nil
		}
		var event openAIEvent
		if err := json.Unmarshal(data, &event); err != nil {
			return false, c.server.brokeOff(ctx, err)
		}
		if event.Error != nil || event.Object == "error" {
			return false, c.server.refused(http.StatusInternalServerError, nil, data)
		}
		event.count(&finish.Usage)
		if reading := event.reading(); reading != nil {
			receive(Chunk{Waiting: reading})
		}
		for _, choice := range event.Choices {
			reason = cmp.Or(choice.Finish, reason)
			if choice.Delta == nil && choice.Message != nil {
				reason = cmp.Or(reason, "stop")
			}
			cmp.Or(choice.Delta, choice.Message, &openAIDelta{}).pass(&calls, receive)
		}
		return false, nil
	})
	switch {
	case err != nil:
		return finish, err
	case reason == "" || reason == "error" || reason == "abort":
		return finish, c.server.brokeOff(ctx, nil)
	case reason == "content_filter":
		return finish, c.server.declined()
	}
	finish.OutOfRoom = reason == "length"
	return finish, nil
}

func (d *openAIDelta) pass(calls *callNumbers, receive func(Chunk)) {
	if reasoning := cmp.Or(d.ReasoningContent, d.Reasoning, d.Content.reasoning); reasoning != "" {
		receive(Chunk{Reasoning: reasoning})
	}
	if text := cmp.Or(d.Content.text, d.Refusal); text != "" {
		receive(Chunk{Text: text})
	}
	for _, call := range d.Calls {
		receive(Chunk{Call: calls.piece(call.Index, call.ID, call.Function.Name, string(call.Function.Arguments))})
	}
}

func (e openAIEvent) count(usage *core.Usage) {
	if e.Usage != nil {
		usage.Prompt, usage.Output, usage.Cached = e.Usage.Prompt, e.Usage.Output, e.Usage.Details.Cached
	}
	if e.Timings != nil {
		usage.Cached, usage.PerSecond = max(usage.Cached, e.Timings.Cached), e.Timings.PerSecond
	}
}

func (e openAIEvent) reading() *core.Progress {
	if e.Reading == nil {
		return nil
	}
	done, total := e.Reading.Processed-e.Reading.Cached, e.Reading.Total-e.Reading.Cached
	progress := &core.Progress{Label: "Reading the conversation", Done: max(0, done), Total: total, Unit: "tokens"}
	if done > 0 {
		progress.SecondsLeft = int((total - done) * e.Reading.Millis / done / 1000)
	}
	return progress
}
