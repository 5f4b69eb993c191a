package convert

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/backend/core"
	"hearth/backend/model/gguf"
	"hearth/tests/kit/modelkit"
)

type object = modelkit.Object

func convert(t *testing.T, files map[string][]byte) ([]byte, error) {
	model, err := Open(modelkit.Save(t, files))
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = model.Write(t.Context(), &out, func(int64) {})
	return out.Bytes(), err
}

func convertToFile(t *testing.T, tiny *modelkit.Tiny) string {
	out, err := convert(t, tiny.Files())
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "tiny.gguf")
	require.NoError(t, os.WriteFile(path, out, 0o600))
	return path
}

type change struct {
	model func(*modelkit.Tiny)
	files func(map[string][]byte)
}

func (c change) convert(t *testing.T) ([]byte, error) {
	tiny := modelkit.NewTiny("Llama")
	if c.model != nil {
		c.model(tiny)
	}
	files := tiny.Files()
	if c.files != nil {
		c.files(files)
	}
	return convert(t, files)
}

func TestEveryWayOfSavingAModelGivesTheSameFile(t *testing.T) {
	want, err := change{}.convert(t)
	require.NoError(t, err)
	for name, c := range map[string]change{
		"F16": {model: func(m *modelkit.Tiny) { m.Type = "F16" }},
		"F32": {model: func(m *modelkit.Tiny) { m.Type = "F32" }},
		"shards beside a consolidated copy": {
			func(m *modelkit.Tiny) { m.Shards = 3 }, func(f map[string][]byte) { f["consolidated.safetensors"] = []byte("other names") },
		},
		"shards without an index": {func(m *modelkit.Tiny) { m.Shards = 2 }, func(f map[string][]byte) { delete(f, indexFile) }},
		"merges as pairs":         {model: func(m *modelkit.Tiny) { m.Tokenizer["model"].(object)["merges"] = [][]string{{"h", "e"}, {"Ġ", "t"}} }},
		"token as an object":      {model: func(m *modelkit.Tiny) { m.TokenizerConfig["eos_token"] = object{"content": "<|end|>"} }},
		"end token by id": {model: func(m *modelkit.Tiny) {
			m.TokenizerConfig["eos_token"], m.Config["eos_token_id"], m.Config["bos_token_id"] = nil, []int{modelkit.EndToken}, nil
		}},
		"named templates": {model: func(m *modelkit.Tiny) {
			m.TokenizerConfig["chat_template"] = []object{{"name": "default", "template": m.TokenizerConfig["chat_template"]}}
		}},
		"Transformers 5, edited on Windows": {
			func(m *modelkit.Tiny) {
				m.Config["rope_theta"], m.Config["rope_parameters"] = nil, object{"rope_type": "default", "rope_theta": 5000}
				delete(m.TokenizerConfig, "chat_template")
			},
			func(f map[string][]byte) {
				f["chat_template.jinja"] = []byte("{% for m in messages %}{{ m.content }}\r\n{% endfor %}")
				f["config.json"] = append([]byte("\xef\xbb\xbf"), f["config.json"]...)
			},
		},
	} {
		got, err := c.convert(t)
		require.NoError(t, err, name)
		require.True(t, bytes.Equal(want, got), name)
	}
}

func TestTiedWeightsNeedNoOutputAndTheSizeIsKnownBeforehand(t *testing.T) {
	tiny := modelkit.NewTiny("Qwen3")
	delete(tiny.Weights, "lm_head.weight")
	path := convertToFile(t, tiny)
	file, err := gguf.Read(path)
	require.NoError(t, err)
	require.Len(t, file.Tensors, len(tiny.Weights))
	model, err := Open(modelkit.Save(t, tiny.Files()))
	require.NoError(t, err)
	size, err := model.Size()
	require.NoError(t, err)
	info, _ := os.Stat(path)
	require.InDelta(t, info.Size(), size, float64(100*len(file.Tensors)))
}

func TestWhatCannotBeConvertedIsRefusedByName(t *testing.T) {
	setting := func(key string, value any) change {
		return change{model: func(m *modelkit.Tiny) { m.Config[key] = value }}
	}
	file := func(name string, content []byte) change {
		return change{files: func(f map[string][]byte) {
			if f[name] = content; content == nil {
				delete(f, name)
			}
		}}
	}
	for want, c := range map[string]change{
		"Gemma3ForCausalLM":        setting("architectures", []string{"Gemma3ForCausalLM"}),
		"compressed (gptq)":        setting("quantization_config", object{"quant_method": "gptq"}),
		"yarn scaling":             setting("rope_scaling", object{"type": "yarn"}),
		"impossible":               setting("num_attention_heads", 0),
		"config.json implies":      setting("intermediate_size", 128),
		"resize_token_embeddings":  setting("vocab_size", 200),
		"no tokenizer.json":        file("tokenizer.json", nil),
		"config.json cannot be":    file("config.json", []byte("{")),
		"safe_serialization":       file("model.safetensors", nil),
		"git lfs pull":             file("model.safetensors", []byte("version https://git-lfs.github.com/spec/v1\n")),
		"not a safetensors file":   file("model.safetensors", []byte("<html>")),
		"shorter than it should":   {files: func(f map[string][]byte) { f["model.safetensors"] = f["model.safetensors"][:9000] }},
		"LoRA adapter":             {files: func(f map[string][]byte) { delete(f, "config.json"); f["adapter_config.json"] = []byte("{}") }},
		"00002.safetensors is mis": {func(m *modelkit.Tiny) { m.Shards = 2 }, func(f map[string][]byte) { delete(f, "model-00002-of-00002.safetensors") }},
		"stored as I16":            {model: func(m *modelkit.Tiny) { m.Type = "I16" }},
		"splits text":              {model: func(m *modelkit.Tiny) { m.Tokenizer["pre_tokenizer"] = object{"type": "Whitespace"} }},
		"such as v_head.weight":    {model: func(m *modelkit.Tiny) { m.Weights["v_head.weight"] = m.Weights["lm_head.weight"] }},
		"norm.weight are missing":  {model: func(m *modelkit.Tiny) { delete(m.Weights, "model.norm.weight") }},
		"infinite or undefined":    {model: func(m *modelkit.Tiny) { m.Weights["lm_head.weight"].Values[5] = float32(math.NaN()) }},
	} {
		_, err := c.convert(t)
		require.ErrorContains(t, err, want)
		require.NotEmpty(t, core.AsProblem(err).Remedy, want)
	}
}
