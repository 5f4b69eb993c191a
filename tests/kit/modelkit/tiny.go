// Package modelkit gives tests a tiny model with random weights, and stand-ins for the model hub and the engine.
package modelkit

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/backend/model/gguf"
)

// The sizes of a tiny model. Its heads are not Hidden/Heads wide, except in Qwen2, where llama.cpp needs them to be.
const (
	Layers      = 2
	Hidden      = 64
	FeedForward = 96
	Heads       = 4
	KeyHeads    = 2
	Vocabulary  = 288
	// EndToken follows the 256 bytes and two merged tokens.
	EndToken = 258
)

// Object is a JSON object.
type Object = map[string]any

// Weights is a tensor.
type Weights struct {
	Shape  []int
	Values []float32
}

// Tiny is a model as Transformers would save it. Change its fields before calling Files or Save.
type Tiny struct {
	Config, Tokenizer, TokenizerConfig Object
	Weights                            map[string]Weights
	HeadSize                           int
	// Type is "BF16", "F16" or "F32". The weights are exact in all three.
	Type   string
	Shards int
}

// NewTiny makes the same model each time for an architecture: Llama, Mistral, Qwen2 or Qwen3.
func NewTiny(architecture string) *Tiny {
	m := &Tiny{Weights: map[string]Weights{}, HeadSize: 32, Type: "BF16", Shards: 1, Tokenizer: byteTokenizer()}
	if architecture == "Qwen2" {
		m.HeadSize = Hidden / Heads
	}
	m.Config = Object{
		"architectures": []string{architecture + "ForCausalLM"}, "num_hidden_layers": Layers, "hidden_size": Hidden,
		"intermediate_size": FeedForward, "num_attention_heads": Heads, "num_key_value_heads": KeyHeads, "head_dim": m.HeadSize,
		"vocab_size": Vocabulary, "max_position_embeddings": 4096, "rms_norm_eps": 1e-5, "rope_theta": 5000, "rope_scaling": nil,
	}
	m.TokenizerConfig = Object{"eos_token": "<|end|>", "bos_token": nil, "chat_template": "{% for m in messages %}{{ m.content }}\n{% endfor %}"}
	random := rand.New(rand.NewPCG(1, 2))
	add := func(name string, centre float32, shape ...int) {
		values := make([]float32, shape[0]*append(shape, 1)[1])
		for i := range values {
			values[i] = centre + float32(random.IntN(65)-32)/128
		}
		m.Weights[name] = Weights{shape, values}
	}
	add("model.embed_tokens.weight", 0, Vocabulary, Hidden)
	add("lm_head.weight", 0, Vocabulary, Hidden)
	add("model.norm.weight", 1, Hidden)
	for layer := range Layers {
		prefix := fmt.Sprintf("model.layers.%d.", layer)
		add(prefix+"input_layernorm.weight", 1, Hidden)
		add(prefix+"post_attention_layernorm.weight", 1, Hidden)
		for i, name := range []string{"q", "k", "v"} {
			rows := []int{Heads, KeyHeads, KeyHeads}[i] * m.HeadSize
			add(prefix+"self_attn."+name+"_proj.weight", 0, rows, Hidden)
			if architecture == "Qwen2" {
				add(prefix+"self_attn."+name+"_proj.bias", 0, rows)
			}
			if architecture == "Qwen3" && name != "v" {
				add(prefix+"self_attn."+name+"_norm.weight", 1, m.HeadSize)
			}
		}
		add(prefix+"self_attn.o_proj.weight", 0, Hidden, Heads*m.HeadSize)
		add(prefix+"mlp.gate_proj.weight", 0, FeedForward, Hidden)
		add(prefix+"mlp.up_proj.weight", 0, FeedForward, Hidden)
		add(prefix+"mlp.down_proj.weight", 0, Hidden, FeedForward)
	}
	return m
}

func byteTokenizer() Object {
	vocabulary := Object{"he": 256, "Ġt": 257}
	unprintable := rune(256)
	for value := range rune(256) {
		letter := value
		if value <= ' ' || (value >= 127 && value <= 160) || value == 173 {
			letter = unprintable
			unprintable++
		}
		vocabulary[string(letter)] = value
	}
	return Object{
		"added_tokens":  []Object{{"id": EndToken, "content": "<|end|>", "special": true}},
		"pre_tokenizer": Object{"type": "ByteLevel", "add_prefix_space": false},
		"model":         Object{"type": "BPE", "vocab": vocabulary, "merges": []string{"h e", "Ġ t"}},
	}
}

// Files gives the model's files by name.
func (m *Tiny) Files() map[string][]byte {
	files := map[string][]byte{"config.json": encode(m.Config), "tokenizer.json": encode(m.Tokenizer), "tokenizer_config.json": encode(m.TokenizerConfig)}
	names, index := slices.Sorted(maps.Keys(m.Weights)), Object{}
	for shard := range m.Shards {
		file := "model.safetensors"
		if m.Shards > 1 {
			file = fmt.Sprintf("model-%05d-of-%05d.safetensors", shard+1, m.Shards)
		}
		header, data := Object{"__metadata__": Object{"format": "pt"}}, []byte{}
		for i := shard; i < len(names); i += m.Shards {
			start := len(data)
			data = m.appendValues(data, m.Weights[names[i]].Values)
			header[names[i]] = Object{"dtype": m.Type, "shape": m.Weights[names[i]].Shape, "data_offsets": []int{start, len(data)}}
			index[names[i]] = file
		}
		files[file] = slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(encode(header)))), encode(header), data)
	}
	if m.Shards > 1 {
		files["model.safetensors.index.json"] = encode(Object{"weight_map": index})
	}
	return files
}

func (m *Tiny) appendValues(data []byte, values []float32) []byte {
	for _, value := range values {
		switch m.Type {
		case "F32":
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(value))
		case "F16":
			data = binary.LittleEndian.AppendUint16(data, gguf.ToHalf(value))
		default:
			data = binary.LittleEndian.AppendUint16(data, uint16(math.Float32bits(value)>>16))
		}
	}
	return data
}

// Save writes files into a new folder called my-tune, and gives its path.
func Save(t testing.TB, files map[string][]byte) string {
	dir := filepath.Join(t.TempDir(), "my-tune")
	require.NoError(t, os.Mkdir(dir, 0o700))
	for name, content := range files {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), content, 0o600))
	}
	return dir
}

// GGUF is the smallest file that passes for a chat model, with its metadata changed by extra.
func GGUF(extra gguf.Metadata) []byte {
	metadata := gguf.Metadata{"general.architecture": "llama", "llama.context_length": 8192, "tokenizer.ggml.model": "gpt2"}
	maps.Copy(metadata, extra)
	tensor := gguf.Tensor{Name: "token_embd.weight", Shape: []int64{32, 1024}}
	return append(gguf.Header(metadata, []gguf.Tensor{tensor}), make([]byte, tensor.Size())...)
}

func encode(value any) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return text
}
