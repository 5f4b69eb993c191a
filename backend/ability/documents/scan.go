package documents

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hearth/backend/core"
	"hearth/backend/extract"
)

// MaxFolderFiles is how many documents one folder may hold, with its subfolders.
const MaxFolderFiles = 200_000

type foundFile struct {
	path string
	info fs.FileInfo
}

// listing is what a folder holds.
type listing struct {
	files []foundFile
	// unreadable are the folders that could not be looked into.
	unreadable []Failure
	skipped    int
}

func (found *listing) walk(ctx context.Context, folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		found.unreadable = append(found.unreadable, Failure{folder, extract.Explain(folder, err)})
	}
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case isIgnored(entry.Name()):
		case entry.IsDir():
			if err := found.walk(ctx, path); err != nil {
				return err
			}
		default:
			// A link to a file is followed. One to a folder is not, so there are no loops.
			info, err := os.Stat(path)
			if err != nil || !info.Mode().IsRegular() || info.Size() == 0 || !extract.IsDocument(path) {
				found.skipped++
			} else if found.files = append(found.files, foundFile{path, info}); len(found.files) > MaxFolderFiles {
				return errTooMany
			}
		}
	}
	return nil
}

var errTooMany = errors.New("too many files")

// isIgnored covers hidden files, editors' lock files, and folders that only programs fill.
func isIgnored(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") ||
		slices.Contains([]string{"node_modules", "__pycache__", "__MACOSX", "$RECYCLE.BIN", "System Volume Information"}, name)
}

// scanNext looks through one waiting folder: it queues what is new or changed, and drops what is gone.
func (j *job) scanNext(ctx context.Context) (worked bool, err error) {
	l := j.library
	var conversation, folder string
	var stamp int64
	err = l.db.One(ctx, []any{&conversation, &folder, &stamp},
		`SELECT conversation, path, requested FROM document_folders WHERE waiting AND `+inJob+` ORDER BY requested DESC`, j.args()...)
	if err != nil {
		return false, unlessNoRows(err)
	}
	j.report(core.Progress{Label: "Looking through " + filepath.Base(folder)})
	var found listing
	if err := found.walk(ctx, folder); errors.Is(err, errTooMany) {
		found = listing{unreadable: []Failure{{folder, core.Fail(core.CodeTooLarge, "%s holds more than %d documents.", folder, MaxFolderFiles).
			Try("Add the folders in it that you need.")}}}
	} else if err != nil {
		return false, err
	}
	gone, err := l.goneFrom(ctx, conversation, folder, &found)
	if err != nil {
		return false, err
	}
	return true, l.db.Write(ctx, func(tx *sql.Tx) error {
		wanted, err := touches(tx.ExecContext(ctx, `UPDATE document_folders SET waiting = requested != ?, skipped = ?
			WHERE conversation = ? AND path = ? AND NOT paused`, stamp, found.skipped, conversation, folder))
		if !wanted {
			return err
		}
		for _, id := range gone {
			if err := l.drop(ctx, tx, `id = ?`, id); err != nil {
				return err
			}
		}
		for _, failure := range found.unreadable {
			_, err := tx.ExecContext(ctx, `INSERT INTO documents (conversation, path, requested, state, problem) VALUES (?1, ?2, ?3, 'failed', ?4)
				ON CONFLICT DO UPDATE SET requested = ?3, state = 'failed', problem = ?4`, conversation, failure.Path, stamp, encode(failure.Problem))
			if err != nil {
				return err
			}
		}
		return enqueue(ctx, tx, conversation, found.files, stamp)
	})
}

// goneFrom gives the folder's documents that no longer exist. One that the walk passed over but is still there,
// since it was added by name or has been emptied, joins found.
func (l *Library) goneFrom(ctx context.Context, conversation, folder string, found *listing) ([]int64, error) {
	known, err := l.documentsWhere(ctx, `conversation = ?1 AND `+within("?2"), conversation, folder)
	if err != nil {
		return nil, err
	}
	seen := make(map[string]bool, len(found.files))
	for _, file := range found.files {
		seen[file.path] = true
	}
	var gone []int64
	for _, document := range known {
		outOfSight := func(failure Failure) bool { return isWithin(document.path, failure.Path) }
		if seen[document.path] || slices.ContainsFunc(found.unreadable, outOfSight) {
			continue
		}
		if info, err := os.Stat(document.path); errors.Is(err, fs.ErrNotExist) || (err == nil && info.IsDir()) {
			gone = append(gone, document.id)
		} else if err == nil {
			found.files = append(found.files, foundFile{document.path, info})
		}
	}
	return gone, nil
}
