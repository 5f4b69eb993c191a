package convert

import (
	"slices"
	"strings"

	"hearth/backend/model/gguf"
)

// stage is a step of a tokenizer's pipeline, or a sequence of steps.
type stage struct {
	Type        string  `json:"type"`
	Normalizers []stage `json:"normalizers"`
	Splitters   []stage `json:"pretokenizers"`
	Processors  []stage `json:"processors"`
	Pattern     struct {
		Regex string `json:"Regex"`
	} `json:"pattern"`
	UseRegex         *bool  `json:"use_regex"`
	IndividualDigits bool   `json:"individual_digits"`
	AddPrefixSpace   bool   `json:"add_prefix_space"`
	PrependScheme    string `json:"prepend_scheme"`
	Single           []struct {
		Special *struct{} `json:"SpecialToken"`
	} `json:"single"`
}

func (s *stage) steps() []stage {
	if s == nil {
		return nil
	}
	if s.Type != "Sequence" {
		return []stage{*s}
	}
	var steps []stage
	for _, inner := range slices.Concat(s.Normalizers, s.Splitters, s.Processors) {
		steps = append(steps, inner.steps()...)
	}
	return steps
}

// splitting tells llama.cpp how to cut text into tokens. It has fixed recipes, and a wrong one garbles every prompt
// without an error, so a tokenizer that matches none is refused.
func (t tokenizer) splitting(ids map[string]int, size int) (gguf.Metadata, error) {
	if t.Model.ByteFallback {
		return t.sentencePiece(ids, size), nil
	}
	const (
		endings = `(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|`
		spaces  = `|\s*[\r\n]+|\s+(?!\S)|\s+`
		symbols = `| ?[^\s\p{L}\p{N}]+[\r\n]*`
		upper   = `[^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]`
		lower   = `[\p{Ll}\p{Lm}\p{Lo}\p{M}]`
	)
	recipes := map[string]string{
		"words":        "gpt-2",
		"digits words": "smollm",
		endings + `\p{N}{1,3}` + symbols + spaces + " bytes":                                                        "llama-bpe",
		endings + `\p{N}` + symbols + spaces + " bytes":                                                             "qwen2",
		upper + "*" + lower + "+|" + upper + "+" + lower + `*|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n/]*` + spaces + " bytes": "tekken",
	}
	var signature []string
	for _, step := range t.Splitter.steps() {
		signature = append(signature, step.signature())
	}
	recipe, known := recipes[strings.Join(signature, " ")]
	if !known {
		return nil, unsupported("its tokenizer splits text in a way that Hearth does not recognise")
	}
	merges := make([]string, len(t.Model.Merges))
	for i, pair := range t.Model.Merges {
		merges[i] = pair[0] + " " + pair[1]
	}
	return gguf.Metadata{"tokenizer.ggml.model": "gpt2", "tokenizer.ggml.pre": recipe, "tokenizer.ggml.merges": merges}, nil
}

func (s stage) signature() string {
	switch {
	case s.Type == "Split":
		return s.Pattern.Regex
	case s.Type == "Digits" && s.IndividualDigits:
		return "digits"
	case s.Type != "ByteLevel" || s.AddPrefixSpace:
		return s.Type
	case s.UseRegex == nil || *s.UseRegex:
		return "words"
	}
	return "bytes"
}

// sentencePiece gives each token a score, since llama.cpp joins the pair whose result scores highest: the earlier
// its merge, the higher.
func (t tokenizer) sentencePiece(ids map[string]int, size int) gguf.Metadata {
	scores := slices.Repeat([]float32{-1e9}, size)
	for rank, pair := range slices.Backward(t.Model.Merges) {
		if id, found := ids[pair[0]+pair[1]]; found {
			scores[id] = float32(-rank)
		}
	}
	prefixed := slices.ContainsFunc(append(t.Normalizer.steps(), t.Splitter.steps()...), func(step stage) bool {
		return step.Type == "Prepend" || (step.Type == "Metaspace" && step.PrependScheme != "never")
	})
	return gguf.Metadata{
		"tokenizer.ggml.model": "llama", "tokenizer.ggml.pre": "default",
		"tokenizer.ggml.scores": scores, "tokenizer.ggml.add_space_prefix": prefixed,
	}
}
