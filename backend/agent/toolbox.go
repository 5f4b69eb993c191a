package agent

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"hearth/backend/core"
	"hearth/backend/model/llm"
	"hearth/backend/search"
	"hearth/backend/tool"
)

// Essentials is the category of the loop's own tools, which serve the others and have no switch.
const Essentials = "Essentials"

const (
	// picks is how many tools a first message, or one call of find_tools, may add.
	picks = 3
	// A first message gets the tools that might help. A later one gets only a tool that it plainly needs, since a
	// new list makes the model read the whole prompt again.
	mightHelp    = 0.2
	plainlyNeeds = 0.5
	// A request is ranked by its start, however much was pasted after it.
	rankedTokens = 300
)

// Toolbox chooses which tools a prompt holds: the core ones, and those that the conversation has called for.
type Toolbox struct {
	Registry *tool.Registry
	ranker   *search.Ranker
}

// NewToolbox adds find_tools to registry.
func NewToolbox(registry *tool.Registry, ranker *search.Ranker) *Toolbox {
	box := &Toolbox{Registry: registry, ranker: ranker}
	registry.Add(box.findTools())
	return box
}

// Fit is how well a tool fits a request.
type Fit struct {
	Tool *tool.Tool
	search.Match
}

// Rank orders the usable tools by how well they fit a request.
func (b *Toolbox) Rank(ctx context.Context, request string, off []string) ([]Fit, error) {
	tools := slices.DeleteFunc(b.Registry.Usable(off), func(t *tool.Tool) bool { return t.Category == Essentials })
	texts := make([]string, len(tools))
	for i, t := range tools {
		texts[i] = strings.TrimSpace(strings.ReplaceAll(t.Name, "_", " ") + ": " + t.Description + " " + t.Keywords)
	}
	ranking, err := b.ranker.Rank(ctx, clip(request, rankedTokens), texts)
	fits := make([]Fit, len(ranking.Texts))
	for i, ranked := range ranking.Texts {
		fits[i] = Fit{tools[ranked.Index], ranked.Match}
	}
	return fits, err
}

// choose names the tools that a user's message calls for, besides those that the prompt has.
func (b *Toolbox) choose(ctx context.Context, message string, first bool, loaded, off []string) ([]string, error) {
	isMissing := func(t *tool.Tool) bool { return !t.Core && !slices.Contains(loaded, t.Name) }
	if !slices.ContainsFunc(b.Registry.Usable(off), isMissing) {
		return nil, nil
	}
	fits, err := b.Rank(ctx, message, off)
	var names []string
	for rank, fit := range fits {
		needed := rank == 0 && (fit.Similarity >= plainlyNeeds || mentions(message, fit.Tool.Name))
		helps := first && (fit.Similarity >= mightHelp || fit.Keyword > 0)
		if isMissing(fit.Tool) && (needed || helps) && len(names) < picks {
			names = append(names, fit.Tool.Name)
		}
	}
	return names, err
}

// mentions reports whether message has every word of a tool's name.
func mentions(message, name string) bool {
	said := strings.FieldsFunc(strings.ToLower(message), func(r rune) bool { return !unicode.IsLetter(r) })
	return !slices.ContainsFunc(strings.Split(name, "_"), func(word string) bool { return !slices.Contains(said, word) })
}

type findToolsInput struct {
	Need string `json:"need" jsonschema:"what you want to do"`
}

func (b *Toolbox) findTools() *tool.Tool {
	spec := tool.Spec{Name: "find_tools", Description: "Get more tools, when none here can do the job.", Category: Essentials, Core: true}
	return tool.New(spec, func(_ context.Context, env tool.Env, in findToolsInput) (tool.Action, error) {
		run := func(ctx context.Context) (core.Result, error) {
			fits, err := b.Rank(ctx, in.Need, env.ToolsOff)
			result := core.Result{Text: "No tool can do that. Tell the user."}
			var lines []string
			for _, fit := range fits[:min(len(fits), picks)] {
				if fit.Similarity >= mightHelp || fit.Keyword > 0 {
					result.Tools, lines = append(result.Tools, fit.Tool.Name), append(lines, fit.Tool.Name+": "+fit.Tool.Description)
					result.Text = "You can now call:\n" + strings.Join(lines, "\n")
				}
			}
			return result, err
		}
		return tool.Action{Verb: "Look for a tool to", Target: in.Need, Risks: []core.Risk{core.RiskRead}, Run: run}, nil
	})
}

// offered lists the prompt's tools: the core, then the others in the order in which they came.
func (r *run) offered() []*tool.Tool {
	usable := r.Tools.Registry.Usable(r.ToolsOff)
	if !slices.ContainsFunc(usable, func(t *tool.Tool) bool { return t.Category != Essentials }) {
		return nil
	}
	offered := slices.DeleteFunc(slices.Clone(usable), func(t *tool.Tool) bool { return !t.Core })
	for _, name := range r.Loaded {
		if i := slices.IndexFunc(usable, func(t *tool.Tool) bool { return t.Name == name && !t.Core }); i >= 0 {
			offered = append(offered, usable[i])
		}
	}
	return offered
}

func (r *run) schemas() []llm.Tool {
	var schemas []llm.Tool
	for _, t := range r.offered() {
		schemas = append(schemas, schemaOf(t))
	}
	return schemas
}

func schemaOf(t *tool.Tool) llm.Tool {
	// The check still refuses unknown arguments; saying so in every schema only costs tokens.
	parameters := *t.Schema
	parameters.AdditionalProperties = nil
	return llm.Tool{Name: t.Name, Description: t.Description, Parameters: &parameters}
}

// loadTools adds tools to the end of the prompt's list. Where the list would crowd out the conversation, the
// oldest go; the model can still call them.
func (r *run) loadTools(names []string) error {
	before := r.Loaded
	for _, name := range names {
		if t, err := r.Tools.Registry.Get(name, r.ToolsOff); err == nil && !t.Core && !slices.Contains(r.Loaded, name) {
			r.Loaded = append(slices.Clip(r.Loaded), name)
		}
	}
	for len(r.Loaded) > 0 && fixedSize(llm.Request{System: systemPrompt, Tools: r.schemas()}) > r.budget().prompt*2/3 {
		r.Loaded = r.Loaded[1:]
	}
	if slices.Equal(before, r.Loaded) {
		return nil
	}
	return r.Journal.KeepTools(r.Loaded)
}

func (r *run) isTool(name string) bool {
	_, err := r.Tools.Registry.Get(name, nil)
	return !core.HasCode(err, core.CodeNotFound)
}
