// Package gguf reads and writes the header of llama.cpp's model files, and packs their numbers.
package gguf

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"
)

const (
	magic     = "GGUF"
	version   = 3
	alignment = 32
)

// The format's codes for the types of metadata.
const (
	kindUint32  = 4
	kindInt32   = 5
	kindFloat32 = 6
	kindBool    = 7
	kindString  = 8
	kindArray   = 9
)

// Type is how a tensor's numbers are stored.
type Type uint32

// The types that Hearth writes.
const (
	F32 Type = 0
	Q8  Type = 8
)

// Metadata holds values of type int, float64, bool, string, []string, []int32 and []float32.
type Metadata map[string]any

// Tensor describes a block of numbers.
type Tensor struct {
	Name string
	// Shape starts with the length of a row.
	Shape []int64
	Type  Type
	// Offset is from the end of the header. Header works it out, and Read gives it.
	Offset int64
}

// Count is how many numbers the tensor holds.
func (t Tensor) Count() int64 {
	count := int64(1)
	for _, length := range t.Shape {
		count *= length
	}
	return count
}

// Size is the tensor's bytes without padding, or 0 for a type that this package does not know.
func (t Tensor) Size() int64 {
	// Numbers in a block, and its bytes: F32, F16, Q4_0, Q4_1, Q5_0, Q5_1, Q8_0, Q2_K to Q6_K, BF16.
	blocks := map[Type][2]int64{
		0: {1, 4}, 1: {1, 2}, 2: {32, 18}, 3: {32, 20}, 6: {32, 22}, 7: {32, 24}, 8: {32, 34},
		10: {256, 84}, 11: {256, 110}, 12: {256, 144}, 13: {256, 176}, 14: {256, 210}, 30: {1, 2},
	}
	block, known := blocks[t.Type]
	if !known {
		return 0
	}
	return t.Count() / block[0] * block[1]
}

// Padding gives the zeros that follow a header or a tensor of that size.
func Padding(size int64) []byte { return make([]byte, -size&(alignment-1)) }

// Header is the start of a file. The tensors' data follows in the same order, each with its Padding.
func Header(metadata Metadata, tensors []Tensor) []byte {
	le := binary.LittleEndian
	out := le.AppendUint32([]byte(magic), version)
	out = le.AppendUint64(le.AppendUint64(out, uint64(len(tensors))), uint64(len(metadata)))
	for _, key := range slices.Sorted(maps.Keys(metadata)) {
		out = appendValue(appendString(out, key), metadata[key])
	}
	var offset int64
	for _, tensor := range tensors {
		out = le.AppendUint32(appendString(out, tensor.Name), uint32(len(tensor.Shape)))
		for _, length := range tensor.Shape {
			out = le.AppendUint64(out, uint64(length))
		}
		out = le.AppendUint64(le.AppendUint32(out, uint32(tensor.Type)), uint64(offset))
		offset += tensor.Size() + int64(len(Padding(tensor.Size())))
	}
	return append(out, Padding(int64(len(out)))...)
}

func appendString(out []byte, text string) []byte {
	return append(binary.LittleEndian.AppendUint64(out, uint64(len(text))), text...)
}

func appendValue(out []byte, value any) []byte {
	le := binary.LittleEndian
	array := func(kind uint32, length int) []byte {
		return le.AppendUint64(le.AppendUint32(le.AppendUint32(out, kindArray), kind), uint64(length))
	}
	switch value := value.(type) {
	case int:
		return le.AppendUint32(le.AppendUint32(out, kindUint32), uint32(value))
	case float64:
		return le.AppendUint32(le.AppendUint32(out, kindFloat32), math.Float32bits(float32(value)))
	case bool:
		out, _ = binary.Append(le.AppendUint32(out, kindBool), le, value)
	case string:
		return appendString(le.AppendUint32(out, kindString), value)
	case []int32:
		out, _ = binary.Append(array(kindInt32, len(value)), le, value)
	case []float32:
		out, _ = binary.Append(array(kindFloat32, len(value)), le, value)
	case []string:
		out = array(kindString, len(value))
		for _, text := range value {
			out = appendString(out, text)
		}
	default:
		panic(fmt.Sprintf("gguf: metadata of type %T", value))
	}
	return out
}
