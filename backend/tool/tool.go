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
	// Unavailable, where set, says why the tool cannot work at present, or gives "".
	Unavailable func() string
	// Job, where set, is shared by tools that do the same thing. Only the first available one is offered.
	Job string
}

// Env is where a call is made.
type Env struct {
	// Conversation is empty for a call from outside any conversation.
	Conversation string
	// Workspace is the absolute folder where relative paths start.
	Workspace string
	// ToolsOff names the categories that are switched off here.
	ToolsOff []string
	// Room is how many tokens of result the model can take. The loop stores and cuts a longer one.
	Room int
}

// Action is a call that is resolved but has not run. What the guard judges and the card shows is what runs.
type Action struct {
	// Verb and Target make the card's one line: "Read", "notes.txt".
	Verb   string
	Target string
	// Risks must name every kind of harm that Run could do. With none, the guard asks.
	Risks []core.Risk
	// Paths are the files that Run opens: absolute, with links resolved. Data that Hearth itself holds has none.
	Paths   []string
	Preview *core.View
	// Routine marks a small change to Hearth's own data that the user sees and can take back, such as a memory.
	Routine bool
	// Run is for the guard alone to call.
	Run func(context.Context) (core.Result, error)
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

// OnlyReads reports whether reading is the action's one risk.
func (a Action) OnlyReads() bool { return len(a.Risks) == 1 && a.Risks[0] == core.RiskRead }
