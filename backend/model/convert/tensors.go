package convert

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"hearth/backend/model/gguf"
)

// tensor is one tensor of the result, and where its numbers come from.
type tensor struct {
	gguf.Tensor
	source stored
	// headRows, if set, is the size of the attention heads whose two halves must be interleaved: Transformers rotates
	// row i with row i+half, and llama.cpp's Llama rotates neighbours.
	headRows int64
	computed []float32
}

// part is a tensor that an architecture has, with the shape that config.json implies.
type part struct {
	from, to string
	shape    []int
	optional bool
	rotated  bool
}

func (c config) parts() []part {
	queries, keys := c.Heads*c.HeadSize, c.KeyHeads*c.HeadSize
	parts := []part{
		{from: "model.embed_tokens.weight", to: "token_embd.weight", shape: []int{c.Vocabulary, c.Hidden}},
		{from: "model.norm.weight", to: "output_norm.weight", shape: []int{c.Hidden}},
		{from: "lm_head.weight", to: "output.weight", shape: []int{c.Vocabulary, c.Hidden}, optional: c.Tied == nil || *c.Tied},
	}
	for layer := range c.Layers {
		add := func(from, to string, rotated bool, shape ...int) {
			biased := c.family == "qwen2" && slices.Contains([]string{"attn_q", "attn_k", "attn_v"}, to)
			from, to = fmt.Sprintf("model.layers.%d.%s", layer, from), fmt.Sprintf("blk.%d.%s", layer, to)
			parts = append(parts, part{from + ".weight", to + ".weight", shape, false, rotated})
			if biased {
				parts = append(parts, part{from: from + ".bias", to: to + ".bias", shape: shape[:1]})
			}
		}
		add("input_layernorm", "attn_norm", false, c.Hidden)
		add("self_attn.q_proj", "attn_q", c.family == "llama", queries, c.Hidden)
		add("self_attn.k_proj", "attn_k", c.family == "llama", keys, c.Hidden)
		add("self_attn.v_proj", "attn_v", false, keys, c.Hidden)
		add("self_attn.o_proj", "attn_output", false, c.Hidden, queries)
		if c.family == "qwen3" {
			add("self_attn.q_norm", "attn_q_norm", false, c.HeadSize)
			add("self_attn.k_norm", "attn_k_norm", false, c.HeadSize)
		}
		add("post_attention_layernorm", "ffn_norm", false, c.Hidden)
		add("mlp.gate_proj", "ffn_gate", false, c.FeedForward, c.Hidden)
		add("mlp.up_proj", "ffn_up", false, c.FeedForward, c.Hidden)
		add("mlp.down_proj", "ffn_down", false, c.Hidden, c.FeedForward)
	}
	return parts
}

// tensors matches the weights with the architecture. A weight left over would change the answers, so it is an error.
func (m *Model) tensors() ([]tensor, error) {
	weights, err := readWeights(m.dir)
	if err != nil {
		return nil, err
	}
	for name := range weights {
		if strings.Contains(name, ".lora_") {
			return nil, errAdapter()
		}
	}
	var tensors []tensor
	for _, part := range m.config.parts() {
		source, found := weights[part.from]
		delete(weights, part.from)
		if !found && part.optional {
			continue
		}
		if !found {
			return nil, damaged("the weights %s are missing", part.from)
		}
		made, err := part.tensor(source, m.config.HeadSize)
		if err != nil {
			return nil, err
		}
		tensors = append(tensors, made)
	}
	for _, name := range slices.Sorted(maps.Keys(weights)) {
		if !strings.HasSuffix(name, "rotary_emb.inv_freq") {
			return nil, unsupported("it has weights that its architecture lacks, such as %s", name)
		}
	}
	if m.config.Rope.Type == "llama3" {
		divisors := m.config.ropeDivisors()
		tensors = append(tensors, tensor{Tensor: gguf.Tensor{Name: "rope_freqs.weight", Shape: []int64{int64(len(divisors))}}, computed: divisors})
	}
	return tensors, nil
}

func (p part) tensor(source stored, headSize int) (tensor, error) {
	if source.width() == 0 {
		return tensor{}, unsupported("its weights are stored as %s, and Hearth reads BF16, F16 and F32", source.Type)
	}
	if !slices.EqualFunc(source.Shape, p.shape, func(a int64, b int) bool { return a == int64(b) }) {
		return tensor{}, damaged("the weights %s have the shape %v, where config.json implies %v", p.from, source.Shape, p.shape)
	}
	made := tensor{Tensor: gguf.Tensor{Name: p.to, Shape: slices.Clone(source.Shape)}, source: source}
	slices.Reverse(made.Shape)
	if made.Count()*source.width() != source.Offsets[1]-source.Offsets[0] {
		return tensor{}, damaged("the weights %s do not fill their shape", p.from)
	}
	if len(made.Shape) == 2 && made.Shape[0]%gguf.BlockLength == 0 {
		made.Type = gguf.Q8
	}
	if p.rotated {
		made.headRows = int64(headSize)
	}
	return made, nil
}

// buffers are reused from one chunk to the next.
type buffers struct {
	raw    []byte
	values []float32
}

// each hands over the tensor's numbers in the result's order, some whole rows at a time.
func (t tensor) each(work *buffers, take func([]float32) error) error {
	if t.computed != nil {
		return take(t.computed)
	}
	file, err := os.Open(t.source.path)
	if err != nil {
		return err
	}
	defer file.Close()
	columns, width := t.Shape[0], t.source.width()
	rows, step := t.Count()/columns, max(1, chunkValues/columns)
	if t.headRows > 0 {
		step = t.headRows
	}
	for first := int64(0); first < rows; first += step {
		count := min(step, rows-first)
		work.raw = slices.Grow(work.raw[:0], int(count*columns*width))[:count*columns*width]
		work.values = slices.Grow(work.values[:0], int(count*columns))[:count*columns]
		if _, err := file.ReadAt(work.raw, t.source.start+first*columns*width); err != nil {
			return err
		}
		for row := range count {
			from := row
			if t.headRows > 0 {
				from = row/2 + row%2*t.headRows/2
			}
			t.source.decode(work.values[row*columns:][:columns], work.raw[from*columns*width:])
		}
		if err := take(work.values); err != nil {
			return err
		}
	}
	return nil
}
