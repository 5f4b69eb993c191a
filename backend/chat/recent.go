package chat

import (
	"context"
	"slices"
	"sync"

	"hearth/backend/core"
	"hearth/backend/platform/database"
)

// recent holds what has been read of the conversation last used, so that a long one is not decoded again for each
// message. Entries never change and their ids only grow, so it cannot go stale, whichever process writes.
type recent struct {
	mu           sync.Mutex
	conversation string
	nodes        []node
	entries      map[int64]core.Entry
}

func (r *recent) forget() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.turnTo("")
}

func (r *recent) turnTo(conversation string) {
	if r.conversation != conversation {
		r.conversation, r.nodes, r.entries = conversation, nil, map[int64]core.Entry{}
	}
}

func (s *Store) nodes(ctx context.Context, conversation string) ([]node, error) {
	r := &s.recent
	r.mu.Lock()
	defer r.mu.Unlock()
	r.turnTo(conversation)
	var known int64
	if len(r.nodes) > 0 {
		known = r.nodes[len(r.nodes)-1].id
	}
	newer, err := database.All(ctx, s.db, func(n *node) []any { return []any{&n.id, &n.parent, &n.role} },
		`SELECT id, parent, role FROM entries WHERE conversation = ? AND id > ? ORDER BY id`, conversation, known)
	r.nodes = append(r.nodes, newer...)
	return slices.Clip(r.nodes), err
}

// entries gives the entries of nodes. Callers must not change what their messages point to.
func (s *Store) entries(ctx context.Context, conversation string, nodes []node) ([]core.Entry, error) {
	r := &s.recent
	r.mu.Lock()
	defer r.mu.Unlock()
	r.turnTo(conversation)
	unread := []int64{}
	for _, n := range nodes {
		if _, known := r.entries[n.id]; !known {
			unread = append(unread, n.id)
		}
	}
	read, err := database.All(ctx, s.db, func(e *core.Entry) []any { return []any{&e.ID, &e.Parent, &e.Time, database.JSON(&e.Message)} },
		`SELECT id, parent, time, message FROM entries WHERE id IN (SELECT value FROM json_each(?))`, database.JSON(&unread))
	if err != nil {
		return nil, err
	}
	for _, entry := range read {
		r.entries[entry.ID] = entry
	}
	entries := make([]core.Entry, 0, len(nodes))
	for _, n := range nodes {
		if entry, exists := r.entries[n.id]; exists {
			entries = append(entries, entry)
		}
	}
	return entries, nil
}
