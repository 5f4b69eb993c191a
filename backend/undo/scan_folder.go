package undo

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"hearth/backend/platform/paths"
	"hearth/backend/platform/rooted"
)

// stampsCoverNames holds where a folder's stamp is sure to change with its names. Windows' memory sticks break that.
const stampsCoverNames = runtime.GOOS != "windows"

// enter fills in the children of the folder e.
func (s *scan) enter(parent *os.Root, e, known *entry) error {
	if e.mode&0o500 != 0o500 {
		// A folder that a command has locked is opened for the time of the reading.
		if s.batch == nil {
			s.unread.Store(true)
		} else if parent.Chmod(e.name, e.mode|0o500) == nil {
			defer func() { _ = parent.Chmod(e.name, e.mode) }()
		}
	}
	root, err := rooted.Child(parent, e.name)
	if err != nil {
		return err
	}
	defer root.Close()
	reader, err := rooted.NewReader(root)
	if err != nil {
		return err
	}
	defer reader.Close()
	listed := e.stamp != stamp{} && e.stamp == known.stamp && known.kind == folder && stampsCoverNames
	if e.children, err = s.names(reader, known, listed); err != nil {
		return err
	}
	here := filepath.Clean(root.Name())
	denied := slices.DeleteFunc(slices.Clone(s.skip), func(place string) bool { return !paths.Within(here, place) })
	var helpers errgroup.Group
	for i := 0; i < len(e.children) && err == nil; i++ {
		child := &e.children[i]
		knownChild := findNear(known.children, i, child.name)
		if slices.ContainsFunc(denied, func(place string) bool { return paths.Within(place, filepath.Join(here, child.name)) }) {
			child.kind = skipped
		} else if err = s.describe(root, reader, child, knownChild); err != nil {
			err = s.excuse(err, child, filepath.Join(here, child.name))
		} else if child.kind == folder {
			err = s.share(&helpers, func() error {
				return s.excuse(s.enter(root, child, knownChild), child, filepath.Join(here, child.name))
			})
		}
	}
	return errors.Join(err, helpers.Wait())
}

// share hands work to another goroutine if there is a place for one, and else does it.
func (s *scan) share(helpers *errgroup.Group, work func() error) error {
	select {
	case s.helpers <- struct{}{}:
		helpers.Go(func() error {
			defer func() { <-s.helpers }()
			return work()
		})
		return nil
	default:
		return work()
	}
}

// names gives a folder's entries with only their names. unchanged says that they are those of known.
func (s *scan) names(reader *rooted.Reader, known *entry, unchanged bool) ([]entry, error) {
	var entries []entry
	if unchanged {
		entries = make([]entry, len(known.children))
		for i := range entries {
			entries[i].name = known.children[i].name
		}
		return entries, s.count(len(entries))
	}
	names, err := reader.Names()
	if err == nil {
		err = s.count(len(names))
	}
	if err != nil {
		return nil, err
	}
	slices.Sort(names)
	entries = make([]entry, len(names))
	for i, name := range names {
		entries[i].name = name
	}
	return entries, nil
}
