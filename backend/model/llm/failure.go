package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"hearth/backend/core"
)

var (
	overflowWords = regexp.MustCompile(`(?i)context[ _](length|size|window)|exceed_context|prompt is too long|too many tokens|maximum prompt length`)
	windowWords   = regexp.MustCompile(`(?i)context (?:length|size) (?:is |of only |\()(\d{3,8})|tokens > (\d{3,8}) maximum`)
	wrongKeyWords = regexp.MustCompile(`(?i)api[ _-]?key`)
	noToolsWords  = regexp.MustCompile(`(?i)does not support tools|tool choice requires|requires --jinja`)
)

// complaint is what a server says of a failure.
type complaint struct {
	Message      string `json:"message"`
	Type         string `json:"type"`
	Code         any    `json:"code"`
	PromptTokens int    `json:"n_prompt_tokens"`
	Window       int    `json:"n_ctx"`
}

func readComplaint(body []byte) complaint {
	var wrapped struct {
		Error  json.RawMessage `json:"error"`
		Detail string          `json:"detail"`
	}
	var said complaint
	// Servers differ, and may answer with no JSON at all: take whatever is there.
	_ = json.Unmarshal(body, &wrapped)
	if json.Unmarshal(wrapped.Error, &said) != nil && json.Unmarshal(wrapped.Error, &said.Message) != nil {
		_ = json.Unmarshal(body, &said)
	}
	if text := strings.TrimSpace(string(body)); !strings.HasPrefix(text, "<") {
		said.Message = cmp.Or(said.Message, wrapped.Detail, text)
	}
	if named := windowWords.FindStringSubmatch(said.Message); named != nil && said.Window == 0 {
		said.Window, _ = strconv.Atoi(named[1] + named[2]) // One of them holds digits.
	}
	return said
}

// refused explains an HTTP error, or an error event in a stream.
func (s Server) refused(status int, header http.Header, body []byte) error {
	said := readComplaint(body)
	words := s.quote(cmp.Or(said.Message, http.StatusText(status)))
	switch {
	case status == http.StatusUnauthorized, status == http.StatusForbidden,
		status == http.StatusBadRequest && wrongKeyWords.MatchString(said.Message):
		verdict := "refused the API key"
		if s.Key == "" {
			verdict = "needs an API key"
		}
		return &Error{Problem: core.Fail(core.CodeWrongKey, "%s %s (%d: %s).", s.Name, verdict, status, words).Try("%s", s.KeyRemedy)}
	case status != http.StatusTooManyRequests && overflowWords.MatchString(said.Message+" "+said.Type):
		return &Error{
			Problem: core.Fail(core.CodeTooLarge, "%s found the conversation too long for its model (%s).", s.Name, words).
				Try("Start a new chat, or set the server's true context size in Settings."),
			Overflow: true, PromptTokens: said.PromptTokens, Window: said.Window,
		}
	case noToolsWords.MatchString(said.Message):
		return &Error{Problem: core.Fail(core.CodeUnsupported, "%s cannot use tools with this model (%s).", s.Name, words).
			Try("Choose a model that can, or switch every capability off in Settings to chat without tools.")}
	case status == http.StatusNotFound:
		return &Error{Problem: core.Fail(core.CodeNotFound, "%s does not know that model or address (404: %s).", s.Name, words).
			Try("Check the model's name, and that the server's address ends in /v1.")}
	case status >= 300 && status < 400:
		return &Error{Problem: core.Fail(core.CodeServer, "%s has moved to %s.", s.Name, s.quote(header.Get("Location"))).
			Try("If you trust that address, enter it as the server's address.")}
	case status == http.StatusTooManyRequests:
		return &Error{
			Problem: core.Fail(core.CodeServer, "%s is limiting requests (429: %s).", s.Name, words).
				Try("Wait a little, or check your quota with that service, then try again."),
			Passing: true, RetryAfter: retryAfter(header),
		}
	}
	return &Error{
		Problem: core.Fail(core.CodeServer, "%s failed to answer (%d: %s).", s.Name, status, words).Try("Try again, or choose another model."),
		Passing: status >= 500 || status == http.StatusRequestTimeout, RetryAfter: retryAfter(header),
	}
}

// quote makes a server's words fit for a message: short, on one line, and without the key, which some echo.
func (s Server) quote(words string) string {
	if s.Key != "" {
		words = strings.ReplaceAll(words, s.Key, "…")
	}
	return strings.TrimRight(core.OneLine(words, 300), ".")
}

func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, 1e6) * float64(time.Second))
	}
	if when, err := http.ParseTime(value); err == nil {
		return max(0, time.Until(when))
	}
	return 0
}

func (s Server) unreachable(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return s.ended(ctx)
	}
	cause := err.Error()
	if urlErr, ok := errors.AsType[*url.Error](err); ok {
		cause = urlErr.Err.Error()
	}
	if _, isDNS := errors.AsType[*net.DNSError](err); isDNS {
		cause = "no computer of that name was found; you may be offline"
	} else if dial, ok := errors.AsType[*net.OpError](err); ok && dial.Op == "dial" {
		cause = "nothing answers there"
	}
	return &Error{Passing: true, Problem: core.Fail(core.CodeUnreachable, "%s could not be reached at %s (%s).", s.Name, s.URL, s.quote(cause)).
		Try("Check that the server is running and that its address is right.").Because(err)}
}

// brokeOff explains a stream that stopped before its end. cause may be nil.
func (s Server) brokeOff(ctx context.Context, cause error) error {
	if ctx.Err() != nil {
		return s.ended(ctx)
	}
	return &Error{Passing: true, Problem: core.Fail(core.CodeServer, "%s broke off before the answer was complete.", s.Name).
		Try("Check that the server is still running, then try again.").Because(cause)}
}

func (s Server) ended(ctx context.Context) error {
	if errors.Is(context.Cause(ctx), context.Canceled) {
		return context.Canceled
	}
	return &Error{Problem: core.Fail(core.CodeUnreachable, "%s at %s did not answer in time.", s.Name, s.URL).
		Try("Check that the server is working, then try again.")}
}

func (s Server) notAModelServer() error {
	return &Error{Problem: core.Fail(core.CodeServer, "What answers at %s is not a model server.", s.URL).
		Try("Check the address; it usually ends in /v1.")}
}

func (s Server) declined() error {
	return &Error{Problem: core.Fail(core.CodeRefused, "%s stopped this answer under its content policy.", s.Name).
		Try("Word the question differently, or choose another model.")}
}
