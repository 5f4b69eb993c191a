package formats

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"net/url"
	"path"
	"strings"
)

// archive is a zip file. Names are matched in any case, as Office does.
type archive struct {
	files map[string]*zip.File
	// left is how much more may be unpacked.
	left int64
}

func readArchive(data []byte) (Content, error) {
	reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return Content{}, err
	}
	a := &archive{files: map[string]*zip.File{}, left: MaxUnpackedBytes}
	for _, file := range reader.File {
		a.files[strings.ToLower(strings.ReplaceAll(file.Name, `\`, "/"))] = file
	}
	switch {
	case a.has("META-INF/container.xml"):
		return readEPUB(a)
	case a.has("content.xml") && a.has("META-INF/manifest.xml"):
		return readOpenDocument(a)
	case !a.has("_rels/.rels"):
		return Content{}, ErrOther
	}
	links, err := a.links("")
	if err != nil {
		return Content{}, err
	}
	for _, main := range links.ofType("officeDocument") {
		root, err := a.xml(main)
		if err != nil {
			return Content{}, err
		}
		switch root.name {
		case "document":
			return readWord(a, main, root)
		case "presentation":
			return readSlides(a, main, root)
		case "workbook":
			return readWorkbook(a, data)
		}
	}
	return Content{}, ErrOther
}

func (a *archive) has(name string) bool { return a.files[strings.ToLower(name)] != nil }

func (a *archive) read(name string) ([]byte, error) {
	file := a.files[strings.ToLower(name)]
	if file == nil {
		return nil, errors.New("it lacks its part " + name)
	}
	// The reader fails on a file that is longer than it claims.
	if file.UncompressedSize64 > uint64(a.left) {
		return nil, ErrTooLarge
	}
	a.left -= int64(file.UncompressedSize64)
	reader, err := file.Open()
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	return io.ReadAll(reader)
}

func (a *archive) xml(name string) (*element, error) {
	data, err := a.read(name)
	if err != nil {
		return nil, err
	}
	return parseXML(data)
}

// link leads from one part of an Office file to another.
type link struct{ id, kind, part string }

type links []link

func (a *archive) links(part string) (links, error) {
	folder, name := path.Split(part)
	list := folder + "_rels/" + name + ".rels"
	if !a.has(list) {
		return nil, nil
	}
	root, err := a.xml(list)
	if err != nil {
		return nil, err
	}
	var found links
	for relation := range root.all("Relationship") {
		if relation.attribute("TargetMode") != "External" {
			found = append(found, link{relation.attribute("Id"), path.Base(relation.attribute("Type")), resolve(part, relation.attribute("Target"))})
		}
	}
	return found, nil
}

func (l links) ofType(kind string) (parts []string) {
	for _, link := range l {
		if link.kind == kind {
			parts = append(parts, link.part)
		}
	}
	return parts
}

// resolve gives the name in the archive that a reference in a part means.
func resolve(part, reference string) string {
	if plain, err := url.PathUnescape(reference); err == nil {
		reference = plain
	}
	if strings.HasPrefix(reference, "/") {
		return path.Clean(reference[1:])
	}
	return path.Join(path.Dir(part), reference)
}
