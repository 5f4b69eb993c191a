package service

import "hearth/backend/ability/memory"

// Memories lets the user see and change what Hearth remembers about them.
type Memories struct {
	base   *base
	memory *memory.Memory
}

// List gives every fact, the newest first.
func (m *Memories) List() ([]memory.Fact, error) { return m.memory.List(m.base.life) }

// Add remembers a fact.
func (m *Memories) Add(text string) error { return m.memory.Add(m.base.life, text) }

// Edit rewrites a fact.
func (m *Memories) Edit(id int64, text string) error { return m.memory.Edit(m.base.life, id, text) }

// Delete forgets a fact.
func (m *Memories) Delete(id int64) error { return m.memory.Delete(m.base.life, id) }
