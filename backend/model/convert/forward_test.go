//go:build full

package convert

import (
	"fmt"
	"math"
	"slices"

	"hearth/tests/kit/modelkit"
)

// forward is Transformers' definition of these architectures, on the weights as they were before conversion. It gives
// each token's log probability of coming next. speed maps a rotation's frequency to the one that is used.
func forward(m *modelkit.Tiny, tokens []int, speed func(float64) float64) []float64 {
	linear := func(name string, x []float64) []float64 {
		weights, bias := m.Weights[name+".weight"], m.Weights[name+".bias"]
		out := make([]float64, weights.Shape[0])
		for row := range out {
			for column, value := range x {
				out[row] += value * float64(weights.Values[row*len(x)+column])
			}
			if bias.Values != nil {
				out[row] += float64(bias.Values[row])
			}
		}
		return out
	}
	norm := func(name string, x []float64) []float64 {
		out := slices.Clone(x)
		for i, weight := range m.Weights[name+".weight"].Values {
			out[i] *= float64(weight) / math.Sqrt(dot(x, x)/float64(len(x))+1e-5)
		}
		return out
	}
	heads := func(prefix string, x []float64, position int) (out [][]float64) {
		for head := range slices.Chunk(linear(prefix+"_proj", x), m.HeadSize) {
			head, half := norm(prefix+"_norm", head), m.HeadSize/2
			for i := range half {
				sin, cos := math.Sincos(float64(position) * speed(math.Pow(5000, -float64(i)/float64(half))))
				head[i], head[i+half] = head[i]*cos-head[i+half]*sin, head[i+half]*cos+head[i]*sin
			}
			out = append(out, head)
		}
		return out
	}
	var keys [modelkit.Layers][][][]float64
	var values [modelkit.Layers][][]float64
	x := make([]float64, modelkit.Hidden)
	for position, token := range tokens {
		for i := range x {
			x[i] = float64(m.Weights["model.embed_tokens.weight"].Values[token*len(x)+i])
		}
		for layer := range modelkit.Layers {
			prefix := fmt.Sprintf("model.layers.%d.", layer)
			in := norm(prefix+"input_layernorm", x)
			keys[layer] = append(keys[layer], heads(prefix+"self_attn.k", in, position))
			values[layer] = append(values[layer], linear(prefix+"self_attn.v_proj", in))
			var attended []float64
			for head, query := range heads(prefix+"self_attn.q", in, position) {
				shared, mixed := head*modelkit.KeyHeads/modelkit.Heads, make([]float64, m.HeadSize)
				var scores []float64
				for _, key := range keys[layer] {
					scores = append(scores, dot(query, key[shared])/math.Sqrt(float64(m.HeadSize)))
				}
				for earlier, score := range logSoftmax(scores) {
					add(mixed, values[layer][earlier][shared*m.HeadSize:], math.Exp(score))
				}
				attended = append(attended, mixed...)
			}
			add(x, linear(prefix+"self_attn.o_proj", attended), 1)
			in = norm(prefix+"post_attention_layernorm", x)
			up := linear(prefix+"mlp.up_proj", in)
			for i, gate := range linear(prefix+"mlp.gate_proj", in) {
				up[i] *= gate / (1 + math.Exp(-gate))
			}
			add(x, linear(prefix+"mlp.down_proj", up), 1)
		}
	}
	return logSoftmax(linear("lm_head", norm("model.norm", x)))
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

func add(to, from []float64, times float64) {
	for i := range to {
		to[i] += from[i] * times
	}
}

func logSoftmax(scores []float64) []float64 {
	var total float64
	for _, score := range scores {
		total += math.Exp(score)
	}
	for i := range scores {
		scores[i] -= math.Log(total)
	}
	return scores
}
