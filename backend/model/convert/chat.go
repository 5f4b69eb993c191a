package convert

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"hearth/backend/model/gguf"
)

// specialToken is saved as text, or as an object that holds it.
type specialToken string

func (s *specialToken) UnmarshalJSON(text []byte) error {
	if text[0] != '{' {
		return json.Unmarshal(text, (*string)(s))
	}
	var token struct{ Content string }
	err := json.Unmarshal(text, &token)
	*s = specialToken(token.Content)
	return err
}

// chatTemplate is saved as text, or as a list of named templates.
type chatTemplate string

func (c *chatTemplate) UnmarshalJSON(text []byte) error {
	if text[0] != '[' {
		return json.Unmarshal(text, (*string)(c))
	}
	var list []struct{ Name, Template string }
	err := json.Unmarshal(text, &list)
	named := map[string]string{}
	for _, entry := range list {
		named[entry.Name] = entry.Template
	}
	*c = chatTemplate(cmp.Or(named["tool_use"], named["default"]))
	return err
}

// readChat gives the template, and the tokens that start a prompt and end an answer.
func readChat(dir string, c config, t tokenizer, ids map[string]int) (gguf.Metadata, error) {
	var settings struct {
		BOS      specialToken `json:"bos_token"`
		EOS      specialToken `json:"eos_token"`
		AddBOS   bool         `json:"add_bos_token"`
		Template chatTemplate `json:"chat_template"`
	}
	var generation struct {
		EOS json.RawMessage `json:"eos_token_id"`
	}
	_, settingsErr := readJSON(dir, "tokenizer_config.json", &settings)
	_, templateErr := readJSON(dir, "chat_template.json", &settings)
	_, generationErr := readJSON(dir, "generation_config.json", &generation)
	jinja, _, jinjaErr := readText(dir, "chat_template.jinja")
	if err := cmp.Or(settingsErr, templateErr, generationErr, jinjaErr); err != nil {
		return nil, err
	}
	addBOS := settings.AddBOS || slices.ContainsFunc(t.Finisher.steps(), func(step stage) bool {
		return len(step.Single) > 0 && step.Single[0].Special != nil
	})
	metadata := gguf.Metadata{"tokenizer.ggml.add_bos_token": addBOS}
	// Jinja reads any line ending as a line feed; llama.cpp would put the carriage returns in the prompt.
	if template := cmp.Or(strings.ReplaceAll(string(jinja), "\r\n", "\n"), string(settings.Template)); template != "" {
		metadata["tokenizer.chat_template"] = template
	}
	assign := func(keys []string, named specialToken, listed ...json.RawMessage) {
		for i, id := range tokenIDs(ids, c.Vocabulary, string(named), listed) {
			if i < len(keys) {
				metadata["tokenizer.ggml."+keys[i]+"_token_id"] = id
			}
		}
	}
	assign([]string{"bos"}, settings.BOS, c.BOS)
	assign([]string{"eos", "eot", "eom"}, settings.EOS, generation.EOS, c.EOS)
	return metadata, nil
}

// tokenIDs gives the named token's id, then those listed, each of which is a number or a list of numbers.
func tokenIDs(ids map[string]int, size int, named string, listed []json.RawMessage) []int {
	var found []int
	if id, known := ids[named]; known {
		found = append(found, id)
	}
	for _, text := range listed {
		var several []*int
		_ = json.Unmarshal([]byte("["+strings.Trim(string(text), "[]")+"]"), &several)
		for _, id := range several {
			if id != nil && *id >= 0 && *id < size && !slices.Contains(found, *id) {
				found = append(found, *id)
			}
		}
	}
	return found
}
