package formats

import (
	"errors"
	"slices"
)

func readSlides(a *archive, main string, presentation *element) (Content, error) {
	all, err := a.links(main)
	if err != nil {
		return Content{}, err
	}
	var w writer
	for slide := range presentation.child("sldIdLst").all("sldId") {
		i := slices.IndexFunc(all, func(l link) bool { return l.id == slide.attribute("id") })
		if i < 0 {
			return Content{}, errors.New("it lists a slide that it lacks")
		}
		if err := writeSlide(&w, a, all[i].part); err != nil {
			return Content{}, err
		}
		w.endSection()
	}
	content, err := w.content("pptx")
	content.Slides = true
	return content, err
}

func writeSlide(w *writer, a *archive, part string) error {
	slide, err := a.xml(part)
	if err != nil {
		return err
	}
	writeShapes(w, slide)
	links, err := a.links(part)
	if err != nil {
		return err
	}
	for _, kind := range []string{"diagramData", "chart", "notesSlide"} {
		for _, name := range links.ofType(kind) {
			root, err := a.xml(name)
			if err != nil {
				return err
			}
			if kind == "chart" {
				writeChart(w, root)
			} else if text := w.inner(func(w *writer) { writeShapes(w, root) }); kind == "notesSlide" && text != "" {
				w.paragraph("Speaker's notes: " + text)
			} else {
				w.paragraph(text)
			}
		}
	}
	return nil
}

func writeShapes(w *writer, parent *element) {
	for _, e := range shown(parent) {
		switch e.name {
		case "sp":
			switch e.child("nvSpPr").first("ph").attribute("type") {
			case "sldNum":
			case "title", "ctrTitle":
				w.heading(1, w.inner(func(w *writer) { officeText{}.blocks(w, e) }))
			default:
				officeText{}.blocks(w, e)
			}
		case "graphicFrame", "pt":
			officeText{}.blocks(w, e)
		default:
			writeShapes(w, e)
		}
	}
}

// writeChart writes a chart's titles, and its data as a table with a row a series.
func writeChart(w *writer, chart *element) {
	for title := range chart.all("title") {
		officeText{}.blocks(w, title)
	}
	values := func(e *element) (texts []string) {
		for value := range e.all("v") {
			for _, piece := range value.children {
				texts = append(texts, piece.text)
			}
		}
		return texts
	}
	var header []string
	for series := range chart.all("ser") {
		if categories := slices.Concat(values(series.child("cat")), values(series.child("xVal"))); !slices.Equal(categories, header) {
			header = categories
			w.row(slices.Concat([]string{"Chart"}, header))
		}
		name := append(values(series.child("tx")), "Values")[:1]
		w.row(slices.Concat(name, values(series.child("val")), values(series.child("yVal"))))
	}
	w.endTable()
}
