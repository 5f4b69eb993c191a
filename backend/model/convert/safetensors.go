package convert

import (
	"encoding/binary"
	"encoding/json"
	"io"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hearth/backend/core"
	"hearth/backend/model/gguf"
)

const indexFile = "model.safetensors.index.json"

// stored is a tensor in a safetensors file.
type stored struct {
	Type    string   `json:"dtype"`
	Shape   []int64  `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"`

	name, path string
	start      int64
}

// WeightFiles chooses the model's weights from the names of the files that belong in dir. It reads only the index.
func WeightFiles(dir string, names []string) ([]string, error) {
	var index struct {
		Files map[string]string `json:"weight_map"`
	}
	if slices.Contains(names, "model.safetensors") {
		return []string{"model.safetensors"}, nil
	}
	if _, err := readJSON(dir, indexFile, &index); err != nil {
		return nil, err
	}
	if shards := slices.Compact(slices.Sorted(maps.Values(index.Files))); len(shards) > 0 {
		for _, shard := range shards {
			if !slices.Contains(names, shard) {
				return nil, damaged("%s is missing", shard)
			}
		}
		return shards, nil
	}
	if slices.Contains(names, "adapter_config.json") {
		return nil, errAdapter()
	}
	shards := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return !strings.HasSuffix(name, ".safetensors") || strings.HasPrefix(name, ".")
	})
	if len(shards) == 0 {
		return nil, core.Fail(core.CodeUnsupported, "This model has no weights in the safetensors format. Hearth does not read .bin or .pt files, which can hold programs.").
			Try("Save it again with safe_serialization=True, or import a GGUF version.")
	}
	return shards, nil
}

func readWeights(dir string) (map[string]stored, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	shards, err := WeightFiles(dir, names)
	weights := map[string]stored{}
	for i := 0; err == nil && i < len(shards); i++ {
		err = readShard(filepath.Join(dir, shards[i]), weights)
	}
	return weights, err
}

func readShard(path string, weights map[string]stored) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	var prefix [8]byte
	_, err = io.ReadFull(file, prefix[:])
	if string(prefix[:]) == lfsPointer {
		return notPulled(filepath.Base(path))
	}
	length := int64(binary.LittleEndian.Uint64(prefix[:]))
	var header map[string]json.RawMessage
	if err != nil || length < 0 || length > maxJSONBytes || json.NewDecoder(io.LimitReader(file, length)).Decode(&header) != nil {
		return damaged("%s is not a safetensors file", filepath.Base(path))
	}
	delete(header, "__metadata__")
	for name, description := range header {
		tensor := stored{name: name, path: path}
		if json.Unmarshal(description, &tensor) != nil || tensor.Offsets[0] < 0 || tensor.Offsets[1] > info.Size()-8-length {
			return damaged("%s is shorter than it should be", filepath.Base(path))
		}
		tensor.start = 8 + length + tensor.Offsets[0]
		weights[name] = tensor
	}
	return nil
}

// width is the bytes of one number, or 0 for a type that cannot be converted.
func (s stored) width() int64 { return map[string]int64{"BF16": 2, "F16": 2, "F32": 4}[s.Type] }

func (s stored) decode(values []float32, raw []byte) {
	le := binary.LittleEndian
	switch s.Type {
	case "BF16":
		for i := range values {
			values[i] = math.Float32frombits(uint32(le.Uint16(raw[2*i:])) << 16)
		}
	case "F16":
		for i := range values {
			values[i] = gguf.FromHalf(le.Uint16(raw[2*i:]))
		}
	default:
		for i := range values {
			values[i] = math.Float32frombits(le.Uint32(raw[4*i:]))
		}
	}
}
