package llm

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
)

// callNumbers tells a stream's calls apart. Some servers give every call index 0, and only its id is new; some give
// no id either.
type callNumbers []*streamedCall

type streamedCall struct {
	index     int
	id        string
	arguments []byte
}

// piece adds to the call that it continues, or begins one.
func (c *callNumbers) piece(index int, id, name, arguments string) *CallPiece {
	number := len(*c)
	for i, known := range slices.Backward(*c) {
		if known.index == index && (id == "" || id == known.id) {
			if beginsAnew := name != "" && strings.HasPrefix(arguments, "{") && known.isWhole(); !beginsAnew {
				number = i
			}
			break
		}
	}
	if number == len(*c) {
		*c = append(*c, &streamedCall{index: index, id: id})
	}
	call := (*c)[number]
	call.arguments = append(call.arguments, arguments...)
	return &CallPiece{Number: number, Name: name, Arguments: arguments}
}

func (c *streamedCall) isWhole() bool {
	return bytes.HasSuffix(bytes.TrimSpace(c.arguments), []byte("}")) && json.Valid(c.arguments)
}
