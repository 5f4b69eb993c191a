package gguf

import (
	"encoding/binary"
	"math"
)

// BlockLength is how many numbers share a scale in Q8.
const BlockLength = 32

const (
	signBit = 1 << 31
	// largest is the greatest magnitude whose block scale fits 16 bits.
	largest = 65504 * 127
)

// Append packs values as t. It reports false if one is infinite or not a number, as after training that diverged.
func (t Type) Append(out []byte, values []float32) ([]byte, bool) {
	if t == F32 {
		for _, value := range values {
			out = binary.LittleEndian.AppendUint32(out, math.Float32bits(value))
		}
		return out, peak(values) <= math.MaxFloat32
	}
	for ; len(values) > 0; values = values[BlockLength:] {
		block := (*[BlockLength]float32)(values)
		top := peak(block[:])
		if usable := top <= largest; !usable {
			return out, false
		}
		scale := top / 127
		var inverse float32
		if scale > 1e-30 {
			inverse = 1 / scale
		}
		var packed [2 + BlockLength]byte
		binary.LittleEndian.PutUint16(packed[:], ToHalf(scale))
		for i, value := range block {
			scaled := float64(float32(value * inverse))
			packed[2+i] = byte(int32(scaled + math.Copysign(0.5, scaled)))
		}
		out = append(out, packed[:]...)
	}
	return out, true
}

// peak is the greatest magnitude. Compared as bits, NaN is greater than any number.
func peak(values []float32) float32 {
	var top uint32
	for _, value := range values {
		top = max(top, math.Float32bits(value)&^signBit)
	}
	return math.Float32frombits(top)
}

// ToHalf gives the nearest 16-bit float, the even one in a tie, for a value within their range.
func ToHalf(value float32) uint16 {
	bits := math.Float32bits(value)
	sign, magnitude := uint16(bits>>16)&0x8000, bits&^signBit
	if size := math.Float32frombits(magnitude); size < 0x1p-14 {
		return sign | uint16(math.RoundToEven(float64(size)*0x1p24))
	}
	rounded := magnitude + 0xfff + magnitude>>13&1
	return sign | uint16(rounded>>13-(127-15)<<10)
}

// FromHalf widens a 16-bit float.
func FromHalf(half uint16) float32 {
	sign, rest := uint32(half&0x8000)<<16, uint32(half&0x7fff)
	switch rest >> 10 {
	case 0:
		return math.Float32frombits(sign | math.Float32bits(float32(rest)*0x1p-24))
	case 31:
		return math.Float32frombits(sign | 0xff<<23 | rest<<13)
	}
	return math.Float32frombits(sign | (rest+(127-15)<<10)<<13)
}
