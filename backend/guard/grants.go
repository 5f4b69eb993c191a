package guard

import (
	"context"
	"database/sql"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"hearth/backend/core"
	"hearth/backend/platform/database"
	"hearth/backend/platform/paths"
	"hearth/backend/tool"
)

// A folder's scope is one of these and its path, and covers all below it. Any other scope must match exactly.
const (
	readScope  = "read:"
	writeScope = "write:"
)

// Grant is something that the user allowed for a conversation, or for good.
type Grant struct {
	ID int64 `json:"id"`
	// Conversation is empty for "always".
	Conversation string `json:"conversation"`
	Label        string `json:"label"`
	// Time is in Unix milliseconds.
	Time int64 `json:"time"`
}

// Grants lists every grant, the newest first.
func (g *Guard) Grants(ctx context.Context) ([]Grant, error) {
	return database.All(ctx, g.db, func(grant *Grant) []any { return []any{&grant.ID, &grant.Conversation, &grant.Label, &grant.Time} },
		`SELECT id, conversation, label, time FROM grants ORDER BY id DESC`)
}

// Revoke takes a grant back.
func (g *Guard) Revoke(ctx context.Context, id int64) error {
	revoked, err := g.db.Exec(ctx, `DELETE FROM grants WHERE id = ?`, id)
	if err == nil && revoked == 0 {
		return core.Fail(core.CodeNotFound, "There is no permission %d.", id).Try("It may have been revoked already.")
	}
	g.changed()
	return err
}

// Forget drops a deleted conversation's grants, and the log of what it read freely, which quotes its questions.
func (g *Guard) Forget(ctx context.Context, conversation string) error {
	defer g.changed()
	return g.db.Write(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `DELETE FROM grants WHERE conversation = ?`, conversation); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `DELETE FROM audit WHERE conversation = ? AND decision = ?`, conversation, string(BasisFree))
		return err
	})
}

func (g *Guard) standing(ctx context.Context, conversation string) ([]tool.Scope, error) {
	return database.All(ctx, g.db, func(scope *tool.Scope) []any { return []any{&scope.Key} },
		`SELECT scope FROM grants WHERE conversation IN ('', ?)`, conversation)
}

// keep stores what a lasting answer grants.
func (s *Session) keep(ctx context.Context, choice core.Choice, scopes []tool.Scope) error {
	conversation := ""
	switch choice {
	case core.ChoiceRun:
		s.mu.Lock()
		defer s.mu.Unlock()
		s.granted = append(s.granted, scopes...)
		return nil
	case core.ChoiceConversation:
		conversation = s.caller.Conversation
	case core.ChoiceAlways:
	default:
		return nil
	}
	return s.guard.db.Write(ctx, func(tx *sql.Tx) error {
		for _, scope := range scopes {
			_, err := tx.ExecContext(ctx, `INSERT OR IGNORE INTO grants (conversation, scope, label, time) VALUES (?, ?, ?, ?)`,
				conversation, scope.Key, SpeltLine(scope.Label), time.Now().UnixMilli())
			if err != nil {
				return err
			}
		}
		return nil
	})
}

func covers(granted, needed []tool.Scope) bool {
	return !slices.ContainsFunc(needed, func(need tool.Scope) bool {
		return !slices.ContainsFunc(granted, func(grant tool.Scope) bool {
			for _, kind := range []string{readScope, writeScope} {
				folder, isFolder := strings.CutPrefix(grant.Key, kind)
				if path, same := strings.CutPrefix(need.Key, kind); isFolder && same {
					return paths.Within(folder, path)
				}
			}
			return grant.Key == need.Key
		})
	})
}

// folderScope is the smallest folder that holds all the paths, or nothing where that is too much to grant.
func folderScope(kind string, all []string) []tool.Scope {
	folder := all[0]
	// Changing a folder itself, as in moving it, changes the one that holds it.
	if info, err := os.Lstat(folder); kind == writeScope || err != nil || !info.IsDir() {
		folder = filepath.Dir(folder)
	}
	for _, path := range all[1:] {
		if kind == writeScope {
			path = filepath.Dir(path)
		}
		for !paths.Within(folder, path) && !TooBroad(folder) {
			folder = filepath.Dir(folder)
		}
	}
	if TooBroad(folder) {
		return nil
	}
	verb := map[string]string{readScope: "read", writeScope: "change"}[kind]
	return []tool.Scope{{Key: kind + folder, Label: verb + " files in " + folder}}
}

// TooBroad reports whether a folder is a whole disk, or is or holds the user's whole home folder.
func TooBroad(folder string) bool {
	home, err := os.UserHomeDir()
	return filepath.Dir(folder) == folder || err == nil && paths.Within(folder, paths.Real(home))
}
