package formats

import "strings"

// readEPUB reads a book's chapters in their reading order.
func readEPUB(a *archive) (Content, error) {
	container, err := a.xml("META-INF/container.xml")
	if err != nil {
		return Content{}, err
	}
	packagePath := container.first("rootfile").attribute("full-path")
	book, err := a.xml(packagePath)
	if err != nil {
		return Content{}, err
	}
	encrypted, err := encryptedParts(a)
	if err != nil {
		return Content{}, err
	}
	chapters := map[string]string{}
	for item := range book.all("item") {
		if strings.Contains(item.attribute("media-type"), "html") {
			chapters[item.attribute("id")] = resolve(packagePath, item.attribute("href"))
		}
	}
	var w writer
	for title := range book.child("metadata").first("title").all("") {
		w.heading(1, title.text)
	}
	for reference := range book.all("itemref") {
		chapter, isText := chapters[reference.attribute("idref")]
		if encrypted[chapter] {
			return Content{}, ErrLocked
		}
		if !isText || w.full() {
			continue
		}
		data, err := a.read(chapter)
		if err == nil {
			err = writeHTML(&w, decodeHTML(data), false)
		}
		if err != nil {
			return Content{}, err
		}
	}
	return w.content("epub")
}

// encryptedParts lists what copy protection hides. A book that is free of it may still list its fonts there.
func encryptedParts(a *archive) (map[string]bool, error) {
	const list = "META-INF/encryption.xml"
	parts := map[string]bool{}
	if !a.has(list) {
		return parts, nil
	}
	root, err := a.xml(list)
	for reference := range root.all("CipherReference") {
		parts[resolve("", reference.attribute("URI"))] = true
	}
	return parts, err
}
