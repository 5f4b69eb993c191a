package embed

import (
	"fmt"
	"math"
	"path/filepath"
	"runtime"
	"slices"

	"hearth/backend/core"
	"hearth/backend/model/onnx"
	"hearth/backend/platform/worker"
)

// WorkerName is the name under which Work must be given to process.AsWorker.
const WorkerName = "embed"

// maxThreads is where a model this small stops getting faster.
const maxThreads = 8

// request without texts loads only the library.
type request struct{ Texts []string }

type reply struct {
	RuntimeVersion string
	Vectors        [][]float32
}

// Work is the worker. Its arguments are the path of ONNX Runtime and the model's folder.
func Work(args []string) error {
	if len(args) != 2 {
		return fmt.Errorf("the %s worker takes a library and a folder", WorkerName)
	}
	var library *onnx.Runtime
	var loaded *model
	return worker.Serve(func(asked request) (answer reply, err error) {
		if library == nil {
			if library, err = onnx.Load(args[0]); err != nil {
				return answer, err
			}
		}
		answer.RuntimeVersion = library.Version
		if len(asked.Texts) == 0 {
			return answer, nil
		}
		if loaded == nil {
			loaded, err = loadModel(library, args[1])
		}
		if err == nil {
			answer.Vectors, err = loaded.embed(asked.Texts)
		}
		if err != nil {
			return answer, core.Fail(core.CodeEngine, "The search model in %s does not work: %v.", args[1], err).
				Try("Delete that folder, then download the search model again.")
		}
		return answer, nil
	})
}

type model struct {
	tokenizer *tokenizer
	session   *onnx.Session
}

func loadModel(library *onnx.Runtime, folder string) (*model, error) {
	tokenizer, err := loadTokenizer(filepath.Join(folder, "tokenizer.json"))
	if err != nil {
		return nil, err
	}
	session, err := library.Open(filepath.Join(folder, "model.onnx"), min(runtime.GOMAXPROCS(0), maxThreads))
	if err != nil {
		return nil, err
	}
	return &model{tokenizer, session}, nil
}

// batchTokens bounds one run of the model, padding included, and so its memory.
const batchTokens = 768

// embed runs texts of like length together, so that little work goes into padding.
func (m *model) embed(texts []string) ([][]float32, error) {
	encoded := make([][]int64, len(texts))
	for i, text := range texts {
		encoded[i] = m.tokenizer.encode(text)
	}
	vectors := make([][]float32, len(texts))
	for order := longestFirst(encoded); len(order) > 0; {
		width, count := len(encoded[order[0]]), 1
		for count < len(order) && (count+1)*width <= batchTokens && len(encoded[order[count]])*10 >= width*9 {
			count++
		}
		ids, mask := make([]int64, count*width), make([]int64, count*width)
		for row, i := range order[:count] {
			for column, id := range encoded[i] {
				ids[row*width+column], mask[row*width+column] = id, 1
			}
		}
		shape := []int64{int64(count), int64(width)}
		outputs, err := m.session.Run([]onnx.Input{
			onnx.NewInput("input_ids", ids, shape...),
			onnx.NewInput("attention_mask", mask, shape...),
			onnx.NewInput("token_type_ids", make([]int64, len(ids)), shape...),
		}, "last_hidden_state")
		if err != nil {
			return nil, err
		}
		states := outputs[0].Values
		size := len(states) / len(ids)
		for row, i := range order[:count] {
			vectors[i] = pool(states[row*width*size:][:len(encoded[i])*size], size)
		}
		order = order[count:]
	}
	return vectors, nil
}

func longestFirst[T string | []int64](items []T) []int {
	order := make([]int, len(items))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return len(items[b]) - len(items[a]) })
	return order
}

// pool gives the mean of the tokens' states, scaled to length 1.
func pool(states []float32, size int) []float32 {
	vector := make([]float32, size)
	for token := range slices.Chunk(states, size) {
		for i, value := range token {
			vector[i] += value
		}
	}
	var squares float64
	for _, value := range vector {
		squares += float64(value) * float64(value)
	}
	scale := float32(1 / max(math.Sqrt(squares), 1e-12))
	for i := range vector {
		vector[i] *= scale
	}
	return vector
}
