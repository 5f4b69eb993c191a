package agent

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"hearth/backend/core"
	"hearth/backend/model/llm"
	"hearth/backend/model/llm/llmtest"
)

type clientFunc func(llm.Request, func(llm.Chunk)) (llm.Finish, error)

func (f clientFunc) Stream(_ context.Context, request llm.Request, receive func(llm.Chunk)) (llm.Finish, error) {
	return f(request, receive)
}

func requirePaired(t require.TestingT, messages []llm.Message) {
	require.Equal(t, core.RoleUser, messages[0].Role)
	var open []core.Call
	for i, message := range messages {
		require.True(t, message.Text != "" || len(message.Calls) > 0, "an empty message")
		if message.Role == core.RoleTool {
			require.NotEmpty(t, open, "a result with no call")
			require.Equal(t, open[0].ID, message.CallID)
			open = open[1:]
			continue
		}
		require.Empty(t, open, "a call with no result")
		require.False(t, i > 0 && messages[i-1].Role == message.Role, "two turns of one role")
		open = message.Calls
	}
	require.Empty(t, open)
}

func TestHoweverLongAConversationTheRequestFitsTheWindow(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		serial := 0
		text := func(longest int) string {
			var out strings.Builder
			word := rapid.SampledFrom([]string{"plain words ", "3.14159,", "日本語の文。", "{\"k\":[]}\n"}).Draw(t, "word")
			for size := rapid.IntRange(1, longest).Draw(t, "size"); out.Len() < size; serial++ {
				fmt.Fprint(&out, word, word, serial)
			}
			return out.String()
		}
		var b *bench
		var previous []llm.Message
		b = newBench(clientFunc(func(request llm.Request, receive func(llm.Chunk)) (llm.Finish, error) {
			size := fixedSize(request) + messagesSize(request.Messages)
			require.LessOrEqual(t, size+request.MaxTokens, b.Model.Window)
			require.Greater(t, request.MaxTokens, 100)
			requirePaired(t, request.Messages)
			if request.Side {
				previous = nil
				receive(llm.Chunk{Text: text(3000)})
				return llm.Finish{}, nil
			}
			require.Contains(t, request.Messages[0].Text, "Plan my trip", "the goal is kept")
			require.Equal(t, previous, slices.Clip(append(previous[:0:0], request.Messages[:len(previous)]...)), "the prompt only grows")
			previous = request.Messages
			receive(llm.Chunk{Text: text(1500)})
			for number := range rapid.SampledFrom([]int{0, 0, 1, 1, 3, 30}).Draw(t, "calls") {
				receive(llm.Chunk{Call: &llm.CallPiece{Number: number, Name: "grow", Arguments: fmt.Sprintf(`{"text":%q}`, text(300))}})
			}
			return llm.Finish{}, nil
		}), 0)
		b.MaxSteps = 4
		b.tool("grow", true, func(_ context.Context, text string) (core.Result, error) {
			return core.Result{Text: strings.Repeat(text, len(text))}, nil
		})
		b.Model.Window = rapid.IntRange(2048, 16384).Draw(t, "window")
		b.ask(context.Background(), "Plan my trip.")
		for range rapid.IntRange(1, 12).Draw(t, "turns") {
			if rapid.IntRange(0, 5).Draw(t, "switch") == 0 {
				b.Model.Window = rapid.IntRange(2048, 16384).Draw(t, "window")
			}
			if cut := len(b.history) - rapid.SampledFrom([]int{0, 0, 0, 1, 2}).Draw(t, "lost in a crash"); cut > 0 && cut < len(b.history) {
				b.history, previous = b.history[:cut], nil
			}
			question := text(rapid.SampledFrom([]int{100, 100, 20000}).Draw(t, "longest"))
			if ended := b.ask(context.Background(), question); ended.Status == core.StatusError {
				require.Equal(t, core.CodeTooLarge, ended.Problem.Code)
				require.Greater(t, estimate(question), b.Model.Window/8, "only a long message is refused")
			}
		}
	})
}

func TestCompactionSummarisesOldTurnsAndKeepsTheRequestInHand(t *testing.T) {
	b, server := scripted(t, done)
	b.Model.Window = 4096
	b.ask(t.Context(), "Help me plan a wedding.")
	var replies []llmtest.Reply
	for i := range 8 {
		replies = append(replies, echo(fmt.Sprint("venue ", i, strings.Repeat(" lovely garden", 60))))
	}
	server.Script(append(replies, done)...)
	require.Equal(t, core.StatusOK, b.ask(t.Context(), "Compare the venues.").Status)

	require.Contains(t, server.SideRequests()[0].Last(), "echo venue 0")
	requests := server.Requests()
	last := requests[len(requests)-1]
	for _, kept := range []string{llmtest.SideText, "Help me plan a wedding.", "Compare the venues."} {
		require.Contains(t, last.Messages[1].Content, kept)
	}
	require.Contains(t, last.Last(), "echo venue 7")
	require.NotContains(t, last.Body, "venue 0")
}

func TestAServersOverflowTeachesTheRealWindow(t *testing.T) {
	const realWindow = 2048
	b := newBench(clientFunc(func(request llm.Request, receive func(llm.Chunk)) (llm.Finish, error) {
		if fixedSize(request)+messagesSize(request.Messages) > realWindow {
			return llm.Finish{}, &llm.Error{Overflow: true, Problem: core.Fail(core.CodeTooLarge, "Too long.")}
		}
		receive(llm.Chunk{Text: strings.Repeat("An answer. ", 100)})
		return llm.Finish{}, nil
	}), 32768)
	for range 12 {
		require.Equal(t, core.StatusOK, b.ask(t.Context(), "More, please.").Status)
	}
}

func TestALongResultCanBePagedAndSearched(t *testing.T) {
	var log strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&log, "línea %d of the log\n", i)
	}
	b, server := scripted(t, llmtest.Use("log", `{}`), done)
	b.tool("log", true, func(context.Context, string) (core.Result, error) { return core.Result{Text: log.String()}, nil })
	b.ask(t.Context(), "Read the log")
	notice := regexp.MustCompile(`\n\[Cut: .* id "(\w+)" and from (\d+).*\]$`)
	id := notice.FindStringSubmatch(server.Requests()[1].Last())[1]

	server.Script(llmtest.Use("read_result", `{"id":"`+id+`","search":"LÍNEA 2718 "}`), done)
	b.ask(t.Context(), "Find it, in a later turn")
	require.Regexp(t, `^at \d+: línea 2718 of the log\n\[1 lines match.\]$`, server.Requests()[3].Last())
	require.Contains(t, matches(log.String(), "log", 0, 200), "3000 lines match. For more, search again with from")

	var paged strings.Builder
	for from := 1; ; {
		text := page(id, log.String(), from, 500)
		require.LessOrEqual(t, estimate(text), 500)
		next := notice.FindStringSubmatch(text)
		if next == nil {
			paged.WriteString(strings.TrimSuffix(text, "\n[End of the result.]"))
			break
		}
		paged.WriteString(strings.TrimSuffix(text, next[0]))
		_, _ = fmt.Sscan(next[2], &from)
	}
	require.Equal(t, log.String(), paged.String())
}

func TestAReplyThatGoesRoundIsStoppedEarly(t *testing.T) {
	var paragraph strings.Builder
	for i := range 40 {
		fmt.Fprintf(&paragraph, "Wait, let me check step %d again. ", i)
	}
	for name, chunk := range map[string]llm.Chunk{
		"a long paragraph": {Reasoning: paragraph.String()},
		"blank lines":      {Text: "\n \n"},
		"in a call":        {Call: &llm.CallPiece{Name: "echo", Arguments: "and again, "}},
		"in a written one": {Text: `and again, `},
	} {
		sent := 0
		client := contextClient(func(ctx context.Context, receive func(llm.Chunk)) {
			if name == "in a written one" {
				receive(llm.Chunk{Text: `<tool_call>{"name":"echo","arguments":{"text":"`})
			}
			for ; ctx.Err() == nil; sent += len(chunk.Text) + len(chunk.Reasoning) {
				if receive(chunk); chunk.Call != nil {
					sent += len(chunk.Call.Arguments)
				}
			}
		})
		require.Equal(t, core.StatusLimit, newBench(client, 8192).ask(t.Context(), "Go").Status, name)
		require.Less(t, sent, 40_000, name)
	}
}

type contextClient func(context.Context, func(llm.Chunk))

func (f contextClient) Stream(ctx context.Context, _ llm.Request, receive func(llm.Chunk)) (llm.Finish, error) {
	f(ctx, receive)
	return llm.Finish{}, ctx.Err()
}

func TestASummaryThatOverflowsIsAskedForInSmallerParts(t *testing.T) {
	realWindow := 32768
	b := newBench(clientFunc(func(request llm.Request, receive func(llm.Chunk)) (llm.Finish, error) {
		if fixedSize(request)+messagesSize(request.Messages) > realWindow {
			return llm.Finish{}, &llm.Error{Overflow: true, Window: realWindow, Problem: core.Fail(core.CodeTooLarge, "Too long.")}
		}
		receive(llm.Chunk{Text: strings.Repeat("An answer. ", 100)})
		return llm.Finish{}, nil
	}), realWindow)
	for range 30 {
		b.ask(t.Context(), "More, please.")
	}
	b.Model.Window, realWindow = 8192, 2048
	require.Equal(t, core.StatusOK, b.ask(t.Context(), "More, please.").Status)
}

func TestTheUsersWordsFollowThePassagesUnlabelled(t *testing.T) {
	found := &core.Outcome{Result: core.Result{Sources: []core.Source{{Number: 1, Path: "a.md", Text: "Rent is 5."}}}}
	messages := render(nil, []core.Entry{
		{Message: core.Message{Role: core.RoleUser, Text: "What is the rent?"}},
		{Message: core.Message{Role: core.RolePassages, Outcome: found}},
	})
	require.Equal(t, "Passages from the user's documents:\n\n[1] a.md:\nRent is 5.\n\n(End of the passages. If they hold the answer, give it in your own words.)\n\nWhat is the rent?", messages[0].Text)
}

func TestRewordingASearchThatFindsTheSamePassagesIsRepetition(t *testing.T) {
	var replies []llmtest.Reply
	for i := range 20 {
		replies = append(replies, llmtest.Use("look", fmt.Sprintf(`{"text":"wording %d"}`, i)))
	}
	b, server := scripted(t, append(replies, done)...)
	b.tool("look", true, func(context.Context, string) (core.Result, error) {
		return core.Result{Sources: []core.Source{{Path: "a.md", Text: "Rent is 5."}}}, nil
	})
	require.Equal(t, core.StatusLimit, b.ask(t.Context(), "Find the deposit").Status)
	require.Len(t, server.Requests(), 1+stopAfter)
}

func TestCitationsAreReadAsTheWindowReadsThem(t *testing.T) {
	numbers := sourceNumbers{{Text: "a"}: 1, {Text: "b"}: 2, {Text: "c"}: 3}
	require.Equal(t, []int{1, 3, 2}, numbers.cited(core.Message{Text: "So [1; 3], and [2, 9]."}, nil))
}

func TestAFollowUpRestsOnThePassagesBeforeIt(t *testing.T) {
	found := &core.Outcome{Result: core.Result{Sources: []core.Source{{Number: 1, Text: "Hartley came. The work cost 120 pounds."}}}}
	history := []core.Entry{
		{Message: core.Message{Role: core.RoleUser, Text: "Who came?"}},
		{Message: core.Message{Role: core.RolePassages, Outcome: found}},
		{Message: core.Message{Role: core.RoleAssistant, Text: "Hartley."}},
		{Message: core.Message{Role: core.RoleUser, Text: "And how much was that?"}},
	}
	numbers := numberSources(history)
	require.Equal(t, []int{1}, numbers.cited(core.Message{Text: "It cost 120 pounds."}, history))
	require.Empty(t, numbers.cited(core.Message{Text: "Heating firms usually charge around 90 pounds."}, history))
}

func TestOnlyATitleIsTakenAsOne(t *testing.T) {
	for reply, want := range map[string]string{
		`Title: "Lease Notice Period".`:                            "Lease Notice Period",
		"Sure, I would be glad to help you with your lease today!": "",
		"Untitled Conversation":                                    "",
	} {
		model := Model{Client: clientFunc(func(_ llm.Request, receive func(llm.Chunk)) (llm.Finish, error) {
			receive(llm.Chunk{Text: reply})
			return llm.Finish{}, nil
		})}
		title, err := Title(t.Context(), model, "How much notice does my lease ask for?")
		require.NoError(t, err)
		require.Equal(t, want, title)
	}
}
