package undo

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"hearth/backend/platform/paths"
	"hearth/backend/platform/rooted"
)

// stampsCoverNames holds where a folder's stamp is sure to change with its names. Windows' memory sticks break that.
const stampsCoverNames = runtime.GOOS != "windows"

// place is a folder that is being scanned. Most need only its Reader, so its root is opened on demand.
type place struct {
	*rooted.Reader
	path string

	once sync.Once
	root *os.Root
	err  error
}

func (p *place) opened() error {
	p.once.Do(func() { p.root, p.err = rooted.Folder(p.path) })
	return p.err
}

func (p *place) close() {
	if p.Close(); p.root != nil {
		_ = p.root.Close()
	}
}

func (p *place) chmod(name string, mode fs.FileMode) bool {
	return p.opened() == nil && p.root.Chmod(name, mode) == nil
}

func (p *place) readlink(name string) (string, error) {
	if err := p.opened(); err != nil {
		return "", err
	}
	return p.root.Readlink(name)
}

func (p *place) open(name string) (*os.File, error) {
	if err := p.opened(); err != nil {
		return nil, err
	}
	file, _, err := rooted.File(p.root, name)
	return file, err
}

// enter fills in the children of the folder e.
func (s *scan) enter(parent *place, e, known *entry) error {
	if e.mode&0o500 != 0o500 {
		// A folder that a command has locked is opened for the time of the reading.
		if s.batch == nil {
			s.unread.Store(true)
		} else if parent.chmod(e.name, e.mode|0o500) {
			defer parent.chmod(e.name, e.mode)
		}
	}
	reader, err := parent.Child(e.name)
	if err != nil {
		return err
	}
	here := &place{Reader: reader, path: filepath.Join(parent.path, e.name)}
	defer here.close()
	listed := e.stamp != stamp{} && e.stamp == known.stamp && known.kind == folder && stampsCoverNames
	if e.children, err = s.names(reader, known, listed); err != nil {
		return err
	}
	denied := slices.DeleteFunc(slices.Clone(s.skip), func(skip string) bool { return !paths.Within(here.path, skip) })
	var helpers errgroup.Group
	for i := 0; i < len(e.children) && err == nil; i++ {
		child := &e.children[i]
		knownChild := findNear(known.children, i, child.name)
		if slices.ContainsFunc(denied, func(skip string) bool { return paths.Within(skip, filepath.Join(here.path, child.name)) }) {
			child.kind = skipped
		} else if err = s.describe(here, child, knownChild); err != nil {
			err = s.excuse(err, child, filepath.Join(here.path, child.name))
		} else if child.kind == folder {
			err = s.share(&helpers, func() error {
				return s.excuse(s.enter(here, child, knownChild), child, filepath.Join(here.path, child.name))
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
