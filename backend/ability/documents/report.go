package documents

import (
	"context"
	"database/sql"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"hearth/backend/core"
)

// Failure is a file or folder that could not be indexed.
type Failure struct {
	Path    string        `json:"path"`
	Problem *core.Problem `json:"problem"`
}

// Report is how a call of Index went.
type Report struct {
	// Indexed counts the files that can now be searched, and Skipped those of other formats in the folders.
	Indexed int       `json:"indexed"`
	Skipped int       `json:"skipped"`
	Failed  []Failure `json:"failed"`
	// KeywordOnly says why the files cannot be searched by meaning, or is nil.
	KeywordOnly *core.Problem `json:"keywordOnly,omitempty"`
}

// tally counts what became of paths. The job may also have helped with later requests, which it leaves out.
func (j *job) tally(ctx context.Context, paths []string, report *Report) error {
	asked := func(path string) bool {
		return slices.ContainsFunc(paths, func(root string) bool { return isWithin(path, filepath.Clean(root)) })
	}
	cutShort := false
	err := j.library.db.Each(ctx, func(rows *sql.Rows) error {
		var failure Failure
		var paused bool
		var indexed, skipped int
		if err := rows.Scan(&failure.Path, storedProblem{&failure.Problem}, &paused, &indexed, &skipped); err != nil || !asked(failure.Path) {
			return err
		}
		report.Indexed, report.Skipped, cutShort = report.Indexed+indexed, report.Skipped+skipped, cutShort || paused
		if failure.Problem != nil {
			report.Failed = append(report.Failed, failure)
		}
		return nil
	}, `SELECT path, problem, paused, state = 'read', 0 FROM documents WHERE conversation = ?1 AND requested >= ?2 UNION ALL
		SELECT path, '', paused, 0, skipped FROM document_folders WHERE conversation = ?1 AND requested >= ?2 ORDER BY 1`, j.conversation, j.since)
	if err == nil && cutShort {
		return core.Fail(core.CodeCancelled, "Indexing was paused before it finished.").Try("Resume it on the Documents screen.")
	}
	return err
}

// Summarise makes one Problem of several failures, or gives nil for none.
func Summarise(failures []Failure) error {
	const named = 3
	if len(failures) == 0 {
		return nil
	}
	var sentences []string
	for _, failure := range failures[:min(len(failures), named)] {
		sentences = append(sentences, failure.Problem.Message)
	}
	if len(failures) > named {
		sentences = append(sentences, fmt.Sprintf("In all, %d files could not be added.", len(failures)))
	}
	first := failures[0].Problem
	return core.Fail(first.Code, "%s", strings.Join(sentences, " ")).Try("%s", first.Remedy)
}
