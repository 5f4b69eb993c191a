package reply

// answer is the result of looking ahead in a stream, where the deciding bytes may not have arrived.
type answer int

const (
	no answer = iota
	unsure
	yes
)

// maxGap bounds the white space that is looked past, so that a model that writes nothing else costs linear time.
const maxGap = 64

// at says whether the unread text has word at offset.
func (p *Parser) at(offset int, word string) answer {
	rest := p.unread[offset:]
	switch length := min(len(rest), len(word)); {
	case string(rest[:length]) != word[:length]:
		return no
	case length == len(word):
		return yes
	case p.ended:
		return no
	}
	return unsure
}

// afterSpace says whether one of words follows offset, after any white space.
func (p *Parser) afterSpace(offset int, words ...string) answer {
	for limit := min(len(p.unread), offset+maxGap); offset < limit && isSpace(p.unread[offset]); {
		offset++
	}
	best := no
	for _, word := range words {
		best = max(best, p.at(offset, word))
	}
	return best
}

func isSpace(b byte) bool { return b == ' ' || b == '\n' || b == '\t' || b == '\r' }

// codeSpans follows Markdown's fenced and inline code, where tags are only text.
type codeSpans struct {
	// fence and inline are the lengths of the runs of marks that opened the code.
	fence, inline int
	fenceMark     byte
	// fenceIsNew holds until the end of the fence's first line, where more marks would make it inline code.
	fenceIsNew  bool
	lineHasText bool
	previous    byte
}

const shortestFence = 3

func (c *codeSpans) inside() bool { return c.fence > 0 || c.inline > 0 }

func (c *codeSpans) marks(mark byte, run int) {
	switch {
	case c.fence > 0:
		if mark == c.fenceMark && run >= c.fence && (!c.lineHasText || c.fenceIsNew) {
			c.fence = 0
		}
	case c.inline > 0:
		if mark == '`' && run == c.inline {
			c.inline = 0
		}
	// A fence may follow a list's bullet or a quote's mark, so it need not start its line.
	case run >= shortestFence && (mark == '`' || !c.lineHasText):
		c.fence, c.fenceMark, c.fenceIsNew = run, mark, true
	case mark == '`':
		c.inline = run
	}
	c.lineHasText, c.previous = true, mark
}

func (c *codeSpans) other(b byte) {
	if b == '\n' {
		c.inline, c.lineHasText, c.fenceIsNew = 0, false, false
	} else if !isSpace(b) {
		c.lineHasText = true
	}
	c.previous = b
}
