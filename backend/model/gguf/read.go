package gguf

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"path/filepath"

	"hearth/backend/core"
)

// Real headers stay far below these; a damaged one must not make Read allocate or loop at length.
const (
	maxStringBytes = 64 << 20
	maxHeaderBytes = 512 << 20
	maxEntries     = 1 << 17
)

// File is a model file's header.
type File struct {
	// Strings and Numbers hold the metadata that is text, or a whole number. Lists are left out.
	Strings map[string]string
	Numbers map[string]int64
	Tensors []Tensor
	// DataStart is where the tensors' data begins.
	DataStart int64
}

// Read reads the header of the file at path, and checks that the file is as long as the header says.
func Read(path string) (*File, error) {
	in, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	info, err := in.Stat()
	if err != nil {
		return nil, err
	}
	r := &reader{in: bufio.NewReaderSize(io.LimitReader(in, maxHeaderBytes), 64<<10), size: info.Size()}
	if r.number(4) != int64(binary.LittleEndian.Uint32([]byte(magic))) {
		return nil, core.Fail(core.CodeUnsupported, "%s is not a model in the GGUF format.", filepath.Base(path)).
			Try("Choose a .gguf file, or a folder with config.json and .safetensors files.")
	}
	if found := r.number(4); r.err == nil && found != 2 && found != version {
		return nil, core.Fail(core.CodeUnsupported, "%s is in version %d of the GGUF format, which the engine does not read.", filepath.Base(path), found).
			Try("Download a current copy of the model.")
	}
	file := r.header()
	for _, tensor := range file.Tensors {
		if tensor.Offset < 0 || tensor.Size() < 0 || tensor.Offset > info.Size()-file.DataStart-max(tensor.Size(), 1) {
			r.err = io.ErrUnexpectedEOF
		}
	}
	if r.err != nil {
		return nil, core.Fail(core.CodeDamaged, "%s is incomplete or damaged.", filepath.Base(path)).
			Try("Download or copy it again.").Because(r.err)
	}
	return file, nil
}

var errImplausible = errors.New("a length in the header is implausible")

// reader keeps its first error, after which it gives zeros.
type reader struct {
	in             *bufio.Reader
	position, size int64
	err            error
}

func (r *reader) header() *File {
	file := &File{Strings: map[string]string{}, Numbers: map[string]int64{}}
	tensors, entries := r.length(8, maxEntries), r.length(8, maxEntries)
	for ; entries > 0 && r.err == nil; entries-- {
		key := r.text()
		switch kind := r.number(4); kind {
		case kindString:
			file.Strings[key] = r.text()
		case kindArray:
			r.skipArray()
		default:
			if value := r.number(r.width(kind)); kind != kindFloat32 {
				file.Numbers[key] = value
			}
		}
	}
	for ; tensors > 0 && r.err == nil; tensors-- {
		tensor := Tensor{Name: r.text()}
		for range r.length(4, 4) {
			tensor.Shape = append(tensor.Shape, r.length(8, 1<<40))
		}
		tensor.Type, tensor.Offset = Type(r.number(4)), r.number(8)
		file.Tensors = append(file.Tensors, tensor)
	}
	step := int64(alignment)
	if own := file.Numbers["general.alignment"]; own > 0 && own <= 1<<20 {
		step = own
	}
	file.DataStart = (r.position + step - 1) / step * step
	return file
}

func (r *reader) skipArray() {
	kind, count := r.number(4), r.length(8, maxHeaderBytes)
	if kind != kindString {
		r.skip(count * int64(r.width(kind)))
		return
	}
	for ; count > 0 && r.err == nil; count-- {
		r.skip(r.length(8, maxStringBytes))
	}
}

func (r *reader) width(kind int64) int {
	widths := [...]int{1, 1, 2, 2, 4, 4, 4, 1, 0, 0, 8, 8, 8}
	if kind < int64(len(widths)) && widths[kind] > 0 {
		return widths[kind]
	}
	r.err = errImplausible
	return 0
}

func (r *reader) number(width int) int64 {
	var bytes [8]byte
	r.fill(bytes[:width])
	return int64(binary.LittleEndian.Uint64(bytes[:]))
}

func (r *reader) length(width int, limit int64) int64 {
	length := r.number(width)
	if length < 0 || length > limit {
		r.err = errImplausible
		return 0
	}
	return length
}

func (r *reader) text() string {
	bytes := make([]byte, r.length(8, min(maxStringBytes, r.size)))
	r.fill(bytes)
	return string(bytes)
}

func (r *reader) fill(bytes []byte) {
	if r.err == nil {
		_, r.err = io.ReadFull(r.in, bytes)
		r.position += int64(len(bytes))
	}
}

func (r *reader) skip(count int64) {
	if r.err == nil {
		_, r.err = r.in.Discard(int(count))
		r.position += count
	}
}
