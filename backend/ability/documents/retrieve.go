package documents

import (
	"context"
	"path/filepath"
	"slices"
	"time"

	"hearth/backend/core"
	"hearth/backend/search"
)

const (
	// passagesPerAnswer is how many the model is given at a time.
	passagesPerAnswer = 5
	// justAdded is how long "this" may mean the file that was added last.
	justAdded = 30 * time.Minute
)

// retrieve gives the passages that plausibly bear on a message, which may be none.
func (l *Library) retrieve(ctx context.Context, conversation string, q question, attached []string) ([]core.Source, error) {
	files, err := l.filesMeant(ctx, conversation, q, attached)
	if err != nil {
		return nil, err
	}
	var hits []search.Hit
	if len(files) > 0 {
		hits, err = l.fromFiles(ctx, conversation, q.without(files), files)
	}
	// What seemed to be a file's name may have been chance, and an attached file may be compared with the library.
	if err == nil && len(q.without(files).subject) > 0 {
		var others []search.Hit
		others, err = l.plausible(ctx, conversation, q)
		others = slices.DeleteFunc(others, func(other search.Hit) bool { return holds(hits, other) })
		if len(files) > 0 {
			others = others[:min(len(others), 2)]
		}
		hits = append(hits, others...)
	}
	if err != nil {
		return nil, err
	}
	return l.sources(ctx, hits)
}

// filesMeant gives the documents that a message is about: those attached to it, those it names, or else,
// if it says no more than "this", the ones that came last.
func (l *Library) filesMeant(ctx context.Context, conversation string, q question, attached []string) ([]document, error) {
	// A file that is both attached and in the library counts once.
	const readable = `passages > 0 AND (conversation = ?1 OR (conversation = '' AND path NOT IN (
		SELECT path FROM documents WHERE conversation = ?1 AND passages > 0)))`
	all, err := l.documentsWhere(ctx, readable, conversation)
	if err != nil {
		return nil, err
	}
	isMeant := q.namer()
	if len(attached) > 0 {
		isMeant = func(path string) bool {
			return slices.ContainsFunc(attached, func(root string) bool { return isWithin(path, filepath.Clean(root)) })
		}
	}
	if meant := slices.DeleteFunc(all, func(d document) bool { return !isMeant(d.path) }); len(meant) > 0 || len(attached) > 0 || !q.wantsOverview() {
		return meant, nil
	}
	since := time.Now().Add(-justAdded).UnixNano()
	if q.pointsAtFile() {
		since = 0
	}
	return l.documentsWhere(ctx, readable+` AND requested = (SELECT requested FROM documents
		WHERE conversation IN ('', ?1) AND (conversation != '' OR requested > ?2) ORDER BY requested DESC LIMIT 1)`, conversation, since)
}

// fromFiles always gives something: the best passages, or where nothing in particular is asked, the opening ones.
func (l *Library) fromFiles(ctx context.Context, conversation string, q question, files []document) ([]search.Hit, error) {
	var hits []search.Hit
	if len(q.subject) > 0 {
		query := search.Query{Text: q.text, Limit: passagesPerAnswer}
		for _, file := range files {
			query.Owners = append(query.Owners, file.id)
		}
		found, err := l.find(ctx, conversation, query)
		if err != nil {
			return nil, err
		}
		// Passages that share no word with the question, and little meaning, are a worse guess than the opening.
		hits = slices.DeleteFunc(found.Hits, func(hit search.Hit) bool { return hit.Keyword == 0 && hit.Similarity < related })
	}
	files = files[:min(len(files), passagesPerAnswer)]
	each := max(1, (passagesPerAnswer-len(hits))/len(files))
	for _, file := range files {
		if len(hits) >= passagesPerAnswer && slices.ContainsFunc(hits, func(hit search.Hit) bool { return hit.Owner == file.id }) {
			continue
		}
		opening, err := l.index.Opening(ctx, file.id, each)
		if err != nil {
			return nil, err
		}
		hits = append(hits, slices.DeleteFunc(opening, func(hit search.Hit) bool { return holds(hits, hit) })...)
	}
	return hits, nil
}

// The cosines at which all-MiniLM-L6-v2 finds two English texts related, and about the same thing.
const (
	related = 0.2
	alike   = 0.38
)

// plausible searches, and keeps the passages whose meaning or words give reason to think that they help.
func (l *Library) plausible(ctx context.Context, conversation string, q question) ([]search.Hit, error) {
	found, err := l.find(ctx, conversation, search.Query{Text: q.text, Limit: passagesPerAnswer})
	if err != nil {
		return nil, err
	}
	held, err := l.index.Holding(ctx, found.Hits, q.subject)
	if err != nil || len(found.Hits) == 0 {
		return nil, err
	}
	best := found.Hits[0].Score
	fluent := l.embedder.Fluency(q.text) > 0.5
	return slices.DeleteFunc(found.Hits, func(hit search.Hit) bool {
		share := float64(held[hit.ID]) / float64(len(q.subject))
		switch {
		case hit.Score < best/2:
			return true
		case !fluent:
			// Many of the pairs of characters in a question straddle two words, and so are in no text.
			return share < 0.2
		case !hit.Compared:
			return share < 0.34 && held[hit.ID] < 3
		}
		byWords := share >= 0.6 && held[hit.ID] > 1
		byBoth := hit.Similarity >= related && (share >= 0.6 || (share >= 0.3 && held[hit.ID] > 1))
		return hit.Similarity < alike && !byWords && !byBoth
	}), nil
}

func holds(hits []search.Hit, wanted search.Hit) bool {
	return slices.ContainsFunc(hits, func(hit search.Hit) bool { return hit.ID == wanted.ID })
}
