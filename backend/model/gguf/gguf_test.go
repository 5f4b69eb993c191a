package gguf

import (
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"hearth/backend/core"
)

func TestHalves(t *testing.T) {
	for half, value := range map[uint16]float32{0x3c00: 1, 0xc000: -2, 0x7bff: 65504, 0x0001: 0x1p-24, 0x0400: 0x1p-14, 0x7c00: float32(math.Inf(1))} {
		require.Equal(t, value, FromHalf(half))
	}
	for half := range uint16(0x7bff) {
		between := (FromHalf(half) + FromHalf(half+1)) / 2
		if ToHalf(FromHalf(half)) != half || ToHalf(between) != half+half%2 {
			t.Fatalf("%#x does not round to nearest, even in a tie", half)
		}
	}
}

func TestQ8IsWithinHalfAStep(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		values := rapid.SliceOfN(rapid.Float32Range(-1000, 1000), BlockLength, BlockLength).Draw(r, "values")
		packed, finite := Q8.Append(nil, values)
		require.True(r, finite)
		scale := FromHalf(binary.LittleEndian.Uint16(packed))
		for i, value := range values {
			require.InDelta(r, value, scale*float32(int8(packed[2+i])), float64(peak(values))/127*0.57+1e-5)
		}
	})
}

func TestReadGivesBackTheHeaderAndSurvivesAnyDamage(t *testing.T) {
	tensors := []Tensor{{"a", []int64{3}, F32, 0}, {"b", []int64{32, 2}, Q8, 32}}
	header := Header(Metadata{"name": "né", "n": 7, "f": 0.5, "b": true, "s": []string{"x", ""}, "i": []int32{1}, "fs": []float32{2}}, tensors)
	whole, path := slices.Concat(header, make([]byte, 32+68)), filepath.Join(t.TempDir(), "m.gguf")
	read := func(content []byte) (*File, error) {
		require.NoError(t, os.WriteFile(path, content, 0o600))
		return Read(path)
	}
	file, err := read(whole)
	require.NoError(t, err)
	require.Equal(t, &File{map[string]string{"name": "né"}, map[string]int64{"n": 7, "b": 1}, tensors, int64(len(header))}, file)
	for length := 4; length < len(whole); length++ {
		_, err := read(whole[:length])
		require.True(t, core.HasCode(err, core.CodeDamaged), "cut at %d: %v", length, err)
	}
	rapid.Check(t, func(r *rapid.T) {
		changed := slices.Clone(whole)
		changed[rapid.IntRange(0, len(header)-1).Draw(r, "at")] = rapid.Byte().Draw(r, "to")
		_, err := read(changed)
		require.False(r, core.HasCode(err, core.CodeInternal))
	})
}
