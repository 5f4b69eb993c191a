package agent

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"hearth/backend/core"
	"hearth/backend/guard"
	"hearth/backend/model/llm"
	"hearth/backend/model/llm/llmtest"
	"hearth/backend/platform/config"
	"hearth/backend/platform/database"
	"hearth/backend/platform/paths"
	"hearth/backend/search"
	"hearth/backend/tool"
)

// policy is shared by all tests, whose tools only read.
var policy *guard.Guard

func TestMain(m *testing.M) {
	home, err := os.MkdirTemp("", "hearth-agent-")
	if err != nil {
		log.Fatal(err)
	}
	db, err := database.Open(context.Background(), home, guard.Schema())
	if err != nil {
		log.Fatal(err)
	}
	policy = guard.New(db, paths.Dirs{Home: home, Cache: home}, func() config.Safety { return config.Safety{} }, func() {})
	code := m.Run()
	if err := errors.Join(db.Close(), os.RemoveAll(home), goleak.Find()); err != nil {
		log.Fatal(err)
	}
	os.Exit(code)
}

// bench is a conversation held in memory, with tools that the test supplies.
type bench struct {
	Config
	registry *tool.Registry
	history  []core.Entry
	long     map[string]string
	queue    []core.Message

	mu      sync.Mutex
	events  []core.Event
	onEvent func(core.Event)
}

func newBench(client llm.Client, window int) *bench {
	b := &bench{registry: &tool.Registry{}, long: map[string]string{}}
	b.registry.Add(ReadResultTool(func(_ context.Context, _, id string) (string, error) { return b.long[id], nil }))
	b.Config = Config{
		Model: Model{Client: client, Name: "scripted", Window: window}, Journal: b, MaxSteps: 25,
		Tools: NewToolbox(b.registry, search.NewRanker(nil)), Guard: policy.Begin(guard.Caller{}),
	}
	b.tool("echo", true, func(_ context.Context, text string) (core.Result, error) {
		return core.Result{Text: "echo " + text}, nil
	})
	return b
}

func scripted(t *testing.T, replies ...llmtest.Reply) (*bench, *llmtest.Server) {
	server := llmtest.Start(t, replies...)
	return newBench(llm.Server{Name: "The server", URL: server.URL, KeyRemedy: "Enter the key."}.Client(llmtest.Model), 8192), server
}

func (b *bench) tool(name string, isCore bool, run func(context.Context, string) (core.Result, error)) {
	type input struct {
		Text string `json:"text,omitempty"`
	}
	spec := tool.Spec{Name: name, Description: "It can " + strings.ReplaceAll(name, "_", " "), Category: name, Core: isCore}
	b.registry.Add(tool.New(spec, func(_ context.Context, _ tool.Env, in input) (tool.Action, error) {
		return tool.Action{Verb: name, Risks: []core.Risk{core.RiskRead}, Run: func(ctx context.Context) (core.Result, error) { return run(ctx, in.Text) }}, nil
	}))
}

func (b *bench) ask(ctx context.Context, text string) core.Event {
	_, _ = b.Append(UserMessage(text, nil, time.Now()))
	return Run(ctx, b.Config, b.history[:len(b.history):len(b.history)])
}

func (b *bench) Append(message core.Message) (core.Entry, error) {
	entry := core.Entry{ID: int64(len(b.history) + 1), Parent: int64(len(b.history)), Message: message}
	b.history = append(b.history, entry)
	return entry, nil
}

func (b *bench) KeepResult(id, text string) error { b.long[id] = text; return nil }

func (b *bench) KeepTools(names []string) error { b.Loaded = names; return nil }

func (b *bench) Queued(bool) (message core.Message, ok bool) {
	if ok = len(b.queue) > 0; ok {
		message, b.queue = b.queue[0], b.queue[1:]
	}
	return message, ok
}

func (b *bench) Emit(event core.Event) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.events = append(b.events, event)
	if b.onEvent != nil {
		b.onEvent(event)
	}
}

func (b *bench) last() core.Message { return b.history[len(b.history)-1].Message }

func echo(text string) llmtest.Reply { return llmtest.Use("echo", fmt.Sprintf(`{"text":%q}`, text)) }

var done = llmtest.Say("Done.")

func TestReasoningIsNeverTheAnswer(t *testing.T) {
	b, _ := scripted(t, llmtest.Reply{Reasoning: []string{"First. "}, Text: []string{"<think>Second.</think>", "Hi."}})
	require.Equal(t, "Hi.", b.ask(t.Context(), "Hello").Text)
	require.Equal(t, "First. Second.", b.last().Reasoning)
}

func TestTextThatTurnsOutToBeReasoningIsTakenBack(t *testing.T) {
	b, _ := scripted(t, llmtest.Say("Let me think.", "\n</think>", "Hi."))
	b.ask(t.Context(), "Hello")
	var seen []string
	for _, event := range b.events {
		seen = append(seen, string(event.Type)+":"+event.Text)
	}
	require.Equal(t, []string{"text:Let me think.", "reset:", "reasoning:Let me think.\n", "text:Hi."}, seen)
}

func TestArgumentsStreamIntoTheCard(t *testing.T) {
	b, _ := scripted(t, echo("abcdef"), done)
	b.ask(t.Context(), "Go")
	first := b.events[0].Call
	require.Equal(t, core.CallWriting, first.Status)
	require.Equal(t, `{"text":`, first.Call.Arguments)
	require.Equal(t, first.Call.ID, b.history[2].Message.Outcome.Call.ID)
}

func TestReadsRunSideBySideAndAnswerInOrder(t *testing.T) {
	b, server := scripted(t, llmtest.Reply{Calls: []llmtest.Call{{Name: "wait", Arguments: `{}`}, {Name: "release", Arguments: `{}`}}}, done)
	released := make(chan struct{})
	b.tool("wait", true, func(context.Context, string) (core.Result, error) {
		<-released
		return core.Result{Text: "waited"}, nil
	})
	b.tool("release", true, func(context.Context, string) (core.Result, error) { close(released); return core.Result{}, nil })
	require.Equal(t, core.StatusOK, b.ask(t.Context(), "Go").Status)
	messages := server.Requests()[1].Messages
	require.Equal(t, []string{"waited", "(Nothing.)"}, []string{messages[3].Content, messages[4].Content})
}

func TestAWrongCallGoesBackInAFormThatServersAccept(t *testing.T) {
	b, server := scripted(t, llmtest.Use("echo", `{"text": "a`), llmtest.Use("no such.tool", `{}`), done)
	require.Equal(t, core.StatusOK, b.ask(t.Context(), "Go").Status)
	messages := server.Requests()[2].Messages
	require.Equal(t, llmtest.Call{Name: "echo", Arguments: "{}"}, messages[2].Calls[0].Function)
	require.Contains(t, messages[3].Content, "not valid JSON")
	require.Equal(t, "unknown", messages[4].Calls[0].Function.Name)
	require.Contains(t, messages[5].Content, "The tools are: read_result, find_tools, echo.")
}

func TestRepetitionIsPointedOutOnceAndThenStopped(t *testing.T) {
	forever := func(reply func(i int) llmtest.Reply) (replies []llmtest.Reply) {
		for i := range 20 {
			replies = append(replies, reply(i))
		}
		return replies
	}
	for name, replies := range map[string][]llmtest.Reply{
		"the same call":     {echo("a")},
		"a circle of three": forever(func(i int) llmtest.Reply { return echo(fmt.Sprint(i % 3)) }),
		"a changing result": {llmtest.Use("clock", `{}`)},
		"changing mistakes": forever(func(i int) llmtest.Reply { return llmtest.Use("echo", fmt.Sprintf(`{"x%d":1}`, i)) }),
	} {
		b, server := scripted(t, replies...)
		ticks := 0
		b.tool("clock", true, func(context.Context, string) (core.Result, error) {
			ticks++
			return core.Result{Text: fmt.Sprint(ticks)}, nil
		})
		require.Equal(t, core.StatusLimit, b.ask(t.Context(), "Go").Status, name)
		requests := server.Requests()
		require.LessOrEqual(t, len(requests), 10, name)
		require.Equal(t, 1, strings.Count(requests[len(requests)-1].Body, "You are repeating"), name)
	}
}

func TestAnEndlessPhraseIsStopped(t *testing.T) {
	b, _ := scripted(t, llmtest.Reply{Text: []string{strings.Repeat("And so it goes on. ", 200), "never sent"}, Hold: make(chan struct{})})
	require.Equal(t, core.StatusLimit, b.ask(t.Context(), "Go").Status)
	require.False(t, isLooping(strings.Repeat("0, ", 2000)))
}

func TestTheStepLimitCanBeContinued(t *testing.T) {
	b, server := scripted(t, echo("a"), echo("b"), echo("c"), done)
	b.MaxSteps = 2
	require.Equal(t, core.StatusLimit, b.ask(t.Context(), "Go").Status)
	require.Len(t, server.Requests(), 2)
	require.Equal(t, "Done.", b.ask(t.Context(), "Continue.").Text)
	require.Contains(t, server.Requests()[2].Body, "echo b")
}

func TestPassingFailuresAreRetriedAndOthersAreNot(t *testing.T) {
	half := llmtest.Reply{Text: []string{"Half"}, Cut: true}
	for name, c := range map[string]struct {
		replies  []llmtest.Reply
		status   core.Status
		requests int
	}{
		"each kind once": {[]llmtest.Reply{{Status: 503}, half, llmtest.Say("<think>Only this.</think>"), done}, core.StatusOK, 4},
		"always broken":  {[]llmtest.Reply{half}, core.StatusError, maxAttempts},
		"a wrong key":    {[]llmtest.Reply{{Status: 401}}, core.StatusError, 1},
		"a long wait":    {[]llmtest.Reply{{Status: 429, Header: map[string][]string{"Retry-After": {"3600"}}}}, core.StatusError, 1},
		"out of room":    {[]llmtest.Reply{{Text: []string{"Half"}, Finish: "length"}}, core.StatusLimit, 1},
		"a call cut off": {[]llmtest.Reply{{Calls: echo("a").Calls, Finish: "length"}}, core.StatusLimit, 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b, server := scripted(t, c.replies...)
			ended := b.ask(t.Context(), "Go")
			require.Equal(t, c.status, ended.Status)
			require.Len(t, server.Requests(), c.requests)
			require.Len(t, b.history, 2)
			if c.status == core.StatusOK {
				require.Equal(t, "Done.", ended.Text)
			} else {
				require.Equal(t, c.status, b.last().Ending)
				require.NotEmpty(t, ended.Problem.Remedy)
			}
		})
	}
}

func TestStopKeepsWhatWasDone(t *testing.T) {
	b, server := scripted(t, llmtest.Reply{Text: []string{"So far", " never"}, Hold: make(chan struct{})})
	ctx, stop := context.WithCancel(t.Context())
	b.onEvent = func(core.Event) { stop() }
	require.Equal(t, core.StatusCancelled, b.ask(ctx, "Go").Status)
	require.Equal(t, "So far", b.last().Text)

	ctx, stop = context.WithCancel(t.Context())
	b.onEvent = nil
	b.tool("hang", true, func(ctx context.Context, _ string) (core.Result, error) {
		stop()
		<-ctx.Done()
		return core.Result{}, ctx.Err()
	})
	server.Script(llmtest.Use("hang", `{}`), done)
	require.Equal(t, core.StatusCancelled, b.ask(ctx, "Again").Status)
	require.Equal(t, core.CallCancelled, b.history[len(b.history)-2].Message.Outcome.Status)
	require.Equal(t, core.StatusOK, b.ask(t.Context(), "And now?").Status)
}

func TestAQueuedMessageSteersTheNextStep(t *testing.T) {
	b, server := scripted(t, echo("a"), done)
	b.queue = []core.Message{UserMessage("In French, please.", nil, time.Now())}
	b.ask(t.Context(), "Go")
	require.Len(t, server.Requests(), 2)
	require.Contains(t, server.Requests()[1].Last(), "In French, please.")
}

func TestToolsComeWhenNeededAndNeverForAFollowUp(t *testing.T) {
	b, server := scripted(t, done)
	for _, name := range []string{"play_music", "convert_currency", "draw_chart", "water_plants"} {
		b.tool(name, false, func(context.Context, string) (core.Result, error) { return core.Result{Text: "ran " + name}, nil })
	}
	extras := func(prompt string) []string {
		b.ask(t.Context(), prompt)
		requests := server.Requests()
		return requests[len(requests)-1].ToolNames()[3:]
	}
	require.Equal(t, []string{"play_music"}, extras("Some music would be nice"))
	require.Equal(t, []string{"play_music"}, extras("Is that song in the chart?"))
	require.Equal(t, []string{"play_music", "draw_chart"}, extras("Now draw a chart"))

	server.Script(llmtest.Use("water_plants", `{}`), llmtest.Use("find_tools", `{"need":"currency"}`), done)
	require.Equal(t, []string{"play_music", "draw_chart", "convert_currency"}, extras("Go on"))
	require.Contains(t, server.Requests()[4].Last(), "ran water_plants", "a tool need not be in the prompt to be called")

	b.ToolsOff = []string{"play_music"}
	server.Script(llmtest.Use("play_music", `{}`), done)
	require.Equal(t, []string{"draw_chart", "convert_currency"}, extras("Play music"))
	require.Contains(t, b.history[len(b.history)-2].Message.Outcome.Result.Text, "switched off")
}

func TestOnlyWhatWasRetrievedIsCited(t *testing.T) {
	b, server := scripted(t)
	sources := []core.Source{
		{Path: "/d/lease.pdf", Page: 2, Paged: true, Text: "Rent falls due on the third."},
		{Path: "/d/pets.md", Page: 1, Text: "Tortoises are welcome upstairs."},
	}
	b.Lookups = func(context.Context, []core.Entry) ([]Lookup, error) {
		run := func(context.Context) (core.Result, error) { return core.Result{Sources: sources}, nil }
		return []Lookup{{Action: tool.Action{Risks: []core.Risk{core.RiskRead}, Run: run}}}, nil
	}
	for answer, want := range map[string][]int{
		"On the third [1], see [2, 9] but not `a[3]`.": {1, 2},
		"Tortoises are welcome.":                       {2},
		"The documents leave that question open.":      nil,
	} {
		server.Script(llmtest.Say(answer))
		require.Len(t, b.ask(t.Context(), "What are the terms?").Sources, 2)
		require.Equal(t, want, b.last().Cited, answer)
	}
	last := server.Requests()[2]
	require.Contains(t, last.Messages[1].Content, "[1] lease.pdf, page 2:\nRent falls due")
	require.Equal(t, 1, strings.Count(last.Body, "Rent falls due"), "a passage is in the prompt once")
}
