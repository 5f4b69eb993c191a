package undo

import (
	"crypto/sha256"
	"encoding/binary"
	"io/fs"

	"hearth/backend/core"
)

// kind is stored, so its values never change.
type kind byte

const (
	absent kind = iota
	file
	folder
	link
	// special is a pipe, socket or device, which can be removed but not made.
	special
	// unkept is too large or cannot be read. With no copy of it, an undo neither makes nor removes it.
	unkept
	// skipped is a denied place.
	skipped
)

type digest [sha256.Size]byte

// state is what is at one path.
type state struct {
	kind kind
	mode fs.FileMode
	size int64
	// modified, in Unix nanoseconds, is restored with a file, but does not by itself make a change.
	modified int64
	content  digest
	target   string
}

func (s state) same(other state) bool {
	if s.kind != unkept {
		s.modified = other.modified
	}
	return s == other
}

func (s state) appendTo(data []byte) []byte {
	data = binary.AppendVarint(append(data, byte(s.kind)), int64(s.mode))
	switch s.kind {
	case file:
		return append(binary.AppendVarint(binary.AppendVarint(data, s.size), s.modified), s.content[:]...)
	case unkept:
		return binary.AppendVarint(binary.AppendVarint(data, s.size), s.modified)
	case link:
		return appendText(data, s.target)
	}
	return data
}

func appendText(data []byte, text string) []byte {
	return append(binary.AppendVarint(data, int64(len(text))), text...)
}

// Scan implements sql.Scanner.
func (s *state) Scan(column any) error {
	data, _ := column.([]byte)
	d := newDecoder(data)
	*s = d.state()
	return d.end()
}

// decoder reads what appendTo wrote. Once the data has run out, it gives zeros.
type decoder struct {
	data []byte
	// whole is data as one string, of which names are parts.
	whole   string
	damaged bool
}

func newDecoder(data []byte) *decoder { return &decoder{data: data, whole: string(data)} }

func (d *decoder) take(count int64) string {
	if count < 0 || count > int64(len(d.data)) {
		d.data, d.damaged = nil, true
		return ""
	}
	taken := d.whole[len(d.whole)-len(d.data):][:count]
	d.data = d.data[count:]
	return taken
}

func (d *decoder) number() int64 {
	number, size := binary.Varint(d.data)
	if size <= 0 {
		size = -1
	}
	d.take(int64(size))
	return number
}

func (d *decoder) state() (s state) {
	if first := d.take(1); first != "" {
		s.kind, s.mode = kind(first[0]), fs.FileMode(d.number())
	}
	switch s.kind {
	case file:
		s.size, s.modified = d.number(), d.number()
		copy(s.content[:], d.take(sha256.Size))
	case unkept:
		s.size, s.modified = d.number(), d.number()
	case link:
		s.target = d.take(d.number())
	}
	return s
}

func (d *decoder) end() error {
	if d.damaged || len(d.data) > 0 {
		return damaged("a list of files")
	}
	return nil
}

func damaged(what string) *core.Problem {
	return core.Fail(core.CodeDamaged, "Hearth's copy of %s is missing or damaged.", what).Try("Restore the files from a backup, if you have one.")
}
