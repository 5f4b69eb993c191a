package undo

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"hearth/backend/platform/paths"
	"hearth/backend/platform/rooted"
)

// A file can change again without its stamp changing, for as long as one tick of its file system's clock.
const (
	fineTick   = 100 * time.Millisecond
	coarseTick = 3 * time.Second
)

var errTooLarge = errors.New("too large to record")

// scan is one pass over some trees.
type scan struct {
	ctx    context.Context
	limits Limits
	skip   []string
	began  time.Time
	// batch takes the contents. With none, the scan only measures: it opens no file and changes nothing.
	batch *batch
	// helpers has a place for each further goroutine.
	helpers chan struct{}

	entries, bytes atomic.Int64
	// unread is set where the tree is incomplete for want of a batch.
	unread atomic.Bool
	// leftOut is one of the paths that are unkept.
	leftOut atomic.Pointer[string]
}

func (s *Store) newScan(ctx context.Context, skip []string, contents *batch) *scan {
	return &scan{
		ctx: ctx, limits: s.Limits, skip: append(slices.Clip(skip), paths.Real(s.folder)), began: time.Now(), batch: contents,
		helpers: make(chan struct{}, min(runtime.GOMAXPROCS(0), 8)),
	}
}

// trees reads each of roots, which are in order. What known says of a file is believed while its stamp is the same.
func (s *scan) trees(roots []string, known []entry) ([]entry, error) {
	trees := make([]entry, len(roots))
	for i, root := range roots {
		var err error
		if trees[i], err = s.path(root, find(known, root), true); err != nil {
			return nil, err
		}
	}
	return trees, nil
}

// path reads one path. Behind a link there is nothing.
func (s *scan) path(path string, known *entry, deep bool) (entry, error) {
	e := entry{name: filepath.Base(path)}
	err := s.count(1)
	switch {
	case err != nil:
	case slices.ContainsFunc(s.skip, func(place string) bool { return paths.Within(place, path) }):
		e.kind = skipped
	case filepath.Dir(path) == path && deep:
		err = errTooLarge
	default:
		err = rooted.In(path, func(parent *os.Root, _ string) error {
			if err := s.describe(parent, &e, known); err != nil || e.kind != folder || !deep {
				return err
			}
			return s.enter(parent, &e, known)
		})
		err = s.excuse(err, &e, path)
	}
	e.name = path
	return e, err
}

func (s *scan) count(entries int) error {
	if s.entries.Add(int64(entries)) > s.limits.Entries {
		return errTooLarge
	}
	return s.ctx.Err()
}

// excuse turns a failure to read one path into its state.
func (s *scan) excuse(err error, e *entry, path string) error {
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, rooted.ErrNoFolder):
		*e = entry{name: e.name}
	case errors.Is(err, fs.ErrPermission):
		s.leaveOut(e, path)
	default:
		return err
	}
	return nil
}

func (s *scan) leaveOut(e *entry, path string) {
	e.kind, e.stamp, e.children = unkept, stamp{}, nil
	s.leftOut.CompareAndSwap(nil, &path)
}

// settled gives a stamp only if any later change must give another.
func (s *scan) settled(now stamp) stamp {
	tick := fineTick
	if now.changed%int64(time.Second) == 0 {
		tick = coarseTick
	}
	if now.changed > s.began.UnixNano()-int64(tick) {
		return stamp{}
	}
	return now
}

// describe fills in e, but for its children.
func (s *scan) describe(parent *os.Root, e, known *entry) error {
	info, err := parent.Lstat(e.name)
	if err != nil {
		return err
	}
	e.mode = info.Mode() & rooted.ModeBits
	switch {
	case info.IsDir():
		e.kind, e.stamp = folder, s.settled(stampOf(info))
	case info.Mode()&fs.ModeSymlink != 0:
		e.kind, e.mode = link, 0
		e.target, err = parent.Readlink(e.name)
	case info.Mode().IsRegular():
		e.kind, e.size, e.modified, e.stamp = file, info.Size(), info.ModTime().UnixNano(), s.settled(stampOf(info))
		err = s.content(parent, e, known)
	default:
		e.kind = special
	}
	return err
}

func (s *scan) content(parent *os.Root, e, known *entry) error {
	if e.size > s.limits.FileBytes {
		s.leaveOut(e, filepath.Join(parent.Name(), e.name))
		return nil
	}
	fits := s.bytes.Add(e.size) <= s.limits.Bytes
	switch {
	case !fits && s.batch == nil:
		return errTooLarge
	case e.stamp != stamp{} && e.stamp == known.stamp && known.kind == file && e.size == known.size && e.modified == known.modified:
		e.content = known.content
	case s.batch == nil:
		s.unread.Store(true)
	case !fits:
		s.leaveOut(e, filepath.Join(parent.Name(), e.name))
	default:
		source, _, err := rooted.File(parent, e.name)
		if errors.Is(err, fs.ErrPermission) && parent.Chmod(e.name, e.mode|0o400) == nil {
			source, _, err = rooted.File(parent, e.name)
			_ = parent.Chmod(e.name, e.mode)
		}
		if errors.Is(err, fs.ErrNotExist) {
			return err
		} else if err != nil {
			s.leaveOut(e, filepath.Join(parent.Name(), e.name))
			return nil
		}
		defer source.Close()
		if e.content, e.size, err = s.batch.keep(s.ctx, source, e.size); err != nil {
			return storeFailure{err}
		}
	}
	return nil
}

// storeFailure hides its cause from excuse: a store that cannot be written says nothing about the user's file.
type storeFailure struct{ error }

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
	names, err := s.names(root)
	if err != nil {
		return err
	}
	here := filepath.Clean(root.Name())
	denied := slices.DeleteFunc(slices.Clone(s.skip), func(place string) bool { return !paths.Within(here, place) })
	e.children = make([]entry, len(names))
	var helpers errgroup.Group
	for i := 0; i < len(names) && err == nil; i++ {
		child, knownChild := &e.children[i], find(known.children, names[i])
		child.name = names[i]
		if slices.ContainsFunc(denied, func(place string) bool { return paths.Within(place, filepath.Join(here, child.name)) }) {
			child.kind = skipped
		} else if err = s.describe(root, child, knownChild); err != nil {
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

func (s *scan) names(root *os.Root) ([]string, error) {
	listing, err := root.Open(".")
	if err != nil {
		return nil, err
	}
	defer listing.Close()
	names, err := listing.Readdirnames(-1)
	if err != nil {
		return nil, err
	}
	slices.Sort(names)
	return names, s.count(len(names))
}
