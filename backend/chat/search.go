package chat

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"hearth/backend/core"
	"hearth/backend/platform/database"
)

const (
	maxSearchTerms = 16
	snippetLead    = 30
	snippetLength  = 120
	// The index holds runs of three characters, so it cannot find a shorter term.
	shortestIndexed = 3
)

// Search gives the conversations in which the title, or one message, holds every word of query. Case and accents
// are ignored, and a word may be part of a longer one.
func (s *Store) Search(ctx context.Context, query string) ([]Conversation, error) {
	all, err := s.List(ctx)
	terms := strings.Fields(core.OneLine(query, 1000))
	if err != nil || len(terms) == 0 {
		return all, err
	}
	terms = terms[:min(len(terms), maxSearchTerms)]
	matches, err := s.latestMatches(ctx, terms)
	if err != nil {
		return nil, err
	}
	found := []Conversation{}
	for _, c := range all {
		text, inMessage := matches[c.ID]
		inTitle := !slices.ContainsFunc(terms, func(term string) bool { return !strings.Contains(fold(c.Title), fold(term)) })
		if inMessage {
			c.Snippet = snippet(text, terms[0])
		}
		if inMessage || inTitle {
			found = append(found, c)
		}
	}
	return found, nil
}

// latestMatches gives the text of each conversation's newest message that holds all terms.
func (s *Store) latestMatches(ctx context.Context, terms []string) (map[string]string, error) {
	where := `role IN ('user', 'assistant')`
	var args []any
	var phrases []string
	for _, term := range terms {
		if utf8.RuneCountInString(term) >= shortestIndexed {
			phrases = append(phrases, `"`+strings.ReplaceAll(term, `"`, `""`)+`"`)
			continue
		}
		where += ` AND instr(lower(message ->> 'text'), lower(?))`
		args = append(args, term)
	}
	if len(phrases) > 0 {
		where += ` AND id IN (SELECT rowid FROM entry_words(?))`
		args = append(args, strings.Join(phrases, " "))
	}
	type match struct{ conversation, text string }
	rows, err := database.All(ctx, s.db, func(m *match) []any { return []any{&m.conversation, &m.text} },
		`SELECT conversation, message ->> 'text' FROM entries WHERE id IN (SELECT max(id) FROM entries WHERE `+where+` GROUP BY conversation)`, args...)
	matches := make(map[string]string, len(rows))
	for _, row := range rows {
		matches[row.conversation] = row.text
	}
	return matches, err
}

// fold drops case and accents, and keeps the number of characters.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= utf8.RuneSelf && unicode.Is(unicode.Latin, r) {
			r, _ = utf8.DecodeRuneInString(norm.NFD.String(string(r)))
		}
		return unicode.ToLower(r)
	}, text)
}

func snippet(text, term string) string {
	before, _, found := strings.Cut(fold(text), fold(term))
	if start := utf8.RuneCountInString(before) - snippetLead; found && start > 0 {
		text = "…" + string([]rune(text)[start:])
	}
	return core.OneLine(text, snippetLength)
}
