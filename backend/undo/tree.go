package undo

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hearth/backend/platform/atomicfile"
)

const treeHeader = "hearth tree 1\n"

// stamp changes whenever a file's content or a folder's names do. The zero stamp vouches for nothing.
type stamp struct{ changed, inode int64 }

// entry is a path's state, and all that is below it, in order of name. At the top of a tree, names are whole paths.
type entry struct {
	name string
	state
	stamp    stamp
	children []entry
}

func find(entries []entry, name string) *entry {
	if i, found := slices.BinarySearchFunc(entries, name, func(e entry, name string) int { return strings.Compare(e.name, name) }); found {
		return &entries[i]
	}
	return &entry{}
}

// findNear is find, for a name that is likely to be at index i.
func findNear(entries []entry, i int, name string) *entry {
	if i < len(entries) && entries[i].name == name {
		return &entries[i]
	}
	return find(entries, name)
}

func eachEntry(entries []entry, visit func(*entry)) {
	for i := range entries {
		visit(&entries[i])
		eachEntry(entries[i].children, visit)
	}
}

// difference is one path's state on both sides of a change.
type difference struct {
	path          string
	before, after state
}

// compare appends what differs between two listings of parent.
func compare(found []difference, parent string, before, after []entry) []difference {
	var nothing entry
	for len(before)+len(after) > 0 {
		was, is, name := &nothing, &nothing, ""
		if len(after) == 0 || len(before) > 0 && before[0].name <= after[0].name {
			was, name, before = &before[0], before[0].name, before[1:]
		}
		if len(after) > 0 && (was == &nothing || after[0].name == name) {
			is, name, after = &after[0], after[0].name, after[1:]
		}
		if was.kind == skipped || is.kind == skipped {
			continue
		}
		if !was.same(is.state) {
			found = append(found, difference{filepath.Join(parent, name), was.state, is.state})
		}
		// What lies in a folder that could not be read is unknown, not absent.
		if was.kind != unkept && is.kind != unkept && len(was.children)+len(is.children) > 0 {
			found = compare(found, filepath.Join(parent, name), was.children, is.children)
		}
	}
	return found
}

func appendEntries(data []byte, entries []entry) []byte {
	data = binary.AppendVarint(data, int64(len(entries)))
	for i := range entries {
		e := &entries[i]
		data = e.appendTo(appendText(data, e.name))
		data = binary.AppendVarint(binary.AppendVarint(data, e.stamp.changed), e.stamp.inode)
		data = appendEntries(data, e.children)
	}
	return data
}

func (d *decoder) entries() []entry {
	count := d.number()
	if count <= 0 || count > int64(len(d.data)) {
		return nil
	}
	entries := make([]entry, count)
	for i := range entries {
		entries[i] = entry{d.take(d.number()), d.state(), stamp{d.number(), d.number()}, d.entries()}
	}
	return entries
}

func saveTree(path string, tree []entry) error {
	data := appendEntries([]byte(treeHeader), tree)
	return atomicfile.Write(path, binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data)), 0o600)
}

func loadTree(path string) ([]entry, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	end := len(data) - crc32.Size
	if end < 0 || !bytes.HasPrefix(data[:end], []byte(treeHeader)) || binary.BigEndian.Uint32(data[end:]) != crc32.ChecksumIEEE(data[:end]) {
		return nil, damaged("a list of files")
	}
	d := newDecoder(data[len(treeHeader):end])
	tree := d.entries()
	return tree, d.end()
}
