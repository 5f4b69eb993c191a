package memory

import (
	"context"
	"slices"
	"strings"

	"hearth/backend/core"
	"hearth/backend/search"
	"hearth/backend/tool"
)

const (
	// A question comes with this many bytes of facts, and recall gives this many.
	lookupBytes = 800
	recallBytes = 2000
	// Where not all facts fit, one must be this close in meaning, or share a word, to be given.
	related = 0.2
	// forget suggests a fact that is this close, or shares a word.
	sameFact = 0.4

	heading = "What you remember about the user:"
)

type factInput struct {
	Fact string `json:"fact" jsonschema:"one short sentence"`
}

type recallInput struct {
	Topic string `json:"topic,omitempty"`
}

// Tools lists this package's tools.
func (m *Memory) Tools() []*tool.Tool {
	spec := func(name, description string) tool.Spec {
		return tool.Spec{Name: name, Description: description, Category: Category}
	}
	return []*tool.Tool{
		tool.New(spec("remember", "Save a lasting fact about the user, such as their name, family, job or preferences, for later conversations."), m.prepareRemember),
		tool.New(spec("recall", "Look up what you know about the user from earlier conversations."), m.prepareRecall),
		tool.New(spec("forget", "Delete a saved fact about the user from memory."), m.prepareForget),
	}
}

func (m *Memory) prepareRemember(_ context.Context, _ tool.Env, in factInput) (tool.Action, error) {
	text, err := tidy(in.Fact)
	return routine("Remember", text, func(ctx context.Context) error { return m.Add(ctx, text) }, "Saved: "), err
}

func (m *Memory) prepareForget(ctx context.Context, _ tool.Env, in factInput) (tool.Action, error) {
	facts, err := m.List(ctx)
	if err != nil {
		return tool.Action{}, err
	}
	found := slices.IndexFunc(facts, func(fact Fact) bool { return strings.EqualFold(fact.Text, strings.TrimSpace(in.Fact)) })
	if found < 0 {
		ranked, err := m.rank(ctx, in.Fact, facts)
		if err != nil {
			return tool.Action{}, err
		}
		// Forgetting the wrong fact is worse than asking again, so a loose match is only suggested.
		similar := slices.DeleteFunc(ranked, func(r search.Ranked) bool { return r.Similarity < sameFact && r.Keyword == 0 })
		if len(similar) == 0 {
			return tool.Action{}, core.Fail(core.CodeNotFound, "Nothing like that is saved.")
		}
		holders := slices.DeleteFunc(slices.Clone(similar), func(r search.Ranked) bool { return !holdsWords(facts[r.Index].Text, in.Fact) })
		if len(holders) != 1 {
			return tool.Action{}, core.Fail(core.CodeInvalid, "Nothing was forgotten, because no one saved fact is exactly that.").
				Try("Call forget again with the exact words of one of these:\n%s", listed(pick(facts, similar), lookupBytes))
		}
		found = holders[0].Index
	}
	fact := facts[found]
	return routine("Forget", fact.Text, func(ctx context.Context) error { return m.Delete(ctx, fact.ID) }, "Forgotten: "), nil
}

func holdsWords(text, words string) bool {
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(words)), func(word string) bool {
		return !strings.Contains(strings.ToLower(text), strings.Trim(word, ".,"))
	})
}

func routine(verb, text string, change func(context.Context) error, said string) tool.Action {
	return tool.Action{
		Verb: verb, Target: text, Risks: []core.Risk{core.RiskWrite}, Routine: true, Preview: &core.View{Kind: "text", Text: text},
		Run: func(ctx context.Context) (core.Result, error) { return core.Result{Text: said + text}, change(ctx) },
	}
}

func (m *Memory) prepareRecall(_ context.Context, _ tool.Env, in recallInput) (tool.Action, error) {
	action := m.recall(in.Topic, recallBytes, nil, "Nothing is saved about that.")
	if in.Topic != "" {
		action.Target = in.Topic
	}
	return action, nil
}

// Lookup gives a question the facts that may bear on it and that the entries before it do not hold. It gives
// false where there is none to look through.
func (m *Memory) Lookup(ctx context.Context, question string, seen []core.Entry) (tool.Action, bool, error) {
	facts, err := m.List(ctx)
	if err != nil || len(facts) == 0 {
		return tool.Action{}, false, err
	}
	var given strings.Builder
	for _, entry := range seen {
		if card := entry.Message.Outcome; card != nil && !card.Result.Untrusted {
			given.WriteString(card.Result.Text)
		}
	}
	isKnown := func(fact Fact) bool { return strings.Contains(given.String(), fact.Text) }
	return m.recall(question, lookupBytes, isKnown, ""), len(slices.DeleteFunc(facts, isKnown)) > 0, nil
}

func (m *Memory) recall(topic string, size int, isKnown func(Fact) bool, nothing string) tool.Action {
	run := func(ctx context.Context) (core.Result, error) {
		facts, err := m.List(ctx)
		if err != nil {
			return core.Result{}, err
		}
		if topic != "" && len(listed(facts, size+maxFactLength*4)) > size {
			ranked, err := m.rank(ctx, topic, facts)
			if err != nil {
				return core.Result{}, err
			}
			facts = pick(facts, slices.DeleteFunc(ranked, func(r search.Ranked) bool { return r.Similarity < related && r.Keyword == 0 }))
		}
		if isKnown != nil {
			facts = slices.DeleteFunc(facts, isKnown)
		}
		if len(facts) == 0 {
			return core.Result{Text: nothing}, nil
		}
		list := listed(facts, size)
		return core.Result{Text: heading + "\n" + list, View: &core.View{Kind: "text", Text: list}}, nil
	}
	return tool.Action{Verb: "Recall", Target: "what Hearth remembers about you", Risks: []core.Risk{core.RiskRead}, Run: run}
}

func (m *Memory) rank(ctx context.Context, topic string, facts []Fact) ([]search.Ranked, error) {
	texts := make([]string, len(facts))
	for i, fact := range facts {
		texts[i] = fact.Text
	}
	ranking, err := m.ranker.Rank(ctx, core.OneLine(topic, 1000), texts)
	return ranking.Texts, err
}

func pick(facts []Fact, ranked []search.Ranked) []Fact {
	picked := make([]Fact, len(ranked))
	for i, r := range ranked {
		picked[i] = facts[r.Index]
	}
	return picked
}

// listed writes the first facts, a line each, in about size bytes.
func listed(facts []Fact, size int) string {
	var lines []string
	for _, fact := range facts {
		if size -= len(fact.Text) + len("- \n"); size < 0 && len(lines) > 0 {
			break
		}
		lines = append(lines, "- "+fact.Text)
	}
	return strings.Join(lines, "\n")
}
