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
		err = rooted.In(path, func(root *os.Root, _ string) error {
			reader, err := rooted.NewReader(root)
			if err != nil {
				return err
			}
			parent := &place{Reader: reader, path: filepath.Dir(path)}
			defer parent.close()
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
func (s *scan) settled(info rooted.Info) stamp {
	now, tick := stamp{info.Changed, info.Identity}, fineTick
	if now.changed%int64(time.Second) == 0 {
		tick = coarseTick
	}
	if now.changed > s.began.UnixNano()-int64(tick) {
		return stamp{}
	}
	return now
}

// describe fills in e, but for its children.
func (s *scan) describe(parent *place, e, known *entry) error {
	info, err := parent.Lstat(e.name)
	if err != nil {
		return err
	}
	e.mode = info.Mode & rooted.ModeBits
	switch {
	case info.Mode.IsDir():
		e.kind, e.stamp = folder, s.settled(info)
	case info.Mode&fs.ModeSymlink != 0:
		e.kind, e.mode = link, 0
		e.target, err = parent.readlink(e.name)
	case info.Mode.IsRegular():
		e.kind, e.size, e.modified, e.stamp = file, info.Size, info.Modified, s.settled(info)
		err = s.content(parent, e, known)
	default:
		e.kind = special
	}
	return err
}

func (s *scan) content(parent *place, e, known *entry) error {
	if e.size > s.limits.FileBytes {
		s.leaveOut(e, filepath.Join(parent.path, e.name))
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
		s.leaveOut(e, filepath.Join(parent.path, e.name))
	default:
		source, err := parent.open(e.name)
		if errors.Is(err, fs.ErrPermission) && parent.chmod(e.name, e.mode|0o400) {
			source, err = parent.open(e.name)
			parent.chmod(e.name, e.mode)
		}
		if errors.Is(err, fs.ErrNotExist) {
			return err
		} else if err != nil {
			s.leaveOut(e, filepath.Join(parent.path, e.name))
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
