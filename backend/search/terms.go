package search

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	// tokenizer takes the words that terms has already cut, and folds their accents and English endings.
	tokenizer = `tokenize = "porter unicode61 remove_diacritics 2 categories 'L* N* M*'"`

	maxQueryTerms = 48
	maxTermBytes  = 96
)

// commonWords say nothing about what an English question is after.
const commonWords = " a about after all also am an and any are as at be been before being but by can could d did didn do " +
	"does doesn don for from had has have he her here him his how i if in into is isn it its just ll m me my of on or our " +
	"please re s she should so some such t than that the their them then there these they this those to us ve very was we " +
	"were what when where which while who whom whose why will with would you your "

// Words gives the words of a text as the keyword index sees them, but for endings and accents. Scripts without
// spaces are cut into overlapping pairs of characters.
func Words(text string) []string { return cutWords(text, false) }

// Keywords gives the distinct words of a query, without those that nearly every English text holds.
func Keywords(query string) []string {
	return distinct(slices.DeleteFunc(Words(query), func(word string) bool { return strings.Contains(commonWords, " "+word+" ") }))
}

// terms is what the keyword index stores for a text.
func terms(text string) string { return strings.Join(cutWords(text, true), " ") }

// queryTerms falls back on the common words where there are no others: "to be or not to be".
func queryTerms(query string) []string {
	if keywords := Keywords(query); len(keywords) > 0 {
		return keywords
	}
	return distinct(Words(query))
}

func distinct(words []string) []string {
	var kept []string
	for _, word := range words {
		if len(kept) < maxQueryTerms && !slices.Contains(kept, word) {
			kept = append(kept, word)
		}
	}
	return kept
}

// matchAny is an FTS5 query for any of the words. They hold only letters, digits and marks, so quotes contain them.
func matchAny(words ...string) string {
	phrases := make([]string, len(words))
	for i, word := range words {
		phrases[i] = `"` + word + `"`
		if letters := []rune(word); len(letters) == 1 && isUnspaced(letters[0]) {
			phrases[i] += "*"
		}
	}
	return strings.Join(phrases, " OR ")
}

// cutWords with endings also gives the last character of each unspaced run, so that every character begins a term.
func cutWords(text string, endings bool) []string {
	var words []string
	var run []rune
	var unspaced bool
	flush := func() {
		switch {
		case len(run) > 1 && unspaced:
			for i := range len(run) - 1 {
				words = append(words, string(run[i:i+2]))
			}
			if endings {
				words = append(words, string(run[len(run)-1]))
			}
		case len(run) > 0:
			word := string(run)
			words = append(words, strings.ToValidUTF8(word[:min(len(word), maxTermBytes)], ""))
		}
		run = run[:0]
	}
	for _, r := range norm.NFKC.String(text) {
		switch {
		case isOptional(r):
		case unicode.IsMark(r):
			if len(run) > 0 {
				run = append(run, r)
			}
		case unicode.IsLetter(r) || unicode.IsNumber(r):
			if isUnspaced(r) != unspaced {
				flush()
				unspaced = !unspaced
			}
			run = append(run, unicode.ToLower(r))
		default:
			flush()
		}
	}
	flush()
	return words
}

func isUnspaced(r rune) bool {
	return r >= 0xE00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul,
		unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

// isOptional covers what a word may be written with or without: soft hyphens, joiners, Hebrew and Arabic vowel signs.
func isOptional(r rune) bool {
	return r == 0xAD || r == 0x200C || r == 0x200D || r == 0x640 || (r >= 0x591 && r <= 0x6FF && unicode.Is(unicode.Mn, r))
}
