package library

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"hearth/backend/core"
	"hearth/backend/model/gguf"
	"hearth/backend/platform/config"
)

// describeChat fills in what the engine and the screens need to know, from the files of a chat model in order.
func (m *Model) describeChat(paths []string) error {
	var first *gguf.File
	for _, path := range paths {
		file, err := gguf.Read(path)
		if err != nil {
			return err
		}
		first = cmp.Or(first, file)
		for _, tensor := range file.Tensors {
			m.Parameters += tensor.Count()
		}
	}
	family := first.Strings["general.architecture"]
	number := func(key string) int64 { return first.Numbers[family+"."+key] }
	notForChat := func(what string) *core.Problem {
		return core.Fail(core.CodeUnsupported, "%s is %s.", m.Name, what).Try("Import a chat model: its name often has Instruct or Chat in it.")
	}
	switch {
	case first.Strings["general.type"] == "adapter":
		return notForChat("a LoRA adapter, which holds only the changes to another model").
			Try("Merge it into its base model with llama-export-lora, and import the result.")
	case family == "clip":
		return notForChat("the part of a model that sees pictures, not the model itself").Try("Choose the larger .gguf file beside it.")
	case strings.Contains(family, "bert") || number("pooling_type") > 0:
		return notForChat("a search model, which cannot chat")
	case first.Strings["tokenizer.ggml.model"] == "" || m.Parameters == 0:
		return notForChat("not a language model")
	case number("context_length") < config.MinContext:
		return notForChat("able to read too little text at once to hold a question and a passage")
	}
	headSize := cmp.Or(number("attention.key_length"), number("embedding_length")/max(1, number("attention.head_count")))
	heads := cmp.Or(number("attention.head_count_kv"), number("attention.head_count"))
	layers := number("block_count") / max(1, number("full_attention_interval"))
	template := first.Strings["tokenizer.chat_template"] + first.Strings["tokenizer.chat_template.tool_use"]
	m.Weights, m.MaxContext = filepath.Base(paths[0]), int(number("context_length"))
	// A key and a value of 16 bits each.
	m.TokenBytes = layers * heads * headSize * 4
	m.HasTemplate, m.CallsTools = template != "", strings.Contains(template, "tools")
	return nil
}

func (m *Model) measure(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	m.Files = map[string]int64{}
	var paths []string
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil {
			return nil, err
		}
		m.Files[entry.Name()] = info.Size()
		paths = append(paths, filepath.Join(dir, entry.Name()))
	}
	return paths, nil
}

// Context is the window to run the model with: the one asked for, or else the largest that takes no more than an
// eighth of the machine's memory. It is never more than the model was trained for.
func (m Model) Context(asked int, memory int64) int {
	window := 32768
	for window > 4096 && int64(window)*m.TokenBytes > memory/8 {
		window /= 2
	}
	return min(cmp.Or(asked, window), m.MaxContext)
}

// Fits reports whether the model leaves room for the system and the user's other programs.
func (m Model) Fits(memory int64) bool { return m.Size() <= memory*6/10 }
