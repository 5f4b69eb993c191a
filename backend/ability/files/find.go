package files

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"hearth/backend/core"
	"hearth/backend/platform/paths"
	"hearth/backend/tool"
)

const maxFound = 200

type findInput struct {
	Path    string `json:"path,omitempty"`
	Name    string `json:"name,omitempty" jsonschema:"part of it, or *.pdf"`
	MinSize string `json:"min_size,omitempty" jsonschema:"like 10MB"`
	MaxSize string `json:"max_size,omitempty"`
	After   string `json:"after,omitempty" jsonschema:"YYYY-MM-DD, or 7d for 7 days ago"`
	Before  string `json:"before,omitempty"`
}

// criteria are what a file must meet. A zero time sets no bound.
type criteria struct {
	name          func(relative string) bool
	least, most   int64
	after, before time.Time
}

func (in findInput) criteria(now time.Time) (c criteria, err error) {
	var errs [5]error
	c.name, errs[0] = nameFilter(in.Name)
	c.least, errs[1] = parseSize(in.MinSize, 0)
	c.most, errs[2] = parseSize(in.MaxSize, math.MaxInt64)
	c.after, errs[3] = parseTime(in.After, now)
	c.before, errs[4] = parseTime(in.Before, now)
	return c, cmp.Or(errs[:]...)
}

func parseSize(text string, unset int64) (int64, error) {
	if text = strings.TrimSpace(text); text == "" {
		return unset, nil
	}
	size, err := humanize.ParseBytes(strings.TrimSuffix(strings.ToLower(text), "ytes"))
	// "1,5 MB" would be read as 15.
	if err != nil || size > math.MaxInt64 || strings.Contains(text, ",") {
		return 0, core.Fail(core.CodeInvalid, "%q is not a size.", text).Try("Write it like 500KB or 1.5GB.")
	}
	return int64(size), nil
}

func parseTime(text string, now time.Time) (time.Time, error) {
	if text = strings.TrimSpace(text); text == "" {
		return time.Time{}, nil
	}
	for _, layout := range []string{time.DateOnly, time.RFC3339, time.DateTime, "2006-01-02 15:04", "2006-01-02T15:04:05"} {
		if moment, err := time.ParseInLocation(layout, text, now.Location()); err == nil {
			return moment, nil
		}
	}
	hours, known := map[byte]int{'h': 1, 'd': 24, 'w': 7 * 24}[text[len(text)-1]]
	if count, err := strconv.ParseUint(text[:len(text)-1], 10, 16); known && err == nil {
		return now.AddDate(0, 0, -int(count)*hours/24).Add(-time.Duration(int(count)*hours%24) * time.Hour), nil
	}
	return time.Time{}, core.Fail(core.CodeInvalid, "%q is not a date.", text).Try("Write it like 2025-03-31, or 7d for seven days ago.")
}

func prepareFind(_ context.Context, env tool.Env, in findInput) (tool.Action, error) {
	wanted, err := in.criteria(time.Now())
	if err != nil {
		return tool.Action{}, err
	}
	path := paths.Resolve(env.Workspace, in.Path)
	return reading(env, "Find files in", path, func(ctx context.Context) (string, error) { return wanted.find(ctx, env, path) }), nil
}

type match struct {
	path string
	fs.FileInfo
}

func (c criteria) find(ctx context.Context, env tool.Env, path string) (string, error) {
	bySize, byTime := c.least > 0 || c.most < math.MaxInt64, !c.after.IsZero() || !c.before.IsZero()
	var matches []match
	keepFirst := func() {
		slices.SortStableFunc(matches, func(a, b match) int {
			if bySize {
				return cmp.Compare(b.Size(), a.Size())
			} else if byTime {
				return b.ModTime().Compare(a.ModTime())
			}
			return 0
		})
		matches = matches[:min(len(matches), maxFound)]
	}
	var count int
	w := walk{env: env, visit: func(f found) error {
		if f.Name() == ".git" {
			return fs.SkipDir
		} else if !c.name(f.relative) || !f.Type().IsRegular() && (bySize || byTime) {
			return nil
		}
		info, err := f.parent.Lstat(f.Name())
		if err == nil && info.Size() >= c.least && info.Size() <= c.most && !info.ModTime().Before(c.after) && (c.before.IsZero() || info.ModTime().Before(c.before)) {
			count++
			if matches = append(matches, match{f.path, info}); len(matches) > 10*maxFound {
				keepFirst()
			}
		}
		return nil
	}}
	if err := w.from(ctx, path); err != nil {
		return "", err
	}
	keepFirst()
	var text strings.Builder
	for _, m := range matches {
		if m.IsDir() {
			fmt.Fprintf(&text, "%s/\n", shown(env, m.path))
		} else {
			fmt.Fprintf(&text, "%s  %s  %s\n", shown(env, m.path), sized(m.Size()), m.ModTime().Format("2006-01-02 15:04"))
		}
	}
	if count > len(matches) {
		return fmt.Sprintf("%s[The first %d of %d. Narrow the search for the others.]%s", &text, len(matches), count, w.gaps()), nil
	}
	return fmt.Sprintf("%s[%d found.]%s", &text, count, w.gaps()), nil
}
