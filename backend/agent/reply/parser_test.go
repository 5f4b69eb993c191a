package reply

import (
	"flag"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

type parsed struct {
	Text, Reasoning string
	Calls           []Call
}

func parse(pieces ...string) parsed {
	p := NewParser(func(name string) bool { return name == "read_file" })
	for _, piece := range pieces {
		p.Write(piece)
	}
	p.Close()
	return parsed{strings.TrimSpace(p.Text()), strings.TrimSpace(p.Reasoning()), p.Calls()}
}

const (
	arguments = `{"path": "a.txt"}`
	bare      = `{"name": "read_file", "arguments": ` + arguments + `}`
	tagged    = "<tool_call>\n" + bare + "\n</tool_call>"
)

var read = []Call{{"read_file", arguments}}

var cases = map[string]struct {
	reply string
	want  parsed
}{
	"plain text":              {"Hello <b>there</b> [1].", parsed{Text: "Hello <b>there</b> [1]."}},
	"reasoning":               {"<think>Hm.</think>\n\nHi.", parsed{Text: "Hi.", Reasoning: "Hm."}},
	"other reasoning tags":    {"[THINK]Hm.[/THINK]Hi.", parsed{Text: "Hi.", Reasoning: "Hm."}},
	"reasoning never closed":  {"<think>Hm, and so", parsed{Reasoning: "Hm, and so"}},
	"a lone closer":           {"Hm.\n</think>\nHi.", parsed{Text: "Hi.", Reasoning: "Hm."}},
	"a lone closer, attached": {"Hm.</think>Hi.", parsed{Text: "Hi.", Reasoning: "Hm."}},
	"a lone closer, spaced":   {"Hm. </think>\nHi.", parsed{Text: "Hi.", Reasoning: "Hm."}},
	"a closer quoted within":  {"<think>It ends in `</think>`, yes.</think>Hi.", parsed{Text: "Hi.", Reasoning: "It ends in `</think>`, yes."}},
	"tags talked about":       {"It has <think> and </think> tags.", parsed{Text: "It has <think> and </think> tags."}},
	"tags in code":            {"```\n<think>\n</think>\n```", parsed{Text: "```\n<think>\n</think>\n```"}},

	"a tagged call":           {"Looking.\n" + tagged, parsed{Text: "Looking.", Calls: read}},
	"a call never closed":     {"<tool_call>" + bare, parsed{Calls: read}},
	"two calls":               {tagged + "\n" + tagged, parsed{Calls: append(read, read...)}},
	"a list of calls":         {"<tool_call>[" + bare + "," + bare + "]</tool_call>", parsed{Calls: append(read, read...)}},
	"a call after code":       {"```go\nx := `a`\n```\n" + tagged, parsed{Text: "```go\nx := `a`\n```", Calls: read}},
	"a call after a stray `":  {"It`s here.\n" + tagged, parsed{Text: "It`s here.", Calls: read}},
	"a closer inside a value": {`<tool_call>{"name":"w","arguments":{"t":"\"</tool_call>"}}</tool_call>`, parsed{Calls: []Call{{"w", `{"t":"\"</tool_call>"}`}}}},
	"a malformed call":        {`<tool_call>{"name": "read_file", oops}</tool_call>`, parsed{Calls: []Call{{"read_file", `{"name": "read_file", oops}`}}}},
	"markup": {
		"<tool_call>\n<function=write>\n<parameter=path>\na.txt\n</parameter>\n<parameter=text>\n  x</function>\n\n</parameter>\n</function>\n</tool_call>",
		parsed{Calls: []Call{{"write", `{"path":"a.txt","text":"  x\u003c/function\u003e\n"}`}}},
	},
	"markup with no wrapper": {"<function=read_file><parameter=path>a.txt</parameter></function>", parsed{Calls: []Call{{"read_file", `{"path":"a.txt"}`}}}},
	"markup round JSON":      {"<function=read_file>" + arguments + "</function>", parsed{Calls: read}},
	"a bare call":            {"\n" + bare + "\n", parsed{Calls: read}},
	"a bare call, reasoned":  {`<think>Hm.</think> {"name": "read_file", "parameters": ` + arguments + `}`, parsed{Reasoning: "Hm.", Calls: read}},
	"a bare nested call":     {`{"type":"function","function":` + bare + `}`, parsed{Calls: read}},

	"markup with only a closer":   {"<function=read_file>" + arguments + "</function>\n</tool_call>", parsed{Calls: read}},
	"a call closed twice":         {tagged + "\n</tool_call>\nDone.", parsed{Text: "Done.", Calls: read}},
	"calls that are never closed": {"<tool_call>" + bare + "\n<tool_call>" + bare, parsed{Calls: append(read, read...)}},
	"a fence inside the tags":     {"<tool_call>\n```json\n" + bare + "\n```\n</tool_call>", parsed{Calls: read}},
	"arguments in a string":       {`{"name": "read_file", "arguments": "{\"path\": \"a.txt\"}"}`, parsed{Calls: read}},
	"a bare list of calls":        {"[" + bare + ",\n" + bare + "]", parsed{Calls: append(read, read...)}},
	"bare calls, one a line":      {bare + "\n" + bare, parsed{Calls: append(read, read...)}},
	"a call in other tags":        {"<tools>\n" + bare + "\n</tools>", parsed{Calls: read}},
	"a call after a marker":       {"[TOOL_CALLS] [" + bare + "]", parsed{Calls: read}},
	"a call after a token":        {"<|python_tag|>" + bare, parsed{Calls: read}},
	"reasoning closed twice":      {"<think>Hm.</think>\n</think>\nHi.", parsed{Text: "Hi.", Reasoning: "Hm."}},

	"a list that is an answer": {`[{"name": "Ada"}]`, parsed{Text: `[{"name": "Ada"}]`}},
	"XML that is an answer":    {`<tools>["saw"]</tools>`, parsed{Text: `<tools>["saw"]</tools>`}},
	"the closer talked about":  {"</tool_call> ends a call.", parsed{Text: "</tool_call> ends a call."}},
	"JSON that is an answer":   {`{"name": "Ada", "arguments": 3}`, parsed{Text: `{"name": "Ada", "arguments": 3}`}},
	"JSON that describes":      {`{"name": "read_file", "description": "x"}`, parsed{Text: `{"name": "read_file", "description": "x"}`}},
	"a bare call in prose":     {bare + " is how it looks.", parsed{Text: bare + " is how it looks."}},
	"a call in a fence":        {"~~~\n" + tagged + "\n~~~", parsed{Text: "~~~\n" + tagged + "\n~~~"}},
	"a call in a longer fence": {"````\n```\n" + tagged + "\n```\n````", parsed{Text: "````\n```\n" + tagged + "\n```\n````"}},
	"a bare call in a fence":   {"```json\n" + bare + "\n```", parsed{Text: "```json\n" + bare + "\n```"}},
	"a call in inline code":    {"Use `<tool_call>" + bare + "</tool_call>`.", parsed{Text: "Use `<tool_call>" + bare + "</tool_call>`."}},
	"the tag talked about":     {"The <tool_call> tag wraps it.", parsed{Text: "The <tool_call> tag wraps it."}},
	"a call only weighed":      {"<think>" + tagged + " no.</think>Hi.", parsed{Text: "Hi.", Reasoning: tagged + " no."}},
	"weighed, with no opener":  {tagged + " no.\n</think>Hi.", parsed{Text: "Hi.", Reasoning: tagged + " no."}},
}

func TestReplies(t *testing.T) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			require.Equal(t, c.want, parse(c.reply))
			require.Equal(t, c.want, parse(strings.Split(c.reply, "")...))
		})
	}
}

func TestAnswerStreamsBeforeTheEnd(t *testing.T) {
	p := NewParser(nil)
	p.Write("Hello <th")
	require.Equal(t, "Hello <th", p.Text())
	p.Write("\n<tool_")
	require.Equal(t, "Hello <th\n", p.Text())
	p.Write(`call>{"name": "read_file", "argu`)
	require.Equal(t, []Call{{"read_file", `{"name": "read_file", "argu`}}, p.Calls())
}

func TestACloserLeftBehindByTheServerIsDropped(t *testing.T) {
	p := NewParser(nil)
	p.WriteReasoning("Hm.")
	p.Write("\n</think>\n\nHi.")
	require.Equal(t, "Hi.", p.Text())
}

func TestAnyCuttingParsesTheSame(t *testing.T) {
	require.NoError(t, flag.Set("rapid.checks", "3000"))
	atoms := []string{
		"<think>", "</think>", "<thinking>", "[THINK]", "[/THINK]", "<tool_call>", "</tool_call>", "<function=f>", "</function>",
		"<tools>", "</tools>", "[TOOL_CALLS]", "]", "```json", "<parameter=k>", "</parameter>", bare, tagged, "`", "```", "~~~", "\n", " ", "{", "}", `"name"`, `"`, `\`, "<", "[", "word", "é語",
	}
	rapid.Check(t, func(t *rapid.T) {
		whole := strings.Join(rapid.SliceOfN(rapid.SampledFrom(atoms), 0, 14).Draw(t, "atoms"), "")
		var pieces []string
		for rest := whole; rest != ""; {
			n := rapid.IntRange(1, min(len(rest), 12)).Draw(t, "length")
			pieces, rest = append(pieces, rest[:n]), rest[n:]
		}
		require.Equal(t, parse(whole), parse(pieces...))
	})
}

func FuzzParser(f *testing.F) {
	for _, c := range cases {
		f.Add(c.reply, 3)
	}
	f.Fuzz(func(t *testing.T, reply string, cut int) {
		cut = min(max(cut, 0), len(reply))
		require.Equal(t, parse(reply), parse(reply[:cut], reply[cut:]))
	})
}
