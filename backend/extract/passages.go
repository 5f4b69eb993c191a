package extract

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

const (
	// partBytes is about how long the parts of a file without pages are.
	partBytes = 12 << 10
	// maxHeadingBytes keeps a path of headings from crowding out the passage.
	maxHeadingBytes = 160
)

// Passage is a stretch of one page, short enough for the embedding model's window.
type Passage struct {
	Page int
	// Heading is the path of headings above the passage: "Travel > Trains".
	Heading string
	// Text is exactly as on the page.
	Text string
}

var headingLine = regexp.MustCompile(`\A {0,3}(#{1,6})[ \t]+(.*?)(?:[ \t]+#+)?\s*\z`)

// parts cuts a long text before a heading or a paragraph where it can. Joined, the parts are the text.
func parts(text string) []Page {
	var pages []Page
	for len(pages) == 0 || text != "" {
		end := len(text)
		if end > partBytes*3/2 {
			end = partEnd(text)
		}
		pages = append(pages, Page{Number: len(pages) + 1, Text: text[:end]})
		text = text[end:]
	}
	return pages
}

func partEnd(text string) int {
	const least = partBytes / 2
	if at := strings.LastIndex(text[least:partBytes], "\n\n#"); at >= 0 {
		return least + at + len("\n\n")
	}
	for _, gap := range []string{"\n\n", "\n", ". ", "。", " "} {
		if at := strings.LastIndex(text[least:partBytes], gap); at >= 0 {
			return least + at + len(gap)
		}
	}
	end := partBytes
	for end > least && !utf8.RuneStart(text[end]) {
		end--
	}
	return end
}

// Passages cuts the document so that no passage crosses a page or a heading, and none of its text is lost.
func (d Document) Passages() []Passage {
	var passages []Passage
	var outline outline
	for _, page := range d.Pages {
		start, at, hasBody := 0, 0, false
		flush := func() {
			for _, text := range cut(page.Text[start:at]) {
				passages = append(passages, Passage{Page: page.Number, Heading: outline.path(), Text: text})
			}
			start, hasBody = at, false
		}
		for line := range strings.Lines(page.Text) {
			if level, title := outline.heading(line); level > 0 && d.Format.hasHeadings() {
				// A heading with nothing under it stays with the one that follows.
				if hasBody {
					flush()
				}
				outline.enter(level, title)
			} else if strings.TrimSpace(line) != "" {
				hasBody = true
			}
			at += len(line)
		}
		flush()
	}
	return passages
}

// outline follows the headings of a Markdown document, line by line.
type outline struct {
	titles [6]string
	// fence is the mark that will close the open block of code, in which # starts a comment.
	fence string
}

func (o *outline) heading(line string) (level int, title string) {
	trimmed := strings.TrimSpace(line)
	switch {
	case o.fence != "":
		if strings.HasPrefix(trimmed, o.fence) && strings.Trim(trimmed, o.fence[:1]) == "" {
			o.fence = ""
		}
	case strings.HasPrefix(trimmed, "```"), strings.HasPrefix(trimmed, "~~~"):
		if rest := strings.TrimLeft(trimmed, trimmed[:1]); !strings.Contains(rest, "`") {
			o.fence = trimmed[:len(trimmed)-len(rest)]
		}
	case strings.HasPrefix(trimmed, "#"):
		if match := headingLine.FindStringSubmatch(line); match != nil {
			return len(match[1]), match[2]
		}
	}
	return 0, ""
}

func (o *outline) enter(level int, title string) {
	o.titles[level-1] = title
	clear(o.titles[level:])
}

// path drops the outermost headings where it would be too long.
func (o *outline) path() string {
	var path string
	for level := len(o.titles) - 1; level >= 0 && len(o.titles[level])+len(path) <= maxHeadingBytes; level-- {
		if title := o.titles[level]; title != "" {
			path = strings.TrimSuffix(title+" > "+path, " > ")
		}
	}
	return path
}
