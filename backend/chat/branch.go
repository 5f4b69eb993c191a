package chat

import (
	"context"
	"slices"

	"hearth/backend/core"
)

// Tree is the shape of a conversation without its messages, which makes it cheap to read at any length.
type Tree struct {
	store *Store
	id    string
	// nodes are in the order of their ids, so a parent comes before its children.
	nodes []node
	// Leaf is the end of the current branch, or 0.
	Leaf int64
}

type node struct {
	id, parent int64
	role       core.Role
}

// Tree reads a conversation's shape.
func (s *Store) Tree(ctx context.Context, c Conversation) (*Tree, error) {
	nodes, err := s.nodes(ctx, c.ID)
	return &Tree{store: s, id: c.ID, nodes: nodes, Leaf: c.leaf}, err
}

// path gives the nodes from the root to leaf.
func (t *Tree) path(leaf int64) []node {
	var path []node
	for _, n := range slices.Backward(t.nodes) {
		if n.id == leaf {
			path, leaf = append(path, n), n.parent
		}
	}
	slices.Reverse(path)
	return path
}

// Branch gives every entry from the root to leaf.
func (t *Tree) Branch(ctx context.Context, leaf int64) ([]core.Entry, error) {
	return t.store.entries(ctx, t.id, t.path(leaf))
}

// Page gives about size entries of the current branch, starting at a user's message and ending before the entry
// `before` (or at the end, for 0). earlier says whether there are more.
func (t *Tree) Page(ctx context.Context, before int64, size int) (entries []core.Entry, earlier bool, err error) {
	path := t.path(t.Leaf)
	if end := slices.IndexFunc(path, func(n node) bool { return n.id == before }); end >= 0 {
		path = path[:end]
	}
	start := max(0, len(path)-size)
	for start > 0 && path[start].role != core.RoleUser {
		start--
	}
	if entries, err = t.store.entries(ctx, t.id, path[start:]); err != nil {
		return nil, false, err
	}
	children := map[int64][]int64{}
	for _, n := range t.nodes {
		children[n.parent] = append(children[n.parent], n.id)
	}
	for i, entry := range entries {
		if siblings := children[entry.Parent]; len(siblings) > 1 {
			entries[i].Versions = siblings
		}
	}
	return entries, start > 0, nil
}

// Children lists the entries whose parent is the given one, oldest first.
func (t *Tree) Children(parent int64) []int64 {
	var children []int64
	for _, n := range t.nodes {
		if n.parent == parent {
			children = append(children, n.id)
		}
	}
	return children
}

// Question gives the user's message that entry is, or that it follows from.
func (t *Tree) Question(ctx context.Context, entry int64) (core.Entry, error) {
	for _, n := range slices.Backward(t.path(entry)) {
		if n.role != core.RoleUser {
			continue
		}
		entries, err := t.store.entries(ctx, t.id, []node{n})
		if err != nil || len(entries) == 0 {
			return core.Entry{}, explainMissing(t.id, err)
		}
		return entries[0], nil
	}
	return core.Entry{}, noSuchEntry(entry)
}

// SourcesBefore gives the sources with these numbers from the part of the current branch before an entry.
func (t *Tree) SourcesBefore(ctx context.Context, entry int64, numbers []int) ([]core.Source, error) {
	sources := []core.Source{}
	if len(numbers) == 0 {
		return sources, nil
	}
	entries, err := t.store.entries(ctx, t.id, slices.DeleteFunc(t.path(entry), func(n node) bool {
		return n.role != core.RoleTool && n.role != core.RolePassages
	}))
	for _, source := range core.SourcesOf(entries) {
		if slices.Contains(numbers, source.Number) {
			sources = append(sources, source)
		}
	}
	return sources, err
}

// Show makes the current branch the newest one that passes through entry.
func (t *Tree) Show(ctx context.Context, entry int64) error {
	var leaf int64
	below := map[int64]bool{}
	for _, n := range t.nodes {
		if n.id == entry || below[n.parent] {
			below[n.id], leaf = true, n.id
		}
	}
	if leaf == 0 {
		return noSuchEntry(entry)
	}
	_, err := t.store.db.Exec(ctx, `UPDATE conversations SET leaf = ? WHERE id = ?`, leaf, t.id)
	return err
}

func noSuchEntry(entry int64) error {
	return core.Fail(core.CodeNotFound, "This conversation has no message %d.", entry).Try("Open the conversation again.")
}
