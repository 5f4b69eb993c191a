package formats

import (
	"strconv"
	"strings"
)

const listLevels = 9

// numbering works out the numbers that Word draws before paragraphs and does not store, such as a contract's "4.2".
type numbering struct {
	// instances and definitions are by their ids. Instances of one definition count on together.
	instances, definitions map[string]*element
	counts                 map[string]*[listLevels]int
	begun                  map[string]bool
}

func newNumbering(parts []*element) *numbering {
	n := &numbering{map[string]*element{}, map[string]*element{}, map[string]*[listLevels]int{}, map[string]bool{}}
	root := &element{children: parts}
	for instance := range root.all("num") {
		n.instances[instance.attribute("numId")] = instance
	}
	for definition := range root.all("abstractNum") {
		n.definitions[definition.attribute("abstractNumId")] = definition
	}
	return n
}

func atLevel(parent *element, name string, level int) *element {
	for e := range parent.all(name) {
		if e.number("ilvl", -1) == level {
			return e
		}
	}
	return nil
}

// next counts a paragraph of a list, and gives its label and a space, or "" for one in no list.
func (n *numbering) next(list string, level int) string {
	instance := n.instances[list]
	id := instance.child("abstractNumId").attribute("val")
	rule := func(level int) *element {
		if own := atLevel(instance, "lvl", level); own != nil {
			return own
		}
		return atLevel(n.definitions[id], "lvl", level)
	}
	if level >= listLevels || rule(level) == nil {
		return ""
	}
	if n.counts[id] == nil {
		n.counts[id] = &[listLevels]int{}
	}
	// A count of 0 has not begun; any other is one more than the number shown.
	counts, key := n.counts[id], list+"/"+strconv.Itoa(level)
	if restart := atLevel(instance, "lvlOverride", level).child("startOverride"); restart != nil && !n.begun[key] {
		counts[level] = restart.number("val", 1) + 1
	} else if counts[level] > 0 {
		counts[level]++
	}
	n.begun[key] = true
	clear(counts[level+1:])

	if rule(level).child("numFmt").attribute("val") == "bullet" {
		return "- "
	}
	label := rule(level).child("lvlText").attribute("val")
	for above := range level + 1 {
		if counts[above] == 0 {
			counts[above] = rule(above).child("start").number("val", 0) + 1
		}
		label = strings.ReplaceAll(label, "%"+strconv.Itoa(above+1), numeral(counts[above]-1, rule(above).child("numFmt").attribute("val")))
	}
	if label == "" {
		return ""
	}
	return label + " "
}

func numeral(n int, format string) string {
	const letters, largestWord = 26, 3999
	text := strconv.Itoa(n)
	switch {
	case format == "none":
		return ""
	case format == "decimalZero" && n < 10:
		return "0" + text
	case n < 1 || n > largestWord:
	case strings.HasSuffix(format, "Letter"):
		// After z comes aa, then bb.
		text = strings.Repeat(string(rune('a'+(n-1)%letters)), (n-1)/letters+1)
	case strings.HasSuffix(format, "Roman"):
		text = roman(n)
	}
	if strings.HasPrefix(format, "upper") {
		return strings.ToUpper(text)
	}
	return text
}

func roman(n int) (text string) {
	values := []int{1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1}
	for i, sign := range strings.Fields("m cm d cd c xc l xl x ix v iv i") {
		text += strings.Repeat(sign, n/values[i])
		n %= values[i]
	}
	return text
}
