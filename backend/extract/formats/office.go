package formats

import "strings"

// officeText writes the paragraphs and tables of Word and PowerPoint, whose elements have the same local names.
type officeText struct {
	// style gives a paragraph's level as a heading, or 0, and the number or bullet before it.
	style func(paragraph *element) (level int, label string)
}

// shown gives the children that a reader sees, with tracked changes accepted.
func shown(e *element) []*element {
	switch e.name {
	case "del", "moveFrom", "pPr", "rPr", "rt":
		return nil
	case "AlternateContent":
		// A text box is stored twice, for new programs and for old.
		if choice := e.child("Choice"); choice != nil {
			return choice.children
		}
	}
	return e.children
}

func (o officeText) blocks(w *writer, parent *element) {
	for _, e := range shown(parent) {
		switch e.name {
		case "p":
			o.paragraph(w, e)
		case "tbl":
			o.table(w, e)
		default:
			o.blocks(w, e)
		}
	}
}

func (o officeText) paragraph(w *writer, paragraph *element) {
	var text strings.Builder
	var boxes []*element
	var runs func(*element)
	runs = func(parent *element) {
		for _, e := range shown(parent) {
			switch e.name {
			case "t":
				for _, piece := range e.children {
					text.WriteString(piece.text)
				}
			case "tab", "ptab":
				text.WriteByte('\t')
			case "br", "cr":
				text.WriteByte('\n')
			case "noBreakHyphen":
				text.WriteByte('-')
			case "footnoteReference", "endnoteReference":
				text.WriteString(noteMark(strings.TrimSuffix(e.name, "Reference"), e.attribute("id")))
			case "txbxContent":
				boxes = append(boxes, e)
			default:
				runs(e)
			}
		}
	}
	runs(paragraph)
	isDeleted := text.Len() == 0 && paragraph.child("pPr").child("rPr").child("del") != nil
	level, label := 0, ""
	if o.style != nil && !isDeleted {
		level, label = o.style(paragraph)
	}
	if strings.TrimSpace(text.String()) != "" {
		w.heading(level, label+text.String())
	}
	for _, box := range boxes {
		o.blocks(w, box)
	}
}

// noteMark ties a note to its place, and does not look like a citation.
func noteMark(kind, id string) string { return " (" + kind + " " + id + ")" }

func (o officeText) table(w *writer, table *element) {
	for row := range table.all("tr") {
		if row.child("trPr").child("del") != nil {
			continue
		}
		var cells []string
		for cell := range row.all("tc") {
			cells = append(cells, w.inner(func(w *writer) { o.blocks(w, cell) }))
			// Word leaves out the cells that a wide one covers.
			cells = append(cells, make([]string, max(0, min(cell.child("tcPr").child("gridSpan").number("val", 1), maxColumns)-1))...)
		}
		w.row(cells)
	}
	w.endTable()
}

// maxColumns is the most that a cell may span or repeat for.
const maxColumns = 1024
