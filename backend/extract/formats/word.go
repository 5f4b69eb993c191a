package formats

import (
	"cmp"
	"strings"
)

// A style is looked up through at most this many that it is based on.
const maxStyleChain = 10

// wordStyles knows which paragraphs are headings, and counts those in lists.
type wordStyles struct {
	byID  map[string]*element
	lists *numbering
}

func readWord(a *archive, main string, document *element) (Content, error) {
	links, err := a.links(main)
	if err != nil {
		return Content{}, err
	}
	parts := map[string][]*element{}
	for _, kind := range []string{"styles", "numbering", "header", "footer", "footnotes", "endnotes", "comments"} {
		for _, name := range links.ofType(kind) {
			// Word itself opens a file that names such a part and lacks it.
			if !a.has(name) {
				continue
			}
			root, err := a.xml(name)
			if err != nil {
				return Content{}, err
			}
			parts[kind] = append(parts[kind], root)
		}
	}
	styles := wordStyles{byID: map[string]*element{}, lists: newNumbering(parts["numbering"])}
	for style := range (&element{children: parts["styles"]}).all("style") {
		styles.byID[style.attribute("styleId")] = style
	}

	var w writer
	officeText{styles.of}.blocks(&w, document)
	writeNotes(&w, parts)
	return w.content("docx")
}

// writeNotes writes what stands outside the body, after it.
func writeNotes(w *writer, parts map[string][]*element) {
	var notes []string
	seen := map[string]bool{}
	add := func(label string, e *element) {
		// The first page, odd pages and even pages often repeat one header.
		if text := w.inner(func(w *writer) { officeText{}.blocks(w, e) }); text != "" && !seen[label+text] {
			seen[label+text], notes = true, append(notes, label+text)
		}
	}
	for _, kind := range []string{"footnote", "endnote", "comment"} {
		for note := range (&element{children: parts[kind+"s"]}).all(kind) {
			if kind == "comment" {
				add("Comment by "+cmp.Or(note.attribute("author"), "someone")+": ", note)
			} else {
				add(strings.TrimSpace(noteMark(kind, note.attribute("id")))+" ", note)
			}
		}
	}
	for _, kind := range []string{"header", "footer"} {
		for _, part := range parts[kind] {
			add("Page "+kind+": ", part)
		}
	}
	w.notes(notes)
}

func (s wordStyles) of(paragraph *element) (level int, label string) {
	outline, list, listLevel := -1, "", -1
	properties, id := paragraph.child("pPr"), paragraph.child("pPr").child("pStyle").attribute("val")
	for range maxStyleChain {
		if outline < 0 {
			outline = properties.child("outlineLvl").number("val", -1)
		}
		if listLevel < 0 {
			listLevel = properties.child("numPr").child("ilvl").number("val", -1)
		}
		list = cmp.Or(list, properties.child("numPr").child("numId").attribute("val"))
		style := s.byID[id]
		if style == nil {
			break
		}
		// A style's id is in the author's language, but its name is in English.
		name := strings.ToLower(style.child("name").attribute("val"))
		if digit, isHeading := strings.CutPrefix(name, "heading "); outline < 0 && isHeading && len(digit) == 1 {
			outline = int(digit[0]) - '1'
		} else if outline < 0 && name == "title" {
			outline = 0
		}
		properties, id = style.child("pPr"), style.child("basedOn").attribute("val")
	}
	// Level 9 is body text.
	if outline >= 0 && outline < listLevels {
		level = outline + 1
	}
	return level, s.lists.next(list, max(listLevel, 0))
}
