// Package tool defines what the model can do: a Tool resolves a call into an Action, which the guard judges and runs.
package tool

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"

	"hearth/backend/core"
)

// Spec describes a tool to the model and to the user.
type Spec struct {
	Name        string
	Description string
	// Category groups tools for the user: "Documents", "Files".
	Category string
	// Core tools are in every prompt. The others are added when a conversation needs them.
	Core bool
	// Keywords are other words for what the tool does. They help to choose it, and cost the prompt nothing.
	Keywords string
	// Unavailable, where set, says why the tool cannot work at present, or gives "".
	Unavailable func() string
	// Job, where set, is shared by tools that do the same thing. Only the first available one is offered.
	Job string
}

// Env is where a call is made.
type Env struct {
	// Conversation is empty for a call from outside any conversation.
	Conversation string
	// Workspace is where relative paths start. It, Folders and Denied are absolute, with links resolved.
	Workspace string
	// Folders are those that the user added: like the workspace, they are free to read.
	Folders []string
	// Denied are the places that nothing opens. The guard judges the paths that an action names; a tool that walks
	// a folder, or runs a program, must itself keep out of these.
	Denied []string
	// ToolsOff names the categories that are switched off here.
	ToolsOff []string
	// Room is how many tokens of result the model can take. The loop stores and cuts a longer one.
	Room int
}

// Tool is a typed Go function that the model can call.
type Tool struct {
	Spec
	Schema   *jsonschema.Schema
	resolved func() (*jsonschema.Resolved, error)
	prepare  func(context.Context, Env, json.RawMessage) (Action, error)
}

// New makes a tool whose schema comes from the struct In. A `jsonschema` tag describes a field, and `omitempty`
// makes it optional. prepare must change nothing.
func New[In any](spec Spec, prepare func(context.Context, Env, In) (Action, error)) *Tool {
	schema, err := jsonschema.For[In](nil)
	if err != nil {
		panic(fmt.Sprintf("tool %s: its input has no JSON schema: %v", spec.Name, err))
	}
	resolved := sync.OnceValues(func() (*jsonschema.Resolved, error) { return schema.Resolve(nil) })
	return &Tool{Spec: spec, Schema: schema, resolved: resolved, prepare: func(ctx context.Context, env Env, arguments json.RawMessage) (Action, error) {
		var input In
		if err := json.Unmarshal(arguments, &input); err != nil {
			return Action{}, core.Fail(core.CodeInvalid, "The arguments of %s are wrong: %v.", spec.Name, err)
		}
		return prepare(ctx, env, input)
	}}
}

// Prepare checks the arguments, a JSON object, against the schema and resolves the call.
func (t *Tool) Prepare(ctx context.Context, env Env, arguments string) (Action, error) {
	checked, err := t.checked(arguments)
	if err != nil {
		return Action{}, err
	}
	return t.prepare(ctx, env, checked)
}
