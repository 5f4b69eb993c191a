// Package embed turns texts into vectors with all-MiniLM-L6-v2, which ONNX Runtime runs in a worker.
package embed

import (
	"context"
	"errors"
	"os"
	"sync"
	"time"
	"unicode"

	"hearth/backend/core"
	"hearth/backend/platform/worker"
)

const (
	// modelName is stored with every vector. Change it whenever the same text would get another vector.
	modelName = "all-MiniLM-L6-v2"

	idleTime  = 2 * time.Minute
	timeLimit = 2 * time.Minute
	// turnBytes is how much text a caller sends before others get their turn, so a query never waits for long.
	turnBytes = 6 << 10
	// maxTextBytes is far more than fills the window.
	maxTextBytes = 16 << 10

	// After maxFailures deaths in a row, the worker is left alone for restTime.
	maxFailures = 3
	restTime    = 5 * time.Minute
)

// Embedder may be used by several goroutines. It starts nothing until it is asked for a vector.
type Embedder struct {
	library string
	folder  func() string
	worker  *worker.Client[request, reply]

	mu       sync.Mutex
	failure  error
	failedAt time.Time
}

// New makes an Embedder. library is the path of ONNX Runtime; folder gives the model's folder, or "" while there is none.
func New(library string, folder func() string) *Embedder {
	return &Embedder{library: library, folder: folder, worker: worker.NewClient[request, reply](WorkerName, idleTime)}
}

// Model names the model, or is "" while it is not installed.
func (e *Embedder) Model() string {
	if e.folder() == "" {
		return ""
	}
	return modelName
}

// Fluency is the share of a text's letters that are Latin: the model learnt English, and little of other scripts.
func (e *Embedder) Fluency(text string) float64 {
	var latin, letters float64
	for _, r := range text {
		switch {
		case unicode.Is(unicode.Latin, r):
			latin++
			letters++
		case unicode.Is(unicode.Han, r):
			// An ideograph says about as much as a short word.
			letters += 3
		case unicode.IsLetter(r):
			letters++
		}
	}
	return latin / max(letters, 1)
}

// Embed gives a vector of length 1 for each text. What does not fit the model's window is left out.
func (e *Embedder) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	vectors := make([][]float32, len(texts))
	for order := longestFirst(texts); len(order) > 0; {
		var turn request
		for size := 0; len(turn.Texts) < len(order) && size < turnBytes; {
			text := texts[order[len(turn.Texts)]]
			turn.Texts = append(turn.Texts, text[:min(len(text), maxTextBytes)])
			size += len(text) + 1
		}
		answer, err := e.call(ctx, turn)
		if err != nil {
			return nil, err
		}
		for i, vector := range answer.Vectors {
			vectors[order[i]] = vector
		}
		order = order[len(turn.Texts):]
	}
	return vectors, nil
}

// RuntimeVersion loads ONNX Runtime in the worker, and gives its version.
func (e *Embedder) RuntimeVersion(ctx context.Context) (string, error) {
	answer, err := e.call(ctx, request{})
	return answer.RuntimeVersion, err
}

// Retry lets a worker that kept dying start again at once.
func (e *Embedder) Retry() { e.setFailure(nil) }

// Close ends the worker.
func (e *Embedder) Close() { e.worker.Close() }

func (e *Embedder) call(ctx context.Context, asked request) (answer reply, err error) {
	if err := e.recentFailure(); err != nil {
		return answer, err
	}
	for range maxFailures {
		answer, err = e.worker.Call(ctx, timeLimit, asked, e.library, e.folder())
		if _, died := errors.AsType[*worker.Died](err); died {
			continue
		}
		if errors.Is(err, os.ErrDeadlineExceeded) {
			err = errors.New("it did not answer")
			break
		}
		return answer, err
	}
	err = core.Fail(core.CodeEngine, "The search model keeps stopping: %v.", err).
		Try("Close other programs to free memory, then choose Try again on the Documents screen.")
	e.setFailure(err)
	return answer, err
}

func (e *Embedder) setFailure(err error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.failure, e.failedAt = err, time.Now()
}

func (e *Embedder) recentFailure() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if time.Since(e.failedAt) > restTime {
		return nil
	}
	return e.failure
}
