package agent

import (
	"encoding/json"
	"hash/maphash"
	"strings"
	"unicode"

	"hearth/backend/core"
)

const (
	// After this many steps in a row that brought nothing new, the model is told so; after stopAfter, it is stopped.
	warnAfter = 2
	stopAfter = 4
	// A call whose result keeps changing, or a tool that keeps failing, gets this many tries before it counts as stale.
	freeTries = 3

	repeatWarning = "You are repeating steps that bring nothing new. Do not make this call again: answer with what you have, or try something different."
)

// repeats notices a model that goes round in circles, of any length.
type repeats struct {
	seed       maphash.Seed
	results    map[uint64]bool
	calls      map[uint64]int
	failures   int
	stepIsNew  bool
	staleSteps int
	warned     bool
}

func (r *repeats) beginStep() {
	if r.results == nil {
		r.seed, r.results, r.calls = maphash.MakeSeed(), map[uint64]bool{}, map[uint64]int{}
	}
	r.stepIsNew = false
}

func (r *repeats) see(card core.Outcome) {
	call := card.Call.Name + " " + canonical(card.Call.Arguments)
	callKey, resultKey := maphash.String(r.seed, call), maphash.String(r.seed, call+"\x00"+card.Result.Text)
	if sources := card.Result.Sources; len(sources) > 0 {
		resultKey = r.passagesKey(sources)
	}
	if r.failures++; card.Status == core.CallDone {
		r.failures = 0
	}
	r.calls[callKey]++
	if !r.results[resultKey] && r.calls[callKey] <= freeTries && r.failures <= freeTries {
		r.stepIsNew = true
	}
	r.results[resultKey] = true
}

// passagesKey is the same for the same passages in any order, however the search for them was worded.
func (r *repeats) passagesKey(sources []core.Source) (key uint64) {
	for _, source := range sources {
		key += maphash.Comparable(r.seed, source)
	}
	return key
}

// endStep gives the warning for the model, once.
func (r *repeats) endStep() string {
	if r.staleSteps++; r.stepIsNew {
		r.staleSteps = 0
	}
	if r.staleSteps < warnAfter || r.warned {
		return ""
	}
	r.warned = true
	return repeatWarning
}

func (r *repeats) hopeless() bool { return r.staleSteps >= stopAfter }

// canonical makes arguments that differ only in spacing or order the same.
func canonical(arguments string) string {
	var value any
	if json.Unmarshal([]byte(arguments), &value) != nil {
		return arguments
	}
	data, _ := json.Marshal(value) // It was just decoded.
	return string(data)
}

const (
	// Text is looping when its last loopBytes are one phrase over and over.
	loopBytes = 2000
	// Whatever is streamed is looping when its last longLoopBytes are: a paragraph, blank lines, a call's arguments.
	longLoopBytes = 16000
	// loopCheckEvery is how many new bytes are streamed between checks.
	loopCheckEvery = 200
	// A reply in fewer pieces was written before it was sent, so there is no wait to cut short.
	fewestLoopPieces = 8
	loopRounds       = 4
)

// isLooping spots the endless phrase that small models fall into. Rows of zeros or dashes do not count.
func isLooping(text string) bool {
	return endsInRounds(text, loopBytes) && strings.ContainsFunc(text[len(text)-loopBytes:], unicode.IsLetter)
}

// endsInRounds reports whether the last size bytes of text are one stretch, at least loopRounds times.
func endsInRounds(text string, size int) bool {
	if len(text) < size {
		return false
	}
	tail := text[len(text)-size:]
	// With any such period, the start of the tail comes again within the first round.
	period := 1 + strings.Index(tail[1:], tail[:size-size/loopRounds])
	return period > 0 && tail[period:] == tail[:size-period]
}
