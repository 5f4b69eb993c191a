package convert

import (
	"cmp"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"

	"hearth/backend/core"
	"hearth/backend/model/gguf"
)

// config is what matters of config.json.
type config struct {
	Architectures []string `json:"architectures"`
	ModelType     string   `json:"model_type"`
	Activation    string   `json:"hidden_act"`
	Layers        int      `json:"num_hidden_layers"`
	Hidden        int      `json:"hidden_size"`
	FeedForward   int      `json:"intermediate_size"`
	Heads         int      `json:"num_attention_heads"`
	KeyHeads      int      `json:"num_key_value_heads"`
	HeadSize      int      `json:"head_dim"`
	Vocabulary    int      `json:"vocab_size"`
	Context       int      `json:"max_position_embeddings"`
	Epsilon       float64  `json:"rms_norm_eps"`
	Tied          *bool    `json:"tie_word_embeddings"`
	Theta         float64  `json:"rope_theta"`
	// Transformers 5 saves both the base and the scaling under rope_parameters.
	RopeScaling  *rope           `json:"rope_scaling"`
	Rope         *rope           `json:"rope_parameters"`
	Quantization map[string]any  `json:"quantization_config"`
	BOS          json.RawMessage `json:"bos_token_id"`
	EOS          json.RawMessage `json:"eos_token_id"`

	// family is llama.cpp's name for the architecture.
	family string
}

type rope struct {
	Type            string  `json:"rope_type"`
	OldType         string  `json:"type"`
	Theta           float64 `json:"rope_theta"`
	Factor          float64 `json:"factor"`
	Low             float64 `json:"low_freq_factor"`
	High            float64 `json:"high_freq_factor"`
	OriginalContext float64 `json:"original_max_position_embeddings"`
}

func readConfig(dir string) (config, error) {
	var c config
	found, err := readJSON(dir, "config.json", &c)
	if err != nil {
		return c, err
	}
	if !found {
		if _, err := os.Stat(filepath.Join(dir, "adapter_config.json")); err == nil {
			return c, errAdapter()
		}
		return c, core.Fail(core.CodeUnsupported, "There is no model here: config.json is missing, and so is a .gguf file.").
			Try("Choose the folder that holds config.json, tokenizer.json and the .safetensors files.")
	}
	name := cmp.Or(append(c.Architectures, c.ModelType, "unnamed")...)
	c.family = map[string]string{
		"LlamaForCausalLM": "llama", "MistralForCausalLM": "llama", "Qwen2ForCausalLM": "qwen2", "Qwen3ForCausalLM": "qwen3",
	}[name]
	c.Rope = cmp.Or(c.Rope, c.RopeScaling, &rope{})
	c.Rope.Type = cmp.Or(c.Rope.Type, c.Rope.OldType, "default")
	c.Theta = cmp.Or(c.Rope.Theta, c.Theta, 10000)
	c.KeyHeads = cmp.Or(c.KeyHeads, c.Heads)
	c.HeadSize = cmp.Or(c.HeadSize, c.Hidden/max(c.Heads, 1))
	sizes := []int{c.Layers, c.Hidden, c.FeedForward, c.Heads, c.KeyHeads, c.HeadSize, c.Vocabulary}
	switch {
	case c.family == "":
		return c, unsupported("its architecture is %s, and Hearth converts Llama, Mistral, Qwen2 and Qwen3", name)
	case c.Quantization != nil:
		return c, unsupported("its weights are already compressed (%v)", cmp.Or(c.Quantization["quant_method"], any("by an unnamed method")))
	case c.Activation != "" && c.Activation != "silu":
		return c, unsupported("it uses the activation %s", c.Activation)
	case c.Rope.Type != "default" && (c.Rope.Type != "llama3" || c.family != "llama"):
		return c, unsupported("it stretches its context with %s scaling", c.Rope.Type)
	case slices.Min(sizes) <= 0, slices.Max(sizes) > 1<<21, c.Layers > 1024, c.Context <= 0, c.HeadSize%2 != 0, c.HeadSize > 1024:
		return c, damaged("config.json lacks some of the model's sizes, or gives impossible ones")
	}
	return c, nil
}

func errAdapter() error {
	return core.Fail(core.CodeUnsupported, "This is a LoRA adapter, which holds only the changes to another model.").
		Try("Merge it into its base model (merge_and_unload in PEFT), save the result with its tokenizer, and import that.")
}

func (c config) metadata() gguf.Metadata {
	metadata := gguf.Metadata{"general.architecture": c.family, "general.type": "model", "general.file_type": fileTypeQ8, "general.quantization_version": 2}
	for key, value := range map[string]any{
		"block_count": c.Layers, "context_length": c.Context, "vocab_size": c.Vocabulary,
		"embedding_length": c.Hidden, "feed_forward_length": c.FeedForward,
		"attention.head_count": c.Heads, "attention.head_count_kv": c.KeyHeads,
		"attention.key_length": c.HeadSize, "attention.value_length": c.HeadSize,
		"attention.layer_norm_rms_epsilon": cmp.Or(c.Epsilon, 1e-6),
		"rope.dimension_count":             c.HeadSize, "rope.freq_base": c.Theta,
	} {
		metadata[c.family+"."+key] = value
	}
	return metadata
}

// ropeDivisors is Llama 3's scaling: slow rotations are slowed by the whole factor, fast ones not at all.
func (c config) ropeDivisors() []float32 {
	factor, low, high := cmp.Or(c.Rope.Factor, 8), cmp.Or(c.Rope.Low, 1), cmp.Or(c.Rope.High, 4)
	divisors := make([]float32, c.HeadSize/2)
	for i := range divisors {
		wavelength := 2 * math.Pi * math.Pow(c.Theta, float64(2*i)/float64(c.HeadSize))
		turns := cmp.Or(c.Rope.OriginalContext, 8192) / wavelength
		kept := min(1, max(0, (turns-low)/(high-low)))
		divisors[i] = float32(1 / (kept + (1-kept)/factor))
	}
	return divisors
}
