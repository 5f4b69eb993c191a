package undo

import (
	"context"
	"database/sql"
	"encoding/hex"
	"io/fs"
	"os"
	"path/filepath"

	"hearth/backend/core"
	"hearth/backend/platform/database"
)

// holdings are the contents that stay, and the room that they take.
type holdings struct {
	contents map[digest]bool
	bytes    int64
}

// add holds the contents of states, and gives those that were not held before.
func (h *holdings) add(states ...state) (added []digest) {
	for _, s := range states {
		if s.kind == file && !h.contents[s.content] {
			h.contents[s.content], h.bytes, added = true, h.bytes+onDisk(s.size), append(added, s.content)
		}
	}
	return added
}

// trim brings a store that is over its cap down to three quarters of it. Open recordings, the cache of the workspace
// in use and the newest run always stay. While anybody is recording, it leaves the work to them.
func (s *Store) trim(ctx context.Context, workspace string) error {
	var used int64
	if err := s.db.One(ctx, []any{&used}, `SELECT bytes FROM undo_usage`); err != nil || used <= s.Limits.StoreBytes {
		return err
	}
	lock := s.contentsLock()
	defer lock.Close()
	if alone, err := lock.TryLock(); !alone {
		return err
	}
	held := &holdings{contents: map[digest]bool{}}
	if err := s.holdTrees(ctx, held, workspace); err != nil {
		return err
	}
	if err := s.holdRuns(ctx, held); err != nil {
		return err
	}
	err := filepath.WalkDir(s.contentsFolder(), func(path string, found fs.DirEntry, err error) error {
		if err != nil || found.IsDir() {
			return err
		}
		name, _ := hex.DecodeString(filepath.Base(filepath.Dir(path)) + found.Name())
		if len(name) == len(digest{}) && held.contents[digest(name)] {
			return nil
		}
		return os.Remove(path)
	})
	if err == nil {
		_, err = s.db.Exec(ctx, `UPDATE undo_usage SET bytes = ?`, held.bytes)
	}
	return err
}

// holdTrees removes every other tree, since a cache vouches that its contents are stored.
func (s *Store) holdTrees(ctx context.Context, held *holdings, workspace string) error {
	open, err := s.recordings(ctx)
	if err != nil {
		return err
	}
	cache := s.fileOf(workspace, workspaceTree)
	needed := map[string]bool{cache: true}
	for _, r := range open {
		needed[s.fileOf(r.workspace, r.tree)] = true
	}
	files, err := os.ReadDir(filepath.Dir(cache))
	for _, found := range files {
		if path := filepath.Join(filepath.Dir(cache), found.Name()); needed[path] {
			tree, loadErr := loadTree(path)
			if loadErr != nil && !core.HasCode(loadErr, core.CodeDamaged) {
				return loadErr
			}
			eachEntry(tree, func(e *entry) { held.add(e.state) })
		} else if err == nil && filepath.Ext(path) != ".lock" {
			err = os.Remove(path)
		}
	}
	return err
}

// holdRuns holds runs, from the newest, while they fit. The rest expire.
func (s *Store) holdRuns(ctx context.Context, held *holdings) error {
	type ranked struct {
		key  int64
		busy bool
	}
	runs, err := database.All(ctx, s.db, func(r *ranked) []any { return []any{&r.key, &r.busy} },
		`SELECT key, recording != '' OR restoring FROM undo_runs WHERE NOT expired ORDER BY turn DESC`)
	if err != nil {
		return err
	}
	var expiring []int64
	for i, run := range runs {
		stays := i == 0 || run.busy
		if len(expiring) > 0 && !stays {
			expiring = append(expiring, run.key)
			continue
		}
		all, err := database.All(ctx, s.db, (*difference).columns, selectDifferences, run.key)
		if err != nil {
			return err
		}
		earlier, added := held.bytes, []digest(nil)
		for _, d := range all {
			added = append(added, held.add(d.before, d.after)...)
		}
		if !stays && len(added) > 0 && held.bytes > s.Limits.StoreBytes/4*3 {
			for _, content := range added {
				delete(held.contents, content)
			}
			held.bytes, expiring = earlier, append(expiring, run.key)
		}
	}
	return s.db.Write(ctx, func(tx *sql.Tx) error {
		for _, run := range expiring {
			for _, statement := range []string{`UPDATE undo_runs SET expired = 1 WHERE key = ?`, `DELETE FROM undo_changes WHERE run = ?`} {
				if _, err := tx.ExecContext(ctx, statement, run); err != nil {
					return err
				}
			}
		}
		return nil
	})
}
