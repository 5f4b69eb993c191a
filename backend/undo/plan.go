package undo

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"hearth/backend/platform/rooted"
)

// step takes one path from the state that it has now to the one that is wanted.
type step struct {
	path string
	// expected is the state that Hearth left it in.
	expected, now, wanted state
	// listed is false for a folder on the way, and for what the user has put in a folder that goes.
	listed bool
	// holdsChange marks a folder in which something is made or removed.
	holdsChange bool
}

func (s *step) changes() bool { return !s.now.same(s.wanted) }

// plan is what an undo or a redo would do.
type plan struct {
	steps     map[string]*step
	conflicts []string
}

// ordered puts a folder before what is in it.
func (p *plan) ordered() []*step {
	steps := make([]*step, 0, len(p.steps))
	for _, path := range slices.Sorted(maps.Keys(p.steps)) {
		steps = append(steps, p.steps[path])
	}
	return steps
}

// makePlan looks at, and stores, all that going from the differences' after to their before would replace.
// resuming excuses the states that an interrupted restoring leaves.
func makePlan(look *scan, all []difference, resuming bool) (*plan, error) {
	p := &plan{steps: map[string]*step{}}
	for _, d := range all {
		for _, parent := range ancestors(d.path) {
			if p.steps[parent] != nil || filepath.Dir(parent) == parent {
				break
			}
			p.steps[parent] = &step{path: parent}
		}
		p.steps[d.path] = &step{path: d.path, expected: d.after, wanted: d.before, listed: true}
	}
	var opened []*step
	defer func() {
		for _, s := range slices.Backward(opened) {
			_ = setFolderMode(s.path, s.now.mode)
		}
	}()
	for _, s := range p.ordered() {
		found, err := look.path(s.path, &entry{}, false)
		if err != nil {
			return nil, err
		}
		if s.now = found.state; s.now.kind == folder && s.now.mode&0o500 != 0o500 && setFolderMode(s.path, s.now.mode|0o500) == nil {
			opened = append(opened, s)
		}
		p.judge(s, resuming)
	}
	p.keepParents()
	if err := p.findStrangers(look); err != nil {
		return nil, err
	}
	p.keepParents()
	slices.Sort(p.conflicts)
	p.conflicts = slices.Compact(p.conflicts)
	return p, nil
}

func (p *plan) judge(s *step, resuming bool) {
	halfway := resuming && (s.now.kind == absent && s.expected.kind != s.wanted.kind ||
		s.now.kind == folder && (s.expected.kind == folder || s.wanted.kind == folder))
	switch {
	case !s.listed:
		s.expected, s.wanted = s.now, s.now
	case s.now.kind == unkept, s.now.kind == skipped, s.wanted.kind == unkept:
		s.expected, s.wanted = s.now, s.now
	case halfway:
	default:
		if s.wanted.kind == special && s.now.kind != special {
			s.wanted = state{}
		}
		if s.changes() && !s.now.same(s.expected) {
			p.conflicts, s.expected = append(p.conflicts, s.path), s.now
		}
	}
}

// findStrangers adds what lies in the folders that go, and is not the run's.
func (p *plan) findStrangers(look *scan) error {
	var add func(path string, e *entry, reported bool)
	add = func(path string, e *entry, reported bool) {
		if p.steps[path] == nil {
			s := &step{path: path, expected: e.state, now: e.state}
			p.steps[path] = s
			if e.kind == unkept || e.kind == skipped {
				s.wanted = s.now
			} else if !reported && e.name != tempName {
				p.conflicts, reported = append(p.conflicts, path), true
			}
		}
		for i := range e.children {
			add(filepath.Join(path, e.children[i].name), &e.children[i], reported)
		}
	}
	goes := func(s *step) bool { return s != nil && s.now.kind == folder && s.wanted.kind != folder }
	for _, s := range p.ordered() {
		if goes(s) && !goes(p.steps[filepath.Dir(s.path)]) {
			tree, err := look.path(s.path, &entry{}, true)
			if err != nil {
				return err
			}
			add(s.path, &tree, false)
		}
	}
	return nil
}

// keepParents sees to it that whatever is wanted has a folder to be in.
func (p *plan) keepParents() {
	for _, s := range slices.Backward(p.ordered()) {
		parent := p.steps[filepath.Dir(s.path)]
		if parent == nil {
			continue
		}
		parent.holdsChange = parent.holdsChange || s.changes()
		if s.wanted.kind == absent || parent.wanted.kind == folder || parent.now.kind == unkept || parent.now.kind == skipped {
			continue
		}
		if parent.wanted.kind != absent {
			p.conflicts = append(p.conflicts, parent.path)
		}
		if parent.wanted = parent.now; parent.now.kind != folder {
			parent.wanted = state{kind: folder, mode: 0o755}
		}
	}
}

func setFolderMode(path string, mode fs.FileMode) error {
	return rooted.In(path, func(parent *os.Root, name string) error {
		if info, err := parent.Lstat(name); err != nil || !info.IsDir() || info.Mode()&rooted.ModeBits == mode {
			return err
		}
		return parent.Chmod(name, mode)
	})
}
