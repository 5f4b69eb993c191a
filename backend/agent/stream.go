package agent

import (
	"context"
	"crypto/rand"
	"strings"
	"time"
	"unicode/utf8"

	"hearth/backend/agent/reply"
	"hearth/backend/core"
	"hearth/backend/model/llm"
)

const (
	// A card that is being written is redrawn this often, with the end of its arguments, so that a long call costs
	// events in proportion to its length.
	cardInterval = 80 * time.Millisecond
	cardBytes    = 2000
	// maxReplyBytes ends a server that never stops.
	maxReplyBytes = 4 << 20
	// Some servers demand ids of exactly nine letters and digits.
	callIDLength = 9
)

// streamer turns one reply's chunks into events and a message.
type streamer struct {
	parser *reply.Parser
	emit   func(core.Event)
	// native holds the calls that came in the protocol's own field.
	native []*nativeCall
	// ids are Hearth's own, since servers repeat theirs or send none.
	ids   []string
	cards []reply.Call
	// received is all that has come: reasoning, text and arguments.
	received strings.Builder

	sentText, sentReasoning, restarts int
	pieces, checkedAt                 int
	began, drawnAt                    time.Time
}

type nativeCall struct {
	name      string
	arguments strings.Builder
}

// stream makes one request. With an error, the message holds what had been said.
func stream(ctx context.Context, model Model, request llm.Request, isTool func(string) bool, emit func(core.Event)) (core.Message, error) {
	streaming, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	s := &streamer{parser: reply.NewParser(isTool), emit: emit}
	runaway := false
	finish, err := model.Client.Stream(streaming, request, func(chunk llm.Chunk) {
		if s.receive(chunk); s.isRunaway() {
			runaway = true
			stop(nil)
		}
	})
	s.parser.Close()
	s.announceText()
	message := s.message(model, finish)
	switch {
	case runaway && ctx.Err() == nil:
		return message, core.Fail(core.CodeLimit, "The model began to repeat itself without end, so Hearth stopped it.").
			Try("Word the request differently, or choose a larger model.")
	case err != nil:
		return message, err
	case finish.OutOfRoom:
		return message, core.Fail(core.CodeLimit, "The answer was cut off at the model's length limit.").Try("Continue, to get the rest.")
	case message.Text == "" && len(message.Calls) == 0:
		return message, &llm.Error{Passing: true, Problem: core.Fail(core.CodeServer, "The model %s gave an empty answer.", model.Name).
			Try("Try again, or choose another model.")}
	}
	return message, nil
}

func (s *streamer) receive(chunk llm.Chunk) {
	if chunk.Waiting != nil {
		s.emit(core.Event{Type: core.EventProgress, Progress: chunk.Waiting})
		return
	}
	if s.began.IsZero() {
		s.began = time.Now()
	}
	if chunk.Reasoning != "" {
		s.parser.WriteReasoning(chunk.Reasoning)
	}
	s.parser.Write(chunk.Text)
	s.pieces++
	s.received.WriteString(chunk.Reasoning + chunk.Text)
	if piece := chunk.Call; piece != nil {
		for len(s.native) <= piece.Number {
			s.native = append(s.native, &nativeCall{})
		}
		call := s.native[piece.Number]
		if piece.Name != "" {
			call.name = piece.Name
		}
		call.arguments.WriteString(piece.Arguments)
		s.received.WriteString(piece.Arguments)
	}
	s.announceText()
	s.announceCalls()
}

func (s *streamer) announceText() {
	if s.parser.Restarts() > s.restarts {
		s.restarts, s.sentText, s.sentReasoning, s.cards = s.parser.Restarts(), 0, 0, nil
		s.emit(core.Event{Type: core.EventReset})
	}
	send := func(kind core.EventType, all string, sent *int) {
		if len(all) > *sent {
			s.emit(core.Event{Type: kind, Text: all[*sent:]})
			*sent = len(all)
		}
	}
	send(core.EventReasoning, s.parser.Reasoning(), &s.sentReasoning)
	send(core.EventText, s.parser.Text(), &s.sentText)
}

func (s *streamer) announceCalls() {
	calls := s.calls()
	if len(calls) == len(s.cards) && time.Since(s.drawnAt) < cardInterval {
		return
	}
	for i, call := range calls {
		if i < len(s.cards) && s.cards[i] == call {
			continue
		}
		s.drawnAt = time.Now()
		card := core.Outcome{Status: core.CallWriting, Call: core.Call{ID: s.id(i), Name: call.Name, Arguments: ending(call.Arguments, cardBytes)}}
		s.emit(core.Event{Type: core.EventCall, Call: &card})
	}
	s.cards = calls
}

// calls prefers the protocol's field, since a server that fills it may also leave the same calls in the text.
func (s *streamer) calls() []reply.Call {
	if len(s.native) == 0 {
		return s.parser.Calls()
	}
	calls := make([]reply.Call, len(s.native))
	for i, call := range s.native {
		calls[i] = reply.Call{Name: call.name, Arguments: call.arguments.String()}
	}
	return calls
}

func (s *streamer) id(call int) string {
	for len(s.ids) <= call {
		s.ids = append(s.ids, strings.ToLower(rand.Text()[:callIDLength]))
	}
	return s.ids[call]
}

func (s *streamer) isRunaway() bool {
	if s.received.Len()-s.checkedAt < loopCheckEvery {
		return false
	}
	s.checkedAt = s.received.Len()
	return s.checkedAt > maxReplyBytes || isLooping(s.parser.Text()) || isLooping(s.parser.Reasoning()) ||
		s.pieces >= fewestLoopPieces && endsInRounds(s.received.String(), longLoopBytes)
}

func (s *streamer) message(model Model, finish llm.Finish) core.Message {
	usage := finish.Usage
	usage.Window = model.Window
	if seconds := time.Since(s.began).Seconds(); usage.PerSecond == 0 && usage.Output > 1 && !s.began.IsZero() && seconds > 0 {
		usage.PerSecond = float64(usage.Output-1) / seconds
	}
	message := core.Message{
		Role: core.RoleAssistant, Model: model.Name, Remote: model.Remote, Usage: &usage,
		Text: strings.TrimSpace(s.parser.Text()), Reasoning: strings.TrimSpace(s.parser.Reasoning()),
	}
	calls := s.calls()
	for i, call := range calls {
		message.Calls = append(message.Calls, core.Call{ID: s.id(i), Name: call.Name, Arguments: call.Arguments})
	}
	if len(calls) < len(s.cards) {
		s.emit(core.Event{Type: core.EventReset})
	}
	return message
}

// ending gives at most the last size bytes of text, in whole characters.
func ending(text string, size int) string {
	if len(text) <= size {
		return text
	}
	start := len(text) - size
	for start < len(text) && !utf8.RuneStart(text[start]) {
		start++
	}
	return "…" + text[start:]
}
