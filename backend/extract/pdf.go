package extract

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"hearth/backend/core"
)

const (
	pdfIdleTime  = 15 * time.Second
	pdfTimeLimit = 5 * time.Minute
)

// CheckPDF has the worker read a small PDF.
func (r *Reader) CheckPDF(ctx context.Context) error {
	pages, err := r.pdf.Call(ctx, pdfTimeLimit, pdfRequest{}, r.cache)
	if err == nil && strings.Join(pages, "") != sampleText {
		err = errors.New("it misread its sample")
	}
	if core.HasCode(err, core.CodeInternal) {
		return pdfEngineFailed(err)
	}
	return err
}

func pdfEngineFailed(err error) error {
	return core.Fail(core.CodeEngine, "The PDF reader does not work: %v.", err).Try("Install Hearth again.")
}

func (r *Reader) readPDF(ctx context.Context, path, password string) (Document, error) {
	texts, err := r.pdf.Call(ctx, pdfTimeLimit, pdfRequest{Path: path, Password: password}, r.cache)
	if err != nil {
		return Document{}, workerFailure(path, err)
	}
	return Document{Format: PDF, Paged: true, Pages: tidyPages(texts)}, nil
}

// breakMark is what PDFium leaves where a hyphen ended a line.
const breakMark = "\x02"

var (
	brokenWord = regexp.MustCompile(`[\pL\pN]*` + breakMark + `[\pL\pN]*`)
	lineEndGap = regexp.MustCompile(` *\n`)
)

func tidyPages(texts []string) []Page {
	for i, text := range texts {
		texts[i] = tidyCharacters(text)
	}
	words := countWords(texts)
	pages := make([]Page, len(texts))
	for i, text := range texts {
		if strings.Contains(text, breakMark) {
			text = brokenWord.ReplaceAllStringFunc(text, func(word string) string { return mendWord(word, words) })
		}
		pages[i] = Page{Number: i + 1, Text: strings.TrimSpace(lineEndGap.ReplaceAllString(text, "\n"))}
	}
	return pages
}

func tidyCharacters(text string) string {
	var out strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		switch {
		case r == 0xFFFE || r == 2:
			out.WriteString(breakMark)
		case r == '\n' || r == '\r':
			out.WriteByte('\n')
		case unicode.IsSpace(r):
			out.WriteByte(' ')
		case r >= 0xFB00 && r <= 0xFEFC:
			// Ligatures and Arabic presentation forms are shapes of plain letters.
			out.WriteString(norm.NFKC.String(string(r)))
		case r != 0xAD && r != 0xFEFF && r != utf8.RuneError && !unicode.IsControl(r):
			out.WriteRune(r)
		}
	}
	return norm.NFC.String(out.String())
}

func countWords(texts []string) map[string]int {
	counts := map[string]int{}
	for _, text := range texts {
		for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && r != '-' && r != 2 }) {
			counts[word]++
		}
	}
	return counts
}

// mendWord joins the halves of a word, and keeps the hyphen where the document shows that it belongs there.
func mendWord(word string, counts map[string]int) string {
	before, after, _ := strings.Cut(word, breakMark)
	joined, hyphenated := before+after, before+"-"+after
	last, _ := utf8.DecodeLastRuneInString(before)
	first, _ := utf8.DecodeRuneInString(after)
	asJoined, asHyphenated := counts[strings.ToLower(joined)], counts[strings.ToLower(hyphenated)]
	midWord := unicode.IsLetter(last) && unicode.IsLetter(first) && unicode.IsUpper(last) == unicode.IsUpper(first)
	if asJoined > asHyphenated || (asHyphenated == 0 && midWord) {
		return joined
	}
	return hyphenated
}
