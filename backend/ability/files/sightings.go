package files

import (
	"hash/maphash"
	"sync"

	"hearth/backend/tool"
)

// maxSightings is how many readings are remembered at the least.
const maxSightings = 10_000

type sighting struct{ conversation, path string }

// sightings remembers what each conversation last saw of a file, so that it cannot write over what it has not seen.
type sightings struct {
	mu            sync.Mutex
	seed          maphash.Seed
	recent, older map[sighting]uint64
}

func newSightings() *sightings {
	return &sightings{seed: maphash.MakeSeed(), recent: map[sighting]uint64{}}
}

func (s *sightings) note(env tool.Env, path string, data []byte) {
	if env.Conversation == "" {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.recent) >= maxSightings {
		s.recent, s.older = map[sighting]uint64{}, s.recent
	}
	s.recent[sighting{env.Conversation, path}] = maphash.Bytes(s.seed, data)
}

// outdated reports whether the conversation has seen the file, and it is no longer as it was then.
func (s *sightings) outdated(env tool.Env, path string, data []byte) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	sum, seen := s.recent[sighting{env.Conversation, path}]
	if !seen {
		sum, seen = s.older[sighting{env.Conversation, path}]
	}
	return seen && sum != maphash.Bytes(s.seed, data)
}
