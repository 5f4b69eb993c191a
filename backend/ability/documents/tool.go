package documents

import (
	"context"
	"strings"

	"hearth/backend/core"
	"hearth/backend/search"
	"hearth/backend/tool"
)

type queryInput struct {
	Query string `json:"query" jsonschema:"What to look for"`
}

// Tools gives query_documents.
func (l *Library) Tools() []*tool.Tool {
	spec := tool.Spec{Name: "query_documents", Description: "Search the user's documents for passages to cite.", Category: "Documents", Core: true}
	return []*tool.Tool{tool.New(spec, func(_ context.Context, env tool.Env, input queryInput) (tool.Action, error) {
		if strings.TrimSpace(input.Query) == "" {
			return tool.Action{}, core.Fail(core.CodeInvalid, "The query is empty.").Try("Say what to look for.")
		}
		return l.action(env.Conversation, input.Query, func(ctx context.Context) ([]core.Source, error) {
			// A search that was asked for gives its best guesses even where none is convincing.
			sources, err := l.retrieve(ctx, env.Conversation, parseQuestion(input.Query), nil)
			if err != nil || len(sources) > 0 {
				return sources, err
			}
			results, err := l.Search(ctx, env.Conversation, input.Query, search.Hybrid, passagesPerAnswer)
			return results.Passages, err
		}), nil
	})}
}

// Retrieval is the search that precedes an answer, whether or not the model would think of it. attached are the paths
// that came with the message. It gives false where there are no documents, or the message is small talk.
func (l *Library) Retrieval(ctx context.Context, conversation, message string, attached []string) (tool.Action, bool) {
	q := parseQuestion(message)
	if len(attached) == 0 && len(q.subject) == 0 && !q.wantsOverview() {
		return tool.Action{}, false
	}
	// Where the database fails, the action runs and reports that.
	if has, err := l.hasDocuments(ctx, conversation); err == nil && !has {
		return tool.Action{}, false
	}
	return l.action(conversation, message, func(ctx context.Context) ([]core.Source, error) {
		return l.retrieve(ctx, conversation, q, attached)
	}), true
}

func (l *Library) hasDocuments(ctx context.Context, conversation string) (has bool, err error) {
	err = l.db.One(ctx, []any{&has}, `SELECT EXISTS (SELECT 1 FROM documents WHERE conversation IN ('', ?) AND state != 'failed')`, conversation)
	return has, err
}

func (l *Library) action(conversation, query string, find func(context.Context) ([]core.Source, error)) tool.Action {
	return tool.Action{Verb: "Search documents", Target: query, Risks: []core.Risk{core.RiskRead}, Run: func(ctx context.Context) (core.Result, error) {
		sources, err := find(ctx)
		if err != nil || len(sources) > 0 {
			return core.Result{Sources: sources, Untrusted: true}, err
		}
		has, err := l.hasDocuments(ctx, conversation)
		if !has {
			return core.Result{Text: "The user has added no documents."}, err
		}
		return core.Result{Text: "Nothing in the user's documents matches."}, nil
	}}
}
