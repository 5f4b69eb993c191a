package reply

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strings"
)

// Call is a tool call. Its name and arguments are as the model wrote them, right or wrong.
type Call struct{ Name, Arguments string }

const jsonFence = "```json"

var (
	jsonName     = regexp.MustCompile(`"name"\s*:\s*"([^"\\]*)"`)
	functionName = regexp.MustCompile(`<function=["']?([^>"'\s]*)["']?>`)
	parameter    = regexp.MustCompile(`(?s)<parameter=["']?([^>"'\s]+)["']?>\r?\n?(.*?)\r?\n?</parameter>`)
)

// callBody collects what stands between a call's tags, and knows when a closing tag is only part of a value.
type callBody struct {
	strings.Builder
	isJSON, isMarkup             bool
	inString, escaped, parameter bool
}

func (b *callBody) inValue() bool { return b.inString || b.parameter }

func (b *callBody) add(next byte) {
	b.WriteByte(next)
	switch {
	case !b.isJSON && !b.isMarkup:
		b.isJSON, b.isMarkup = next == '{' || next == '[', next == '<'
	case b.isMarkup:
		b.parameter = strings.HasSuffix(b.String(), "<parameter=") || b.parameter && !strings.HasSuffix(b.String(), "</parameter>")
	case b.escaped:
		b.escaped = false
	case next == '\\':
		b.escaped = b.inString
	case next == '"':
		b.inString = !b.inString
	}
}

// partialCall shows a call that is unfinished or malformed.
func partialCall(body string) Call {
	call := Call{Arguments: strings.TrimSpace(body)}
	head := body[:min(len(body), 512)]
	for _, pattern := range []*regexp.Regexp{jsonName, functionName} {
		if match := pattern.FindStringSubmatch(head); match != nil {
			call.Name = match[1]
		}
	}
	return call
}

func parseCalls(body string) []Call {
	if strings.HasPrefix(strings.TrimSpace(body), functionTags.open) {
		return markupCalls(body)
	}
	items, ok := jsonItems(tagPair{jsonFence, "```"}.strip(body))
	if !ok {
		return []Call{partialCall(body)}
	}
	var calls []Call
	for _, item := range items {
		call, ok := bareCall(item)
		if !ok {
			call = partialCall(string(item))
		}
		calls = append(calls, call)
	}
	return calls
}

// bareCalls reads a reply that holds calls to known tools and nothing else. Any other reply gives none.
func bareCalls(reply string, isTool func(string) bool) []Call {
	for _, wrapper := range bareWrappers {
		reply = wrapper.strip(reply)
	}
	items, _ := jsonItems(reply)
	var calls []Call
	for _, item := range items {
		call, ok := bareCall(item)
		if !ok || !isTool(call.Name) {
			return nil
		}
		calls = append(calls, call)
	}
	return calls
}

func (t tagPair) strip(text string) string {
	if inner, wrapped := strings.CutPrefix(strings.TrimSpace(text), t.open); wrapped {
		return strings.TrimSuffix(inner, t.close)
	}
	return text
}

// jsonItems reads JSON values that follow each other, and opens up those that are lists.
func jsonItems(text string) (items []json.RawMessage, ok bool) {
	for decoder := json.NewDecoder(strings.NewReader(text)); decoder.More(); {
		var value json.RawMessage
		if decoder.Decode(&value) != nil {
			return nil, false
		}
		var list []json.RawMessage
		if json.Unmarshal(value, &list) != nil {
			list = []json.RawMessage{value}
		}
		items = append(items, list...)
	}
	return items, true
}

// bareCall reads one JSON object that holds a name and arguments, and nothing that a call would not have.
func bareCall(data []byte) (Call, bool) {
	var written struct {
		Name                            string
		Type, ID                        json.RawMessage
		Function, Arguments, Parameters json.RawMessage
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if !json.Valid(data) || decoder.Decode(&written) != nil {
		return Call{}, false
	}
	if written.Name == "" && written.Function != nil {
		return bareCall(written.Function)
	}
	if written.Arguments == nil {
		written.Arguments = written.Parameters
	}
	call := Call{Name: written.Name, Arguments: string(written.Arguments)}
	// Arguments may stand in a string, as they do in OpenAI's protocol.
	_ = json.Unmarshal(written.Arguments, &call.Arguments)
	return call, call.Name != ""
}

// markupCalls reads <function=NAME>, followed by <parameter=KEY>VALUE</parameter> pairs or by JSON.
func markupCalls(body string) []Call {
	var calls []Call
	for {
		head := functionName.FindStringSubmatchIndex(body)
		if head == nil {
			break
		}
		call := Call{Name: body[head[2]:head[3]]}
		call.Arguments, body = markupArguments(body[head[1]:])
		calls = append(calls, call)
	}
	if calls == nil {
		return []Call{partialCall(body)}
	}
	return calls
}

func markupArguments(body string) (arguments, rest string) {
	values := map[string]string{}
	for {
		body = strings.TrimSpace(body)
		pair := parameter.FindStringSubmatchIndex(body)
		if pair == nil || pair[0] != 0 {
			break
		}
		values[body[pair[2]:pair[3]]], body = body[pair[4]:pair[5]], body[pair[1]:]
	}
	other, rest, _ := strings.Cut(body, functionTags.close)
	if other = strings.TrimSpace(other); other != "" {
		// JSON, or a parameter that was never closed, which the schema check will send back.
		return other, rest
	}
	data, _ := json.Marshal(values) // Strings always encode.
	return string(data), rest
}
