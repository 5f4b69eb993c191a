package formats

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/net/html/charset"
)

// A cell with more text than this, or with a table in it, is part of a page's layout rather than of its data.
const maxDataCell = 600

// maxHead is how far into a page its charset is looked for.
const maxHead = 16 << 10

var (
	unseen = []atom.Atom{atom.Head, atom.Script, atom.Style, atom.Template, atom.Noscript, atom.Svg, atom.Iframe, atom.Nav, atom.Select, atom.Rt, atom.Rp}
	blocks = []atom.Atom{
		atom.P, atom.Div, atom.Li, atom.Dt, atom.Dd, atom.Blockquote, atom.Section, atom.Article, atom.Aside, atom.Header, atom.Footer,
		atom.Main, atom.Figure, atom.Figcaption, atom.Address, atom.Hr, atom.Ul, atom.Ol, atom.Dl, atom.Form, atom.Fieldset, atom.Details,
		atom.Summary, atom.Center, atom.Caption, atom.Td, atom.Th, atom.Table,
	}
	headings        = []atom.Atom{atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6}
	hiddenStyle     = regexp.MustCompile(`(?i)display\s*:\s*none`)
	declaredCharset = regexp.MustCompile(`(?i)<(?:meta[^>]+charset|\?xml[^>]+encoding)\s*=\s*["']?([\w-]+)`)
	lineGap         = regexp.MustCompile(` *\n *`)
	// XHTML closes these in one tag, which HTML would take as open to the end of the file.
	selfClosed = regexp.MustCompile(`(?i)<(title|script|style|textarea|iframe)\b[^<>]*/>`)
)

// ReadHTML reads a web page, without its scripts, navigation and hidden parts.
func ReadHTML(data []byte) (Content, error) {
	var w writer
	if err := writeHTML(&w, decodeHTML(data), true); err != nil {
		return Content{}, err
	}
	return w.content("html")
}

// decodeHTML trusts valid UTF-8 over what a page declares, since editors convert a page and leave its declaration.
func decodeHTML(data []byte) []byte {
	if utf8.Valid(data) {
		return bytes.TrimPrefix(data, []byte("\ufeff"))
	}
	if match := declaredCharset.FindSubmatch(data[:min(len(data), maxHead)]); match != nil {
		if encoding, name := charset.Lookup(string(match[1])); encoding != nil && !strings.HasPrefix(name, "utf") {
			return decode(encoding, data)
		}
	}
	return decodeUndeclared(data)
}

func writeHTML(w *writer, source []byte, withTitle bool) error {
	root, err := html.Parse(bytes.NewReader(selfClosed.ReplaceAll(source, nil)))
	if err != nil {
		// Reading from memory, the parser fails only on its limit of open elements.
		return errors.Join(ErrTooDeep, err)
	}
	for node := range root.Descendants() {
		if withTitle && node.DataAtom == atom.Title && node.Namespace == "" && node.FirstChild != nil {
			w.heading(1, node.FirstChild.Data)
			break
		}
	}
	writeNodes(w, root)
	return nil
}

// flow gathers inline text until a block ends it.
type flow struct {
	*writer
	pending strings.Builder
	// bullet goes before the next paragraph.
	bullet string
}

func writeNodes(w *writer, parent *html.Node) {
	f := flow{writer: w}
	f.children(parent)
	f.flush()
}

func (f *flow) flush() {
	if text := strings.TrimSpace(lineGap.ReplaceAllString(f.pending.String(), "\n")); text != "" {
		f.paragraph(f.bullet + text)
		f.bullet = ""
	}
	f.pending.Reset()
}

func (f *flow) children(parent *html.Node) {
	for node := range parent.ChildNodes() {
		f.node(node)
	}
}

func (f *flow) node(node *html.Node) {
	switch level := slices.Index(headings, node.DataAtom) + 1; {
	case node.Type == html.TextNode:
		text := xmlSpace.ReplaceAllString(node.Data, " ")
		if strings.HasSuffix(f.pending.String(), " ") {
			text = strings.TrimPrefix(text, " ")
		}
		f.pending.WriteString(text)
	case node.Type != html.ElementNode || isUnseen(node):
	case node.DataAtom == atom.Br:
		f.pending.WriteByte('\n')
	case level > 0:
		f.flush()
		f.heading(level, f.inner(func(w *writer) { writeNodes(w, node) }))
	case node.DataAtom == atom.Pre:
		f.flush()
		f.paragraph(preformatted(node))
	case node.DataAtom == atom.Tr:
		f.flush()
		f.tableRow(node)
	case slices.Contains(blocks, node.DataAtom):
		f.flush()
		if node.DataAtom == atom.Li {
			f.bullet = "- "
		}
		f.children(node)
		f.flush()
		f.endTable()
		if node.DataAtom == atom.Li {
			f.bullet = ""
		}
	default:
		f.children(node)
	}
}

func preformatted(node *html.Node) string {
	var text strings.Builder
	for inner := range node.Descendants() {
		if inner.Type == html.TextNode {
			text.WriteString(inner.Data)
		} else if inner.DataAtom == atom.Br {
			text.WriteByte('\n')
		}
	}
	return text.String()
}

func (f *flow) tableRow(row *html.Node) {
	var cells []string
	isLayout := false
	for cell := range row.ChildNodes() {
		if cell.Type != html.ElementNode || isUnseen(cell) {
			continue
		}
		text := f.inner(func(w *writer) { writeNodes(w, cell) })
		cells, isLayout = append(cells, text), isLayout || len(text) > maxDataCell || strings.Contains(text, " | ")
	}
	if !isLayout {
		f.row(cells)
		return
	}
	for _, cell := range cells {
		f.paragraph(cell)
	}
}

func isUnseen(node *html.Node) bool {
	return slices.Contains(unseen, node.DataAtom) || slices.ContainsFunc(node.Attr, func(a html.Attribute) bool {
		return a.Key == "hidden" && a.Val != "until-found" || a.Key == "role" && a.Val == "navigation" ||
			// Some pages hide their whole body until a script has run.
			a.Key == "style" && node.DataAtom != atom.Body && node.DataAtom != atom.Html && hiddenStyle.MatchString(a.Val)
	})
}
