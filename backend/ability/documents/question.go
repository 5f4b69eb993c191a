package documents

import (
	"path/filepath"
	"slices"
	"strings"

	"hearth/backend/search"
)

// These lists are English. In other languages, the test of each passage does their work less well.
const (
	pleasantries = " hello hi hey hiya thanks thank thx cheers ok okay yes yeah no nope sure bye goodbye good morning afternoon " +
		"evening night great nice cool awesome perfect much lot sorry welcome see later doing going today got helpful " +
		"continue go try again make shorter longer more "
	fileWords = " document documents doc docs file files pdf pdfs attachment attached dropped added uploaded "
	// overviewWords ask about a text as a whole.
	overviewWords = " summarise summarize summary overview gist tl dr tldr outline explain describe main key points point ideas " +
		"takeaways topic say says tell give read contain contains content contents short brief briefly quick "
)

func isAmong(word, list string) bool { return strings.Contains(list, " "+word+" ") }

// question is what can be told of a message without a model.
type question struct {
	text  string
	words []string
	// subject is the words that say what it is about. Small talk, and "summarise this file", have none.
	subject []string
}

func parseQuestion(text string) question {
	subject := search.Keywords(text)
	if !slices.ContainsFunc(subject, func(word string) bool { return !isAmong(word, pleasantries+fileWords+overviewWords) }) {
		subject = nil
	}
	subject = slices.DeleteFunc(subject, func(word string) bool { return isAmong(word, fileWords+overviewWords) })
	return question{text: text, words: search.Words(text), subject: subject}
}

func (q question) hasAny(list string) bool {
	return slices.ContainsFunc(q.words, func(word string) bool { return isAmong(word, list) })
}

// pointsAtFile is true of "what is in the PDF?".
func (q question) pointsAtFile() bool { return q.hasAny(fileWords) }

// wantsOverview is true of "what is this about?" and "summarise it".
func (q question) wantsOverview() bool {
	return len(q.subject) == 0 && (q.hasAny(fileWords+overviewWords) || q.hasAny(" about this these ") && q.hasAny(" what whats "))
}

// namer gives a test of whether the question names a file. Without its extension, a name counts only where the
// question is about files, or the name is too long to be there by chance.
func (q question) namer() func(path string) bool {
	said := " " + strings.Join(q.words, " ") + " "
	aboutFiles := q.hasAny(fileWords + " summarise summarize summary ")
	return func(path string) bool {
		name := search.Words(title(path))
		phrase := strings.Join(name, " ")
		if len(name) == 0 || !isAmong(phrase, said) {
			return false
		}
		extension := strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
		distinctive := slices.ContainsFunc(q.subject, func(word string) bool { return slices.Contains(name, word) })
		return (extension != "" && isAmong(phrase+" "+extension, said)) || (distinctive && (aboutFiles || len(name) >= 3))
	}
}

// without gives the question less the words that only name files.
func (q question) without(files []document) question {
	for _, file := range files {
		name := search.Words(filepath.Base(file.path))
		q.subject = slices.DeleteFunc(slices.Clone(q.subject), func(word string) bool { return slices.Contains(name, word) })
	}
	return q
}

// title is a file's name without its extension.
func title(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
