package files

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"hearth/backend/core"
	"hearth/backend/platform/paths"
	"hearth/backend/platform/rooted"
	"hearth/backend/platform/textfile"
	"hearth/backend/tool"
)

const (
	maxHits = 200
	// hitBytes is how much of a long line is shown.
	hitBytes    = 200
	parcelFiles = 64
)

type searchInput struct {
	Pattern    string `json:"pattern"`
	Path       string `json:"path,omitempty"`
	Name       string `json:"name,omitempty" jsonschema:"only files like *.py"`
	IgnoreCase bool   `json:"ignore_case,omitempty"`
}

// search is one call. Its parcels are handed out in order and all finished, so that the first hits are always the same.
type search struct {
	env     tool.Env
	matcher *matcher
	name    func(relative string) bool

	hits, passedOver atomic.Int64
}

// parcel is some files of one folder, and what was found in them.
type parcel struct {
	folder *os.Root
	paths  []string
	hits   []string
}

func prepareSearch(_ context.Context, env tool.Env, in searchInput) (tool.Action, error) {
	m, err := newMatcher(norm.NFC.String(in.Pattern), in.IgnoreCase)
	if err != nil {
		return tool.Action{}, err
	}
	name, err := nameFilter(in.Name)
	if err != nil {
		return tool.Action{}, err
	}
	path := paths.Resolve(env.Workspace, in.Path)
	action := reading(env, "Search", path, func(ctx context.Context) (string, error) {
		return (&search{env: env, matcher: m, name: name}).run(ctx, path)
	})
	action.Target += " for " + core.OneLine(in.Pattern, 80)
	return action, nil
}

func (s *search) run(ctx context.Context, path string) (string, error) {
	if info, err := rooted.Lstat(path); err == nil && !info.IsDir() {
		file, err := load(s.env, path)
		return s.report(s.matches(ctx, nil, path, []byte(norm.NFC.String(file.plain())), new([]byte))), errors.Join(err, ctx.Err())
	}
	queue := make(chan *parcel, 16)
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), 8) {
		workers.Go(func() { s.work(ctx, queue) })
	}
	var parcels []*parcel
	var filling *parcel
	var fillingFrom *os.Root
	send := func() {
		if filling != nil {
			queue <- filling
			parcels, filling = append(parcels, filling), nil
		}
	}
	w := walk{env: s.env, heedsIgnore: true, visit: func(f found) error {
		switch {
		case s.hits.Load() > maxHits:
			return fs.SkipAll
		case f.ignored:
			return fs.SkipDir
		case !f.Type().IsRegular() || !s.name(f.relative):
			return nil
		case filling == nil || fillingFrom != f.parent || len(filling.paths) == parcelFiles:
			send()
			folder, err := f.parent.OpenRoot(".")
			if err != nil {
				return rooted.Named(err, filepath.Dir(f.path))
			}
			filling, fillingFrom = &parcel{folder: folder}, f.parent
		}
		filling.paths = append(filling.paths, f.path)
		return nil
	}}
	err := w.from(ctx, path)
	send()
	close(queue)
	workers.Wait()
	var hits []string
	for _, p := range parcels {
		hits = append(hits, p.hits...)
	}
	return s.report(hits) + w.gaps(), errors.Join(err, ctx.Err())
}

func (s *search) work(ctx context.Context, queue <-chan *parcel) {
	var data, room []byte
	for p := range queue {
		reader, err := rooted.NewReader(p.folder)
		for _, path := range p.paths {
			if ctx.Err() != nil || len(p.hits) > maxHits {
				break
			}
			readErr := err
			if err == nil {
				data, readErr = reader.Read(filepath.Base(path), data, maxFileBytes, textfile.MayBeText)
			}
			if text, isText := searchable(data); readErr != nil || !isText && textfile.MayBeText(data) && !textfile.IsBinary(data) {
				s.passedOver.Add(1)
			} else if isText {
				p.hits = s.matches(ctx, p.hits, path, text, &room)
			}
		}
		if err == nil {
			reader.Close()
		}
		s.hits.Add(int64(len(p.hits)))
		p.paths, _ = nil, p.folder.Close()
	}
}

// searchable gives a file's text as read_file would. Most files are that already.
func searchable(data []byte) ([]byte, bool) {
	if bytes.IndexByte(data, 0) < 0 && bytes.IndexByte(data, '\r') < 0 && !bytes.HasPrefix(data, []byte("\ufeff")) &&
		!bytes.HasPrefix(data, []byte("%PDF-")) && (isASCII(data) || utf8.Valid(data) && norm.NFC.IsNormal(data)) {
		return data, true
	}
	if !textfile.MayBeText(data) {
		return nil, false
	}
	file, isText := textfile.Decode(data)
	return norm.NFC.Bytes([]byte(textfile.PlainLines(file.Text))), isText
}

func (s *search) matches(ctx context.Context, hits []string, path string, text []byte, room *[]byte) []string {
	s.matcher.lines(ctx, text, room, func(number int, line []byte) bool {
		excerpt := bytes.TrimSpace(line)
		if len(excerpt) > hitBytes {
			start := max(0, s.matcher.regex.FindIndex(line)[0]-hitBytes/4)
			excerpt = fmt.Appendf(nil, "…%s…", bytes.ToValidUTF8(line[start:min(len(line), start+hitBytes)], nil))
		}
		hits = append(hits, fmt.Sprintf("%s:%d: %s", shown(s.env, path), number, excerpt))
		return len(hits) <= maxHits
	})
	return hits
}

func (s *search) report(hits []string) string {
	if len(hits) > maxHits {
		hits = append(hits[:maxHits], fmt.Sprintf("[The first %d lines. Narrow the search for the others.]", maxHits))
	} else if len(hits) == 0 {
		hits = []string{"(No line matches. What .gitignore names is not searched, nor are PDF and Office files.)"}
	}
	if count := s.passedOver.Load(); count > 0 {
		hits = append(hits, fmt.Sprintf("[Not searched, for being unreadable or over %s: %s.]", sized(maxFileBytes), counted(int(count), "file")))
	}
	return strings.Join(hits, "\n")
}
