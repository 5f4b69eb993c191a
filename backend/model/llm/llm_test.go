package llm

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"hearth/backend/core"
)

type heard struct {
	text, reasoning string
	calls           []CallPiece
	finish          Finish
	request         *http.Request
	body            map[string]any
}

func exchange(t *testing.T, server Server, request Request, answer http.HandlerFunc) (got heard, err error) {
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		got.request = r
		body, _ := io.ReadAll(r.Body)
		_ = json.Unmarshal(body, &got.body)
		answer(w, r)
	}))
	defer listener.Close()
	server.Name, server.URL = "The server", listener.URL+"/v1"
	got.finish, err = server.Client("m").Stream(t.Context(), request, func(chunk Chunk) {
		got.text += chunk.Text
		got.reasoning += chunk.Reasoning
		if piece := chunk.Call; piece != nil && piece.Number == len(got.calls) {
			got.calls = append(got.calls, *piece)
		} else if piece != nil {
			got.calls[piece.Number].Arguments += piece.Arguments
		}
	})
	return got, err
}

func events(data ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for _, item := range data {
			fmt.Fprintf(w, ": keep-alive\r\nevent: x\r\ndata: %s\r\n\r\n", item)
		}
	}
}

func delta(fields string) string { return `{"choices":[{"delta":{` + fields + `}}]}` }

func TestOpenAIStream(t *testing.T) {
	got, err := exchange(t, Server{Key: "k"}, Request{MaxTokens: 9}, events(
		delta(`"role":"assistant","content":null`), delta(`"reasoning":"Hm"`), delta(`"reasoning_content":"."`), delta(`"content":"Hi"`),
		delta(`"tool_calls":[{"index":0,"id":"a","function":{"name":"f","arguments":"{\"x\""}}]`),
		delta(`"tool_calls":[{"index":0,"function":{"arguments":":1}"}}]`),
		delta(`"tool_calls":[{"index":0,"id":"b","function":{"name":"g","arguments":{"y":2}}}]`),
		`{"choices":[{"delta":{},"finish_reason":"length"}]}`,
		`{"choices":[],"usage":{"prompt_tokens":30,"completion_tokens":2},"timings":{"cache_n":20,"predicted_per_second":8.5}}`, "[DONE]",
	))
	require.NoError(t, err)
	require.Equal(t, []string{"Hi", "Hm."}, []string{got.text, got.reasoning})
	require.Equal(t, []CallPiece{{0, "f", `{"x":1}`}, {1, "g", `{"y":2}`}}, got.calls)
	require.Equal(t, Finish{OutOfRoom: true, Usage: core.Usage{Prompt: 30, Cached: 20, Output: 2, PerSecond: 8.5}}, got.finish)
	require.Equal(t, "Bearer k", got.request.Header.Get("Authorization"))
	require.NotContains(t, got.body, "return_progress", "only Hearth's own engine gets llama.cpp's fields")
}

func TestAServerThatDoesNotStream(t *testing.T) {
	got, err := exchange(t, Server{}, Request{}, func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"choices":[{"message":{"content":"Whole."},"finish_reason":"stop"}]}`)
	})
	require.NoError(t, err)
	require.Equal(t, "Whole.", got.text)
}

func TestAnthropicStream(t *testing.T) {
	request := Request{System: "Be brief.", MaxTokens: 900, Tools: []Tool{{"f", "Does.", map[string]any{"type": "object"}}}, Messages: []Message{
		{Role: core.RoleUser, Text: "Go"},
		{Role: core.RoleAssistant, Calls: []core.Call{{ID: "a", Name: "f", Arguments: `{"x":1}`}, {ID: "b", Name: "f", Arguments: `{}`}}},
		{Role: core.RoleTool, CallID: "a", Text: "one"},
		{Role: core.RoleTool, CallID: "b", Text: "two"},
	}}
	stream := []string{
		`{"type":"message_start","message":{"usage":{"input_tokens":5,"cache_read_input_tokens":90,"cache_creation_input_tokens":5}}}`,
		`{"type":"content_block_delta","index":0,"delta":{"type":"thinking_delta","thinking":"Hm."}}`,
		`{"type":"content_block_delta","index":1,"delta":{"type":"text_delta","text":"Hi"}}`, `{"type":"ping"}`,
		`{"type":"content_block_start","index":2,"content_block":{"type":"tool_use","id":"t","name":"f","input":{}}}`,
		`{"type":"content_block_delta","index":2,"delta":{"type":"input_json_delta","partial_json":"{\"x\":2}"}}`,
		`{"type":"message_delta","delta":{"stop_reason":"tool_use"},"usage":{"output_tokens":7}}`, `{"type":"message_stop"}`,
	}
	got, err := exchange(t, Server{Anthropic: true, Key: "k"}, request, events(stream...))
	require.NoError(t, err)
	require.Equal(t, []string{"Hi", "Hm."}, []string{got.text, got.reasoning})
	require.Equal(t, []CallPiece{{0, "f", `{"x":2}`}}, got.calls)
	require.Equal(t, core.Usage{Prompt: 100, Cached: 90, Output: 7}, got.finish.Usage)
	require.Equal(t, []string{"/v1/messages", "k", ""}, []string{got.request.URL.Path, got.request.Header.Get("X-Api-Key"), got.request.Header.Get("Authorization")})
	sent, _ := json.Marshal(got.body)
	require.JSONEq(t, `{"model":"m","stream":true,"max_tokens":900,"system":"Be brief.",
		"tools":[{"name":"f","description":"Does.","input_schema":{"type":"object"}}],
		"messages":[
			{"role":"user","content":[{"type":"text","text":"Go"}]},
			{"role":"assistant","content":[{"type":"tool_use","id":"a","name":"f","input":{"x":1}},{"type":"tool_use","id":"b","name":"f","input":{}}]},
			{"role":"user","content":[{"type":"tool_result","tool_use_id":"a","content":"one"},
				{"type":"tool_result","tool_use_id":"b","content":"two","cache_control":{"type":"ephemeral"}}]}]}`, string(sent))

	_, err = exchange(t, Server{Anthropic: true}, request, events(stream[:len(stream)-1]...))
	require.ErrorContains(t, err, "broke off")
}

func TestFailuresNameTheirCause(t *testing.T) {
	status := func(code int, body string, header ...string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			if header != nil {
				w.Header().Set(header[0], header[1])
			}
			w.WriteHeader(code)
			fmt.Fprint(w, body)
		}
	}
	for words, c := range map[string]struct {
		answer http.HandlerFunc
		code   core.Code
		want   Error
	}{
		"refused the API key (401: Bad key …)": {status(401, `{"error":{"message":"Bad key secret-1."}}`), core.CodeWrongKey, Error{}},
		"limiting requests":                    {status(429, `{"error":"slow down"}`, "Retry-After", "2"), core.CodeServer, Error{Passing: true, RetryAfter: 2 * time.Second}},
		"502: Bad Gateway":                     {status(502, `<html>`), core.CodeServer, Error{Passing: true}},
		"400: no such field":                   {status(400, `{"detail":"no such field"}`), core.CodeServer, Error{}},
		"does not know that model":             {status(404, `nope`), core.CodeNotFound, Error{}},
		"has moved":                            {status(307, ``, "Location", "/elsewhere"), core.CodeServer, Error{}},
		"cannot use tools":                     {status(400, `{"error":{"message":"gemma does not support tools"}}`), core.CodeUnsupported, Error{}},
		"not a model server":                   {status(200, `<!doctype html>`), core.CodeServer, Error{}},
		"broke off":                            {events(delta(`"content":"Half"`)), core.CodeServer, Error{Passing: true}},
		"out of memory":                        {events(`{"error":{"message":"out of memory"}}`), core.CodeServer, Error{Passing: true}},
		"content policy":                       {events(`{"choices":[{"finish_reason":"content_filter"}]}`), core.CodeRefused, Error{}},
		"too long": {
			status(400, `{"error":{"message":"exceeds the available context size","n_prompt_tokens":3000,"n_ctx":2048}}`),
			core.CodeTooLarge, Error{Overflow: true, PromptTokens: 3000, Window: 2048},
		},
	} {
		_, err := exchange(t, Server{Key: "secret-1"}, Request{}, c.answer)
		failure, ok := errors.AsType[*Error](err)
		require.True(t, ok, words)
		require.Contains(t, failure.Problem.Message, words)
		require.Equal(t, c.code, failure.Problem.Code, words)
		failure.Problem = nil
		require.Equal(t, c.want, *failure, words)
	}
}

func TestModelsGivesEachServersWindow(t *testing.T) {
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/api/ps") {
			fmt.Fprint(w, `{"models":[{"name":"plain","context_length":4096}]}`)
			return
		}
		fmt.Fprint(w, `{"data":[{"id":"plain"},{"id":"cpp","meta":{"n_ctx":2048,"n_ctx_train":8192}},{"id":"vllm","max_model_len":9000},{"id":"nomic-embed-text"}]}`)
	}))
	defer listener.Close()
	server := Server{URL: listener.URL + "/v1"}
	models, err := server.Models(t.Context())
	require.NoError(t, err)
	require.Equal(t, []Model{{"plain", 0}, {"cpp", 2048}, {"vllm", 9000}}, models)
	require.Equal(t, []Model{{"plain", 4096}}, server.LoadedModels(t.Context()))
}

func raw(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) }
}

func TestAnErrorInAStreamIsNeverTakenForItsEnd(t *testing.T) {
	half := "data: " + delta(`"content":"Half"`) + "\n\n"
	for name, failure := range map[string]string{
		"a field of its own": `error: {"code":500,"message":"out of memory"}`,
		"no wrapper":         `data: {"object":"error","message":"out of memory"}`,
		"no field at all":    `{"error":{"message":"out of memory"}}`,
		"a named event":      "event: error\ndata: " + `{"message":"out of memory"}`,
	} {
		for _, before := range []string{"", half} {
			_, err := exchange(t, Server{}, Request{}, raw(before+failure+"\n\ndata: [DONE]\n\n"))
			require.ErrorContains(t, err, "500: out of memory", name)
		}
	}
}

func TestWholeRepliesAsServersSendThem(t *testing.T) {
	const whole = `{"choices":[{"message":{"content":"Whole."},"finish_reason":"stop"}]}`
	for name, body := range map[string]string{
		"after blank lines":     "\n \n" + whole,
		"with no finish reason": `{"choices":[{"message":{"content":"Whole."}}]}`,
		"after a BOM":           "\uFEFFdata: " + delta(`"content":"Whole."`) + "\n\ndata: [DONE]",
	} {
		got, err := exchange(t, Server{}, Request{}, raw(body))
		require.NoError(t, err, name)
		require.Equal(t, "Whole.", got.text, name)
	}
}

func TestContentInParts(t *testing.T) {
	got, err := exchange(t, Server{}, Request{}, events(
		delta(`"content":[{"type":"thinking","thinking":[{"type":"text","text":"Hm"}]}]`),
		delta(`"content":[{"type":"thinking","thinking":"."},{"type":"text","text":"Hi"}]`), delta(`"content":"!"`), "[DONE]",
	))
	require.NoError(t, err)
	require.Equal(t, []string{"Hi!", "Hm."}, []string{got.text, got.reasoning})
}

func TestCallsWithNeitherIndexNorIDStayApart(t *testing.T) {
	piece := func(arguments string) string {
		return delta(fmt.Sprintf(`"tool_calls":[{"id":"","function":{"name":"f","arguments":%q}}]`, arguments))
	}
	got, err := exchange(t, Server{}, Request{}, events(piece(`{"x":1}`), piece(`{"x":`), piece(`{"y":2}`), piece(`}`), piece(`{}`), "[DONE]"))
	require.NoError(t, err)
	require.Equal(t, []CallPiece{{0, "f", `{"x":1}`}, {1, "f", `{"x":{"y":2}}`}, {2, "f", `{}`}}, got.calls)
}

func TestAnOverflowGivesTheWindowThatItsWordsName(t *testing.T) {
	for _, words := range []string{
		"This model's maximum context length is 4096 tokens. However, you requested 9000 tokens.",
		"request (9000 tokens) exceeds the available context size (4096 tokens), try increasing it",
		"Trying to keep the first 9000 tokens. However, the model is loaded with context length of only 4096 tokens",
		"prompt is too long: 9000 tokens > 4096 maximum",
	} {
		failure, _ := errors.AsType[*Error](Server{}.refused(http.StatusBadRequest, nil, fmt.Appendf(nil, `{"error":%q}`, words)))
		require.True(t, failure.Overflow, words)
		require.Equal(t, 4096, failure.Window, words)
	}
}
