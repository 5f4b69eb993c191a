package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"

	"hearth/backend/core"
)

// The API demands a limit, and every current model allows this one.
const anthropicMaxTokens = 16384

type anthropic struct {
	server Server
	model  string
}

type block = map[string]any

type anthropicMessage struct {
	Role    core.Role `json:"role"`
	Content []block   `json:"content"`
}

type anthropicUsage struct {
	Fresh   int `json:"input_tokens"`
	Written int `json:"cache_creation_input_tokens"`
	Cached  int `json:"cache_read_input_tokens"`
	Output  int `json:"output_tokens"`
}

type anthropicEvent struct {
	Type    string `json:"type"`
	Index   int    `json:"index"`
	Message struct {
		Usage anthropicUsage `json:"usage"`
	} `json:"message"`
	Block struct {
		Type string `json:"type"`
		Name string `json:"name"`
	} `json:"content_block"`
	Delta struct {
		Text      string `json:"text"`
		Thinking  string `json:"thinking"`
		Arguments string `json:"partial_json"`
		Reason    string `json:"stop_reason"`
	} `json:"delta"`
	Usage anthropicUsage `json:"usage"`
}

func (c anthropic) body(request Request) map[string]any {
	var messages []anthropicMessage
	for _, message := range request.Messages {
		role, blocks := anthropicBlocks(message)
		// The results of one reply's calls must share a message.
		if last := len(messages) - 1; last >= 0 && messages[last].Role == role {
			messages[last].Content = append(messages[last].Content, blocks...)
		} else {
			messages = append(messages, anthropicMessage{Role: role, Content: blocks})
		}
	}
	if len(messages) > 0 && !request.Side {
		blocks := messages[len(messages)-1].Content
		blocks[len(blocks)-1]["cache_control"] = block{"type": "ephemeral"}
	}
	body := map[string]any{"model": c.model, "messages": messages, "stream": true, "max_tokens": min(request.MaxTokens, anthropicMaxTokens)}
	if request.System != "" {
		body["system"] = request.System
	}
	if len(request.Tools) > 0 {
		tools := make([]block, len(request.Tools))
		for i, tool := range request.Tools {
			tools[i] = block{"name": tool.Name, "description": tool.Description, "input_schema": tool.Parameters}
		}
		body["tools"] = tools
	}
	return body
}

func anthropicBlocks(message Message) (core.Role, []block) {
	if message.Role == core.RoleTool {
		return core.RoleUser, []block{{"type": "tool_result", "tool_use_id": message.CallID, "content": message.Text}}
	}
	var blocks []block
	if message.Text != "" || len(message.Calls) == 0 {
		blocks = append(blocks, block{"type": "text", "text": message.Text})
	}
	for _, call := range message.Calls {
		blocks = append(blocks, block{"type": "tool_use", "id": call.ID, "name": call.Name, "input": json.RawMessage(call.Arguments)})
	}
	return message.Role, blocks
}

func (c anthropic) Stream(ctx context.Context, request Request, receive func(Chunk)) (Finish, error) {
	var finish Finish
	var calls callNumbers
	reason, ended := "", false
	err := c.server.events(ctx, "/messages", c.body(request), func(data []byte) (bool, error) {
		var event anthropicEvent
		if err := json.Unmarshal(data, &event); err != nil {
			return false, c.server.brokeOff(ctx, err)
		}
		switch delta := event.Delta; {
		case event.Type == "error":
			return false, c.server.refused(http.StatusInternalServerError, nil, data)
		case event.Type == "message_start":
			usage := event.Message.Usage
			finish.Usage = core.Usage{Prompt: usage.Fresh + usage.Written + usage.Cached, Cached: usage.Cached}
		case event.Type == "message_delta":
			reason, finish.Usage.Output = cmp.Or(delta.Reason, reason), event.Usage.Output
		case event.Type == "message_stop":
			ended = true
		case event.Block.Type == "tool_use", delta.Arguments != "":
			receive(Chunk{Call: calls.piece(event.Index, "", event.Block.Name, delta.Arguments)})
		case delta.Text != "", delta.Thinking != "":
			receive(Chunk{Text: delta.Text, Reasoning: delta.Thinking})
		}
		return ended, nil
	})
	switch {
	case err != nil:
		return finish, err
	case !ended:
		return finish, c.server.brokeOff(ctx, nil)
	case reason == "refusal":
		return finish, c.server.declined()
	}
	finish.OutOfRoom = reason == "max_tokens" || reason == "model_context_window_exceeded"
	return finish, nil
}
