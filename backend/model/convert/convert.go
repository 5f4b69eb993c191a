// Package convert turns a folder of safetensors into a GGUF file with 8-bit weights, a few rows at a time.
package convert

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"hearth/backend/core"
	"hearth/backend/model/gguf"
)

const (
	maxJSONBytes = 128 << 20
	// chunkValues bounds the numbers in memory at once.
	chunkValues = 1 << 18
	fileTypeQ8  = 7
)

// SettingsFiles are the files beside the weights that a conversion reads, where they exist.
func SettingsFiles() []string {
	return []string{
		"config.json", "generation_config.json", "adapter_config.json", indexFile,
		"tokenizer.json", "tokenizer_config.json", "chat_template.jinja", "chat_template.json",
	}
}

// Model is a folder whose architecture and tokenizer can be converted.
type Model struct {
	dir      string
	config   config
	metadata gguf.Metadata
}

// Open reads everything but the weights, so that a model can be refused before those are downloaded.
func Open(dir string) (*Model, error) {
	config, err := readConfig(dir)
	if err != nil {
		return nil, err
	}
	metadata, err := readTokenizer(dir, config)
	if err != nil {
		return nil, err
	}
	maps.Copy(metadata, config.metadata())
	return &Model{dir, config, metadata}, nil
}

// EstimateSize bounds the result's size from that of 16-bit or 32-bit weights.
func EstimateSize(weightBytes int64) int64 { return weightBytes*17/32 + 16<<20 }

// Size is the result's size, to within a few bytes a tensor.
func (m *Model) Size() (int64, error) {
	tensors, err := m.tensors()
	total := int64(len(gguf.Header(m.metadata, nil)))
	for _, tensor := range tensors {
		total += tensor.Size()
	}
	return total, err
}

// Write converts the model, telling progress how many bytes it has written.
func (m *Model) Write(ctx context.Context, to io.Writer, progress func(written int64)) error {
	tensors, err := m.tensors()
	if err != nil {
		return err
	}
	described := make([]gguf.Tensor, len(tensors))
	for i, tensor := range tensors {
		described[i] = tensor.Tensor
	}
	out := bufio.NewWriterSize(to, 1<<20)
	var written int64
	write := func(data []byte) error {
		if _, err := out.Write(data); err != nil {
			return err
		}
		written += int64(len(data))
		progress(written)
		return ctx.Err()
	}
	if err := write(gguf.Header(m.metadata, described)); err != nil {
		return err
	}
	var packed []byte
	var work buffers
	for _, tensor := range tensors {
		err := tensor.each(&work, func(values []float32) error {
			var finite bool
			if packed, finite = tensor.Type.Append(packed[:0], values); !finite {
				return damaged("its weights %s hold numbers that are infinite or undefined", tensor.source.name)
			}
			return write(packed)
		})
		if err == nil {
			err = write(gguf.Padding(tensor.Size()))
		}
		if err != nil {
			return err
		}
	}
	return out.Flush()
}

// readJSON reports whether the file exists.
func readJSON(dir, name string, into any) (bool, error) {
	text, found, err := readText(dir, name)
	if !found || err != nil {
		return found, err
	}
	if err := json.Unmarshal(text, into); err != nil {
		return true, damaged("%s cannot be read (%v)", name, err)
	}
	return true, nil
}

func readText(dir, name string) ([]byte, bool, error) {
	path := filepath.Join(dir, name)
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, false, nil
	case err != nil:
		return nil, false, err
	case info.Size() > maxJSONBytes || !info.Mode().IsRegular():
		return nil, true, damaged("%s is not a text file of at most 128 MB", name)
	}
	text, err := os.ReadFile(path)
	if bytes.HasPrefix(text, []byte(lfsPointer)) {
		return nil, true, notPulled(name)
	}
	return bytes.TrimPrefix(text, []byte("\xef\xbb\xbf")), true, err
}

const lfsPointer = "version "

func notPulled(name string) error {
	return core.Fail(core.CodeDamaged, "%s is only a pointer to the real file, left by git.", name).
		Try("Run `git lfs pull` in the model's folder, then import it again.")
}

func damaged(format string, args ...any) error {
	return core.Fail(core.CodeDamaged, "This model is incomplete or damaged: "+format+".", args...).
		Try("Save or download it again, with its tokenizer, then import it.")
}

func unsupported(format string, args ...any) error {
	return core.Fail(core.CodeUnsupported, "Hearth cannot convert this model: "+format+".", args...).
		Try("Import a GGUF version of it instead; llama.cpp's convert_hf_to_gguf.py makes one.")
}
