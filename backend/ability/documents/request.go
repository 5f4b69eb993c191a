package documents

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"hearth/backend/core"
	"hearth/backend/extract"
)

// within is true where the column path is the SQL expression root, or lies below it.
func within(root string) string {
	return fmt.Sprintf(`(path = %[1]s OR (path > rtrim(%[1]s, '%[2]c') || '%[2]c' AND path < rtrim(%[1]s, '%[2]c') || '%[3]c'))`,
		root, filepath.Separator, filepath.Separator+1)
}

func isWithin(path, root string) bool {
	const separator = string(filepath.Separator)
	return path == root || strings.HasPrefix(path, strings.TrimSuffix(root, separator)+separator)
}

// Add queues files and folders for the library, and returns at once. Its error names those that cannot be reached.
func (l *Library) Add(ctx context.Context, paths []string) error {
	unreachable, err := l.request(ctx, "", paths, l.stamp())
	if err != nil {
		return err
	}
	l.Wake()
	return Summarise(unreachable)
}

// Unlock reads a locked PDF of the library with its password, which is not stored.
func (l *Library) Unlock(ctx context.Context, path, password string) error {
	l.locked(func() { l.passwords[path] = password })
	return l.Add(ctx, []string{path})
}

// Refresh queues every folder and file of the library, so that whatever changed on disk is read again or dropped.
func (l *Library) Refresh(ctx context.Context) error {
	paths, err := column[string](ctx, l.db, `SELECT path FROM document_folders WHERE conversation = '' UNION
		SELECT path FROM documents d WHERE conversation = '' AND NOT EXISTS (
			SELECT 1 FROM (SELECT path AS root FROM document_folders WHERE conversation = '') WHERE `+within("root")+`)`)
	if err != nil {
		return err
	}
	return l.Add(ctx, paths)
}

// request records what is wanted, so that it outlives this process.
func (l *Library) request(ctx context.Context, conversation string, paths []string, stamp int64) (unreachable []Failure, err error) {
	var files []foundFile
	var folders, vanished []string
	for _, path := range paths {
		if !filepath.IsAbs(path) {
			return nil, core.Fail(core.CodeInvalid, "%q is not the full path of a file or folder.", path).Try("Choose it with Add files.")
		}
		path = filepath.Clean(path)
		info, err := os.Stat(path)
		switch {
		case err != nil:
			unreachable = append(unreachable, Failure{path, extract.Explain(path, err)})
			if hasVanished(path) {
				vanished = append(vanished, path)
			}
		case info.IsDir():
			folders = append(folders, path)
		default:
			files = append(files, foundFile{path: path, info: info})
		}
	}
	defer l.changed()
	return unreachable, l.db.Write(ctx, func(tx *sql.Tx) error {
		for _, path := range vanished {
			// A folder that is gone may be on a drive that is unplugged, so only a file is dropped.
			if err := l.drop(ctx, tx, `conversation = ? AND path = ?`, conversation, path); err != nil {
				return err
			}
		}
		for _, path := range folders {
			_, err := tx.ExecContext(ctx, `INSERT INTO document_folders (conversation, path, requested) VALUES (?1, ?2, ?3)
				ON CONFLICT DO UPDATE SET waiting = 1, paused = 0, requested = ?3`, conversation, path, stamp)
			if err != nil {
				return err
			}
		}
		return enqueue(ctx, tx, conversation, files, stamp)
	})
}

// hasVanished is true of a path that is missing from a folder which is still there.
func hasVanished(path string) bool {
	_, err := os.Stat(path)
	_, parentErr := os.Stat(filepath.Dir(path))
	return errors.Is(err, fs.ErrNotExist) && parentErr == nil
}

// enqueue leaves a file that is as it was when it was read, and has every other one read.
func enqueue(ctx context.Context, tx *sql.Tx, conversation string, files []foundFile, stamp int64) error {
	upsert, err := tx.PrepareContext(ctx, `INSERT INTO documents (conversation, path, requested, size) VALUES (?1, ?2, ?3, ?4)
		ON CONFLICT DO UPDATE SET requested = max(requested, ?3), paused = 0, problem = '',
			state = iif(state = 'read' AND size = ?4 AND modified = ?5 AND reader = ?6, 'read', 'waiting')`)
	if err != nil {
		return err
	}
	defer upsert.Close()
	for _, file := range files {
		if _, err := upsert.ExecContext(ctx, conversation, file.path, stamp, file.info.Size(), file.info.ModTime().UnixNano(), extract.Version); err != nil {
			return err
		}
	}
	return nil
}

// Remove takes files, and folders with all below them, out of the library. It says how many files that was.
func (l *Library) Remove(ctx context.Context, paths []string) (removed int, err error) {
	defer l.changed()
	err = l.db.Write(ctx, func(tx *sql.Tx) error {
		for _, path := range paths {
			if !filepath.IsAbs(path) {
				continue
			}
			var count int
			where := `conversation = '' AND ` + within("?1")
			if err := tx.QueryRowContext(ctx, `SELECT count(*) FROM documents WHERE `+where, path).Scan(&count); err != nil {
				return err
			}
			removed += count
			if err := l.dropWithFolders(ctx, tx, where, path); err != nil {
				return err
			}
		}
		return nil
	})
	return removed, err
}

// Forget drops all that was attached to a conversation.
func (l *Library) Forget(ctx context.Context, conversation string) error {
	l.locked(func() { delete(l.keywordOnly, conversation) })
	return l.db.Write(ctx, func(tx *sql.Tx) error {
		return l.dropWithFolders(ctx, tx, `conversation = ? AND conversation != ''`, conversation)
	})
}

func (l *Library) dropWithFolders(ctx context.Context, tx *sql.Tx, where string, args ...any) error {
	if _, err := tx.ExecContext(ctx, `DELETE FROM document_folders WHERE `+where, args...); err != nil {
		return err
	}
	return l.drop(ctx, tx, where, args...)
}

func (l *Library) drop(ctx context.Context, tx *sql.Tx, where string, args ...any) error {
	rows, err := tx.QueryContext(ctx, `DELETE FROM documents WHERE `+where+` RETURNING id`, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	var ids []int64
	for rows.Next() {
		ids = append(ids, 0)
		if err := rows.Scan(&ids[len(ids)-1]); err != nil {
			return err
		}
	}
	if err := rows.Err(); err != nil {
		return err
	}
	return l.index.Remove(ctx, tx, ids...)
}
