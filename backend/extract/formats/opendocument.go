package formats

import (
	"cmp"
	"regexp"
	"strings"
)

var xmlSpace = regexp.MustCompile(`[ \t\r\n]+`)

// openText writes the elements of ODT, ODS and ODP files.
type openText struct{ notes []string }

func readOpenDocument(a *archive) (Content, error) {
	manifest, err := a.xml("META-INF/manifest.xml")
	if err != nil {
		return Content{}, err
	}
	if manifest.first("encryption-data") != nil {
		return Content{}, ErrLocked
	}
	root, err := a.xml("content.xml")
	if err != nil {
		return Content{}, err
	}
	var w writer
	var o openText
	switch body := root.child("body"); {
	case body.child("spreadsheet") != nil:
		for sheet := range body.all("table") {
			if rows := w.inner(func(w *writer) { o.table(w, sheet) }); rows != "" {
				w.heading(1, sheet.attribute("name"))
				w.paragraph(rows)
				o.endSection(&w)
			}
		}
		return w.content("ods")
	case body.child("presentation") != nil:
		for slide := range body.all("page") {
			o.blocks(&w, slide)
			o.endSection(&w)
		}
		content, err := w.content("odp")
		content.Slides = true
		return content, err
	case body.child("text") == nil:
		return Content{}, ErrOther
	}
	o.blocks(&w, root.child("body"))
	if a.has("styles.xml") {
		styles, err := a.xml("styles.xml")
		if err != nil {
			return Content{}, err
		}
		o.note(&w, "Page header and footer: ", styles.child("master-styles"))
	}
	o.endSection(&w)
	return w.content("odt")
}

func (o *openText) endSection(w *writer) {
	w.notes(o.notes)
	o.notes = nil
	w.endSection()
}

func (o *openText) note(w *writer, label string, e *element) {
	if e == nil {
		return
	}
	if text := w.inner(func(w *writer) { o.blocks(w, e) }); text != "" {
		o.notes = append(o.notes, label+text)
	}
}

func (o *openText) blocks(w *writer, parent *element) {
	for _, e := range parent.children {
		switch e.name {
		case "tracked-changes":
			// It holds the deleted text.
		case "p":
			o.paragraph(w, 0, e)
		case "h":
			o.paragraph(w, e.number("outline-level", 1), e)
		case "table":
			o.table(w, e)
		case "annotation":
			o.note(w, "Comment: ", e)
		default:
			o.blocks(w, e)
		}
	}
}

func (o *openText) paragraph(w *writer, level int, paragraph *element) {
	var text strings.Builder
	var frames []*element
	var spans func(*element)
	spans = func(parent *element) {
		for _, e := range parent.children {
			switch e.name {
			case "":
				text.WriteString(xmlSpace.ReplaceAllString(e.text, " "))
			case "s":
				text.WriteByte(' ')
			case "tab":
				text.WriteByte('\t')
			case "line-break":
				text.WriteByte('\n')
			case "note":
				var citation strings.Builder
				for piece := range e.child("note-citation").all("") {
					citation.WriteString(piece.text)
				}
				mark := noteMark(cmp.Or(e.attribute("note-class"), "footnote"), citation.String())
				text.WriteString(mark)
				o.note(w, strings.TrimSpace(mark)+" ", e.child("note-body"))
			case "annotation":
				o.note(w, "Comment: ", e)
			case "frame", "custom-shape", "rect", "ellipse", "g":
				frames = append(frames, e)
			case "page-number", "page-count", "ruby-text":
			default:
				spans(e)
			}
		}
	}
	spans(paragraph)
	w.heading(level, text.String())
	o.blocks(w, &element{children: frames})
}

func (o *openText) table(w *writer, table *element) {
	for row := range table.all("table-row") {
		var cells []string
		blanks := 0
		for _, cell := range row.children {
			if cell.name != "table-cell" && cell.name != "covered-table-cell" {
				continue
			}
			text := strings.Replace(strings.TrimSuffix(cell.attribute("date-value"), "T00:00:00"), "T", " ", 1)
			if text == "" {
				text = w.inner(func(w *writer) { o.blocks(w, cell) })
			}
			// A sheet ends in blank cells and rows that repeat to its very edge, so blanks wait for what follows them.
			repeats := min(cell.number("number-columns-repeated", 1), maxColumns)
			if text == "" {
				blanks += repeats
				continue
			}
			cells, blanks = append(cells, make([]string, min(blanks, maxColumns))...), 0
			for ; repeats > 0; repeats-- {
				cells = append(cells, text)
			}
		}
		for left := row.number("number-rows-repeated", 1); left > 0 && len(cells) > 0 && !w.full(); left-- {
			w.row(cells)
		}
	}
	w.endTable()
}
