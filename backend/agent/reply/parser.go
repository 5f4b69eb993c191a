// Package reply splits a model's streamed text into reasoning, answer and the tool calls that it wrote as text.
package reply

import (
	"bytes"
	"strings"
)

type mode int

const (
	inAnswer mode = iota
	inReasoning
	inCall
	// inBareJSON holds back a reply that may be nothing but calls.
	inBareJSON
)

type tagPair struct{ open, close string }

var (
	reasoningTags = []tagPair{{"<think>", "</think>"}, {"<thinking>", "</thinking>"}, {"<thought>", "</thought>"}, {"[THINK]", "[/THINK]"}}
	callTags      = tagPair{"<tool_call>", "</tool_call>"}
	functionTags  = tagPair{"<function=", "</function>"}
	bareCallKeys  = []string{`"name"`, `"type"`, `"function"`, `"arguments"`, `"parameters"`}
	// bareWrappers are what some models put round a reply of calls. Ordinary text may begin the same way.
	bareWrappers = []tagPair{{"<tools>", "</tools>"}, {"[TOOL_CALLS]", ""}, {"<|python_tag|>", ""}}
)

// Parser reads one reply. It decides what a byte means only when enough of what follows has arrived, so the result
// does not depend on how the stream was cut.
type Parser struct {
	isTool func(name string) bool

	unread []byte
	ended  bool
	mode   mode
	// closer ends the current reasoning or call.
	closer string

	text, reasoning strings.Builder
	calls           []Call
	body            callBody
	// sofar is the answer as it came, in case a lone closing tag shows it to have been reasoning.
	sofar    strings.Builder
	reasoned bool
	restarts int

	code codeSpans
}

// NewParser starts on a reply. isTool tells a reply that is a bare call from one that is ordinary JSON.
func NewParser(isTool func(name string) bool) *Parser { return &Parser{isTool: isTool} }

// Write takes the next piece of the reply's text.
func (p *Parser) Write(piece string) {
	p.unread = append(p.unread, piece...)
	for len(p.unread) > 0 && p.step() {
		continue
	}
}

// WriteReasoning takes reasoning that came in a field of its own.
func (p *Parser) WriteReasoning(piece string) {
	p.reasoning.WriteString(piece)
	p.reasoned = true
}

// Close ends the reply.
func (p *Parser) Close() {
	p.ended = true
	p.Write("")
	if p.mode == inCall {
		// Models often stop at the end of the call, before its closing tag.
		p.endCall()
	}
}

// Text is the answer so far. It only grows, except when Restarts does.
func (p *Parser) Text() string { return p.text.String() }

// Reasoning is the reasoning so far. It only grows.
func (p *Parser) Reasoning() string { return p.reasoning.String() }

// Restarts counts the times that what looked like the answer turned out to be reasoning.
func (p *Parser) Restarts() int { return p.restarts }

// Calls lists the calls written as text, with one that is still being written last.
func (p *Parser) Calls() []Call {
	if p.mode == inCall {
		return append(p.calls[:len(p.calls):len(p.calls)], partialCall(p.body.String()))
	}
	return p.calls
}

// step reads a little, and reports false when it must wait for more.
func (p *Parser) step() bool {
	switch p.mode {
	case inReasoning:
		return p.stepReasoning()
	case inCall:
		return p.stepCall()
	case inBareJSON:
		return p.stepBareJSON()
	}
	return p.stepAnswer()
}

func (p *Parser) stepAnswer() bool {
	next := p.unread[0]
	if next == '`' || next == '~' {
		run := len(p.unread) - len(bytes.TrimLeft(p.unread, string(next)))
		if run == len(p.unread) && !p.ended {
			return false
		}
		p.code.marks(next, run)
		p.say(run)
		return true
	}
	if !p.code.inside() {
		switch p.markup(next) {
		case yes:
			return true
		case unsure:
			return false
		case no:
		}
	}
	p.code.other(next)
	p.say(1)
	return true
}

// markup acts on a tag, or the start of a bare call, at the read position.
func (p *Parser) markup(next byte) answer {
	if p.text.Len() == 0 && len(p.calls) == 0 {
		if found := p.bareOpener(next); found != no {
			if found == yes {
				p.mode = inBareJSON
			}
			return found
		}
	}
	if next != '<' && next != '[' {
		return no
	}
	if found := p.spareCloser(); found != no {
		return found
	}
	for _, tags := range reasoningTags {
		// In the middle of a line, a tag is being talked about.
		if found := p.at(0, tags.open); found != no && !p.code.lineHasText {
			if found == yes {
				p.unread = p.unread[len(tags.open):]
				p.mode, p.closer, p.reasoned = inReasoning, tags.close, true
			}
			return found
		}
		if found := p.loneCloser(tags.close); found != no {
			return found
		}
	}
	return p.callOpener()
}

func (p *Parser) bareOpener(next byte) answer {
	found := no
	switch next {
	case '{':
		return p.afterSpace(1, bareCallKeys...)
	case '[':
		found = p.afterSpace(1, "{")
	}
	for _, wrapper := range bareWrappers {
		found = max(found, p.at(0, wrapper.open))
	}
	return found
}

// spareCloser drops a tag that closes what is closed already: a call, or the reasoning before the answer.
func (p *Parser) spareCloser() answer {
	var closers []string
	if len(p.calls) > 0 {
		closers = append(closers, callTags.close)
	}
	if p.reasoned && p.text.Len() == 0 {
		for _, tags := range reasoningTags {
			closers = append(closers, tags.close)
		}
	}
	best := no
	for _, closer := range closers {
		if best = max(best, p.at(0, closer)); best == yes {
			p.take(len(closer))
			break
		}
	}
	return best
}

// loneCloser handles a model whose prompt opened the reasoning, so that the reply only closes it.
func (p *Parser) loneCloser(closer string) answer {
	found := p.at(0, closer)
	if p.reasoned || found == no {
		return no
	}
	if found == yes && p.code.lineHasText && strings.ContainsRune(` "'(`, rune(p.code.previous)) && (len(p.unread) > len(closer) || !p.ended) {
		found = p.at(len(closer), "\n")
	}
	if found == yes {
		p.unread = p.unread[len(closer):]
		p.reasoning.WriteString(p.sofar.String())
		p.text.Reset()
		p.calls, p.code, p.reasoned = nil, codeSpans{}, true
		p.restarts++
	}
	return found
}

func (p *Parser) callOpener() answer {
	found, skip, closer := p.at(0, functionTags.open), 0, functionTags.close
	if tagged := p.at(0, callTags.open); tagged == yes {
		found, skip, closer = p.afterSpace(len(callTags.open), "{", "[", jsonFence, functionTags.open), len(callTags.open), callTags.close
	} else if tagged == unsure {
		return unsure
	}
	if found == yes {
		p.take(skip)
		p.mode, p.closer, p.body = inCall, closer, callBody{}
	}
	return found
}

func (p *Parser) stepReasoning() bool {
	// A closing tag in backticks is being talked about.
	quoted := "`" + p.closer + "`"
	length := 1
	switch isQuoted, closes := p.at(0, quoted), p.at(0, p.closer); {
	case isQuoted == unsure, closes == unsure:
		return false
	case isQuoted == yes:
		length = len(quoted)
	case closes == yes:
		p.unread, p.mode = p.unread[len(p.closer):], inAnswer
		return true
	}
	p.reasoning.Write(p.unread[:length])
	p.unread = p.unread[length:]
	return true
}

func (p *Parser) stepCall() bool {
	if !p.body.inValue() {
		switch closes, opensNext := p.at(0, p.closer), p.at(0, callTags.open); {
		case closes == unsure, opensNext == unsure:
			return false
		case closes == yes:
			p.take(len(p.closer))
			p.endCall()
			return true
		case opensNext == yes:
			p.endCall()
			return true
		}
	}
	p.body.add(p.take(1)[0])
	return true
}

func (p *Parser) endCall() {
	p.calls = append(p.calls, parseCalls(p.body.String())...)
	p.mode = inAnswer
}

func (p *Parser) stepBareJSON() bool {
	if !p.ended {
		return false
	}
	p.mode = inAnswer
	if calls := bareCalls(string(p.unread), p.isTool); len(calls) > 0 {
		p.calls, p.unread = calls, nil
		return true
	}
	p.code.other(p.unread[0])
	p.say(1)
	return true
}

// say moves bytes to the answer, less the white space before it.
func (p *Parser) say(length int) {
	if said := p.take(length); p.text.Len() > 0 || !isSpace(said[0]) {
		p.text.Write(said)
	}
}

func (p *Parser) take(length int) []byte {
	taken := p.unread[:length]
	p.unread = p.unread[length:]
	if !p.reasoned {
		p.sofar.Write(taken)
	}
	return taken
}
