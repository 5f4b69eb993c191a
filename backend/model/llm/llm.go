// Package llm streams replies from OpenAI-compatible servers and from Anthropic's API.
//
// It speaks the two protocols itself: the makers' SDKs would add 36 MB to the binary for one endpoint each.
package llm

import (
	"context"
	"time"

	"hearth/backend/core"
)

// Client is one model on one server.
type Client interface {
	// Stream hands each piece of the reply to receive. It succeeds only if the server said that the reply had ended.
	Stream(ctx context.Context, request Request, receive func(Chunk)) (Finish, error)
}

// Request is a prompt.
type Request struct {
	System   string
	Messages []Message
	Tools    []Tool
	// MaxTokens is the room left for the reply.
	MaxTokens int
	// Side marks a request that is not part of a conversation, such as a title, and needs no reasoning.
	Side bool
}

// Message is a user's, an assistant's or a tool's turn.
type Message struct {
	Role      core.Role
	Text      string
	Reasoning string
	// Calls have valid JSON objects as their arguments.
	Calls  []core.Call
	CallID string
}

// Tool is a tool as the model sees it.
type Tool struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Parameters  any    `json:"parameters"`
}

// Chunk is a piece of a reply. One field is set.
type Chunk struct {
	Text      string
	Reasoning string
	Call      *CallPiece
	// Waiting says what delays the reply.
	Waiting *core.Progress
}

// CallPiece continues a tool call. Calls are numbered from 0, in the order in which they begin.
type CallPiece struct {
	Number    int
	Name      string
	Arguments string
}

// Finish is how a reply ended.
type Finish struct {
	// OutOfRoom is set when the reply stopped at its token limit rather than at its end.
	OutOfRoom bool
	Usage     core.Usage
}

// Error is a failed request, and what may be done about it.
type Error struct {
	Problem *core.Problem
	// Passing is set where the same request may well succeed a moment later.
	Passing    bool
	RetryAfter time.Duration
	// Overflow is set where the prompt was too long. PromptTokens and Window are the server's figures, or 0.
	Overflow             bool
	PromptTokens, Window int
}

func (e *Error) Error() string { return e.Problem.Error() }

func (e *Error) Unwrap() error { return e.Problem }
