//go:build full

package convert

import (
	"bytes"
	"encoding/json"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"hearth/backend/core"
	"hearth/backend/model/engine"
	"hearth/backend/model/llamacpp"
	"hearth/tests/kit"
	"hearth/tests/kit/modelkit"
)

// load runs the converted model in the real engine, and gives a way to post to it.
func load(t *testing.T, tiny *modelkit.Tiny) func(path string, body object, into any) {
	server, err := llamacpp.Places{Folders: llamacpp.SystemFolders(), Cache: kit.ModelCache(t)}.Find()
	require.NoError(t, err)
	supervisor := engine.New(engine.SystemClock(), func() time.Duration { return time.Hour }, func() {})
	t.Cleanup(supervisor.Close)
	spec := engine.Spec{ID: "tiny", Name: "Tiny", Server: server.Path, Weights: convertToFile(t, tiny), Context: 2048, Threads: 1}
	lease, err := supervisor.Acquire(t.Context(), spec, func(core.Progress) {})
	require.NoError(t, err)
	return func(path string, body object, into any) {
		text, _ := json.Marshal(body)
		request, _ := http.NewRequest(http.MethodPost, strings.TrimSuffix(lease.URL, "/v1")+path, bytes.NewReader(text))
		request.Header.Set("Authorization", "Bearer "+lease.Key)
		response, err := lease.HTTP.Do(request)
		require.NoError(t, err)
		defer response.Body.Close()
		require.Equal(t, http.StatusOK, response.StatusCode)
		require.NoError(t, json.NewDecoder(response.Body).Decode(into))
	}
}

func TestTheEngineComputesWhatTheOriginalWeightsWould(t *testing.T) {
	var prompt []int
	for _, letter := range []byte("Order and position matter in this prompt, from its start to its end.") {
		prompt = append(prompt, int(letter))
	}
	for _, name := range []string{"Llama", "Llama 3", "Mistral", "Qwen2", "Qwen3"} {
		t.Run(name, func(t *testing.T) {
			tiny, speed := modelkit.NewTiny(strings.Fields(name)[0]), func(frequency float64) float64 { return frequency }
			if name == "Llama 3" {
				tiny.Config["rope_scaling"] = object{"rope_type": "llama3", "factor": 8, "low_freq_factor": 1, "high_freq_factor": 4, "original_max_position_embeddings": 64}
				speed = func(frequency float64) float64 {
					switch wavelength := 2 * math.Pi / frequency; {
					case wavelength < 64/4:
						return frequency
					case wavelength > 64:
						return frequency / 8
					default:
						smooth := (64/wavelength - 1) / 3
						return (1-smooth)*frequency/8 + smooth*frequency
					}
				}
			}
			var answer struct {
				Steps []struct {
					Top []struct {
						ID      int
						Logprob float64
					} `json:"top_logprobs"`
				} `json:"completion_probabilities"`
			}
			// The grammar keeps the sampled token printable. The probabilities are from before sampling.
			load(t, tiny)("/completion", object{"prompt": prompt, "n_predict": 1, "n_probs": 100, "grammar": `root ::= [a-z]+`}, &answer)
			want := forward(tiny, prompt, speed)
			require.Len(t, answer.Steps[0].Top, 100)
			var worst float64
			for _, token := range answer.Steps[0].Top {
				worst = max(worst, math.Abs(want[token.ID]-token.Logprob))
			}
			t.Logf("greatest difference in log probability: %.3f", worst)
			require.Less(t, worst, 0.15)
		})
	}
}

// Each file in testdata holds a small tokenizer, some texts, and the ids that Hugging Face's tokenizers gives them.
func TestTheEngineCutsTextAsTheOriginalTokenizerWould(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.json")
	require.Len(t, paths, 6)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			var sample struct {
				Tokenizer object
				Size      int
				Texts     map[string][]int
			}
			text, _ := os.ReadFile(path)
			require.NoError(t, json.Unmarshal(text, &sample))
			tiny := modelkit.NewTiny("Llama")
			tiny.Tokenizer, tiny.Config["vocab_size"], tiny.TokenizerConfig["bos_token"] = sample.Tokenizer, sample.Size, "<s>"
			tiny.Weights["model.embed_tokens.weight"] = modelkit.Weights{Shape: []int{sample.Size, modelkit.Hidden}, Values: make([]float32, sample.Size*modelkit.Hidden)}
			delete(tiny.Weights, "lm_head.weight")
			post := load(t, tiny)
			for text, want := range sample.Texts {
				var got struct{ Tokens []int }
				post("/tokenize", object{"content": text, "add_special": true}, &got)
				require.Equal(t, want, got.Tokens, text)
			}
		})
	}
}
