package llm

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"
	"unicode"
)

const (
	// A laptop may read a long prompt for minutes before it says anything.
	silenceLimit = 10 * time.Minute
	// maxEventBytes bounds one event of a stream, and a reply that is not streamed.
	maxEventBytes    = 16 << 20
	anthropicVersion = "2023-06-01"
)

var errSilent = errors.New("the server is silent")

// Server is where a model runs.
type Server struct {
	// Name is what messages call the server.
	Name string
	// URL ends in /v1, or whatever the server has in its place.
	URL string
	Key string
	// KeyRemedy tells the user where to correct the key.
	KeyRemedy string
	// Anthropic selects that protocol in place of OpenAI's.
	Anthropic bool
	// Engine marks Hearth's own llama-server, which is sent fields that other servers may refuse.
	Engine bool
	// HTTP is optional.
	HTTP *http.Client
}

// Client talks to the named model.
func (s Server) Client(model string) Client {
	if s.Anthropic {
		return anthropic{s, model}
	}
	return openAI{s, model}
}

func (s Server) send(ctx context.Context, method, url string, body any) (*http.Response, error) {
	var payload bytes.Buffer
	if body != nil {
		encoder := json.NewEncoder(&payload)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(body); err != nil {
			return nil, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, url, &payload)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	if s.Anthropic {
		request.Header.Set("Anthropic-Version", anthropicVersion)
		request.Header.Set("X-Api-Key", s.Key)
	} else if s.Key != "" {
		request.Header.Set("Authorization", "Bearer "+s.Key)
	}
	client := *cmp.Or(s.HTTP, http.DefaultClient)
	// A redirect would carry the key and the conversation to an address that the user never gave.
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	response, err := client.Do(request)
	if err != nil {
		return nil, s.unreachable(ctx, err)
	}
	if response.StatusCode != http.StatusOK {
		defer response.Body.Close()
		text, _ := io.ReadAll(io.LimitReader(response.Body, 64<<10))
		return nil, s.refused(response.StatusCode, response.Header, text)
	}
	return response, nil
}

func (s Server) endpoint(path string) string { return strings.TrimRight(s.URL, "/") + path }

// events posts body and hands handle the data of each server-sent event, until handle says that it was the last.
// A server that answers with plain JSON instead gives one event.
func (s Server) events(ctx context.Context, path string, body any, handle func(data []byte) (last bool, err error)) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(silenceLimit, func() { cancel(errSilent) })
	defer watchdog.Stop()
	response, err := s.send(ctx, http.MethodPost, s.endpoint(path), body)
	if err != nil {
		return err
	}
	defer response.Body.Close()

	reader := bufio.NewReader(response.Body)
	switch firstCharacter(reader) {
	case '{':
		var whole json.RawMessage
		if err := json.NewDecoder(io.LimitReader(reader, maxEventBytes)).Decode(&whole); err != nil {
			return s.brokeOff(ctx, err)
		}
		_, err = handle(whole)
		return err
	case '<':
		return s.notAModelServer()
	}
	lines := bufio.NewScanner(reader)
	lines.Buffer(nil, maxEventBytes)
	failing := false
	for lines.Scan() {
		watchdog.Reset(silenceLimit)
		// Both protocols put an event's JSON on one line. Servers have several ways to report a failure, and
		// may end the stream as usual after it.
		name, data, _ := bytes.Cut(lines.Bytes(), []byte(":"))
		switch field, data := string(name), bytes.TrimSpace(data); {
		case field == "event":
			failing = string(data) == "error"
		case field == `{"error"`:
			return s.refused(http.StatusInternalServerError, nil, lines.Bytes())
		case field == "error", field == "data" && failing:
			return s.refused(http.StatusInternalServerError, nil, data)
		case field == "data" && len(data) > 0:
			if last, err := handle(data); last || err != nil {
				return err
			}
		}
	}
	if err := lines.Err(); err != nil {
		return s.brokeOff(ctx, err)
	}
	return nil
}

// firstCharacter looks past the white space with which some servers keep a connection alive.
func firstCharacter(reader *bufio.Reader) rune {
	for {
		character, _, err := reader.ReadRune()
		if err != nil {
			return 0
		}
		if !unicode.IsSpace(character) && character != '\uFEFF' {
			_ = reader.UnreadRune() // It follows a read.
			return character
		}
	}
}
