// Package llmtest is a scripted OpenAI-compatible server on loopback, for testing the loop and the faces.
package llmtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Model is the name of the server's one model.
const Model = "scripted"

// Reply is one scripted answer.
type Reply struct {
	Reasoning []string
	// Text is streamed an item at a time.
	Text  []string
	Calls []Call
	// Hold, where set, keeps the stream open after the first item of Text until it is closed or the client leaves.
	Hold <-chan struct{}
	// Status makes the reply an HTTP error, with Text as its message.
	Status int
	Header http.Header
	// Cut breaks the stream off before its end.
	Cut bool
	// Finish replaces the usual finish reason.
	Finish string
	// From, where set, makes the reply from the request, so that an answer can rest on what the model was given.
	From func(Request) Reply
}

// Call is a scripted tool call. Arguments is JSON, valid or not.
type Call struct{ Name, Arguments string }

// Say is a reply that streams these pieces of text.
func Say(text ...string) Reply { return Reply{Text: text} }

// Use is a reply that calls one tool.
func Use(name, arguments string) Reply { return Reply{Calls: []Call{{name, arguments}}} }

// Repeat is a reply that says whatever the request's last message holds.
func Repeat() Reply {
	return Reply{From: func(request Request) Reply { return Say(request.Last()) }}
}

// Request is what the server was sent.
type Request struct {
	Messages []Message `json:"messages"`
	Tools    []struct {
		Function struct {
			Name string `json:"name"`
		} `json:"function"`
	} `json:"tools"`
	Key  string `json:"-"`
	Body string `json:"-"`
}

// Message is one message of a Request.
type Message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
	CallID  string `json:"tool_call_id"`
	Calls   []struct {
		ID       string `json:"id"`
		Function Call   `json:"function"`
	} `json:"tool_calls"`
}

// Last is the content of the request's last message.
func (r Request) Last() string { return r.Messages[len(r.Messages)-1].Content }

// ToolNames lists the tools that the request offers.
func (r Request) ToolNames() []string {
	names := []string{}
	for _, tool := range r.Tools {
		names = append(names, tool.Function.Name)
	}
	return names
}

// Server gives its replies in turn, and the last one for ever. A request without tools is a side request: it is
// kept apart, and answered with SideText.
type Server struct {
	// URL ends in /v1.
	URL    string
	server *httptest.Server

	mu             sync.Mutex
	replies        []Reply
	requests, side []Request
}

// SideText answers every side request.
const SideText = "A short note"

// Start runs a server until the test ends.
func Start(t interface{ Cleanup(func()) }, replies ...Reply) *Server {
	s := &Server{replies: replies}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /v1/models", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"object":"list","data":[{"id":%q}]}`, Model)
	})
	mux.HandleFunc("POST /v1/chat/completions", s.complete)
	s.server = httptest.NewServer(mux)
	s.URL = s.server.URL + "/v1"
	t.Cleanup(s.Close)
	return s
}

// Close ends the server, and any stream that it holds.
func (s *Server) Close() {
	s.server.CloseClientConnections()
	s.server.Close()
}

// Env points Hearth at the server, in the form of os.Environ.
func (s *Server) Env(window int) []string {
	return []string{"HEARTH_LLM_URL=" + s.URL, "HEARTH_LLM_MODEL=" + Model, "HEARTH_LLM_CONTEXT=" + strconv.Itoa(window)}
}

// Script replaces the replies that are still to come.
func (s *Server) Script(replies ...Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.replies = replies
}

// Requests gives the agent loop's requests so far.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Forget drops the requests so far.
func (s *Server) Forget() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests, s.side = nil, nil
}

// SideRequests gives the requests that carried no tools.
func (s *Server) SideRequests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.side)
}

func (s *Server) next(request Request) Reply {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(request.Tools) == 0 {
		s.side = append(s.side, request)
		return Say(SideText)
	}
	s.requests = append(s.requests, request)
	if len(s.replies) == 0 {
		return Reply{Status: http.StatusBadRequest, Text: []string{"no reply is scripted"}}
	}
	reply := s.replies[0]
	if len(s.replies) > 1 {
		s.replies = s.replies[1:]
	}
	return reply
}

type object = map[string]any

func (s *Server) complete(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	request := Request{Body: string(body), Key: strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")}
	if err := json.Unmarshal(body, &request); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	reply := s.next(request)
	if reply.From != nil {
		reply = reply.From(request)
	}
	if reply.Status != 0 {
		for name, values := range reply.Header {
			w.Header()[name] = values
		}
		w.WriteHeader(reply.Status)
		_ = json.NewEncoder(w).Encode(object{"error": object{"message": cmp.Or(strings.Join(reply.Text, ""), "scripted failure")}})
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	send := func(event object) {
		data, _ := json.Marshal(event)
		fmt.Fprintf(w, "data: %s\n\n", data)
		_ = http.NewResponseController(w).Flush()
	}
	delta := func(delta object) { send(object{"choices": []object{{"delta": delta}}}) }
	for _, text := range reply.Reasoning {
		delta(object{"reasoning_content": text})
	}
	for i, text := range reply.Text {
		delta(object{"content": text})
		if i == 0 && reply.Hold != nil {
			select {
			case <-reply.Hold:
			case <-r.Context().Done():
				return
			}
		}
	}
	finish := "stop"
	for i, call := range reply.Calls {
		arguments := []rune(call.Arguments)
		half := len(arguments) / 2
		delta(object{"tool_calls": []object{{"index": i, "id": fmt.Sprint("call_", i), "function": object{"name": call.Name, "arguments": string(arguments[:half])}}}})
		delta(object{"tool_calls": []object{{"index": i, "function": object{"arguments": string(arguments[half:])}}}})
		finish = "tool_calls"
	}
	if reply.Cut {
		return
	}
	send(object{"choices": []object{{"delta": object{}, "finish_reason": cmp.Or(reply.Finish, finish)}}})
	send(object{"choices": []object{}, "usage": object{"prompt_tokens": len(body) / 5, "completion_tokens": len(reply.Text) + len(reply.Calls)}})
	fmt.Fprint(w, "data: [DONE]\n\n")
}
