package formats

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"iter"
	"strconv"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// element is an XML element by its local name, or, with no name, a piece of text. Namespaces are left aside: the
// strict and the transitional Office formats differ in little else.
type element struct {
	name, text string
	attributes []xml.Attr
	children   []*element
}

func parseXML(data []byte) (*element, error) {
	hasMark := bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff"))
	decoder := xml.NewDecoder(transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(transform.Nop)))
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		if hasMark {
			return input, nil
		}
		return charset.NewReaderLabel(label, input)
	}
	open := []*element{{}}
	for {
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) {
			err = io.ErrUnexpectedEOF
		}
		if err != nil {
			return nil, err
		}
		parent := open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			if len(open) > MaxDepth {
				return nil, ErrTooDeep
			}
			child := &element{name: token.Name.Local, attributes: token.Attr}
			parent.children, open = append(parent.children, child), append(open, child)
		case xml.EndElement:
			if token.Name.Local != parent.name {
				return nil, errors.New("its XML closes " + token.Name.Local + ", which is not open")
			}
			if open = open[:len(open)-1]; len(open) == 1 {
				return parent, nil
			}
		case xml.CharData:
			parent.children = append(parent.children, &element{text: string(token)})
		}
	}
}

// The methods take a nil element for one that is missing, so that a path of them needs no checks.

// attribute prefers one with a prefix: a slide has both id and r:id.
func (e *element) attribute(name string) (value string) {
	if e != nil {
		for _, attribute := range e.attributes {
			if attribute.Name.Local == name && (value == "" || attribute.Name.Space != "") {
				value = attribute.Value
			}
		}
	}
	return value
}

func (e *element) number(attribute string, otherwise int) int {
	if n, err := strconv.Atoi(e.attribute(attribute)); err == nil && n >= 0 {
		return n
	}
	return otherwise
}

func (e *element) child(name string) *element {
	if e != nil {
		for _, child := range e.children {
			if child.name == name {
				return child
			}
		}
	}
	return nil
}

// all gives the elements of that name below e, but not those inside one of them.
func (e *element) all(name string) iter.Seq[*element] {
	return func(yield func(*element) bool) { e.visit(name, yield) }
}

func (e *element) visit(name string, yield func(*element) bool) bool {
	if e == nil {
		return true
	}
	for _, child := range e.children {
		if child.name == name && !yield(child) || child.name != name && !child.visit(name, yield) {
			return false
		}
	}
	return true
}

func (e *element) first(name string) *element {
	for found := range e.all(name) {
		return found
	}
	return nil
}
