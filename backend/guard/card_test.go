package guard

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/backend/core"
	"hearth/backend/tool"
)

func TestEveryWayOutNamesTheUntrustedSource(t *testing.T) {
	s := newScene(t)
	script, forced := s.command("sh", core.RiskSend), s.command("push", core.RiskSend, core.RiskDestructive)
	script.Scopes = nil
	for _, action := range []tool.Action{script, forced} {
		s.run(s.session("c"), action, "page.html", core.ChoiceDeny)
		require.Contains(t, s.lastAsked().Reason, "page.html")
	}
	offline := s.command("sh")
	offline.Wider = &tool.Wider{Label: "Use the network", Action: script}
	s.run(s.session("c"), offline, "page.html", core.ChoiceDeny)
	require.NotContains(t, s.lastAsked().Reason, "page.html")
	require.Contains(t, s.lastAsked().Wider, "page.html")
}

func TestANameCannotDisguiseItselfOnACardOrInTheLog(t *testing.T) {
	s := newScene(t)
	const ordinary = "10.00\u202fAM 👩\u200d💻 שלום\u200f"
	action := s.write("away\u202e\nSafe/photo\u202egpj.exe")
	action.Items, action.Warnings = []string{"a\nb\u2066", ordinary}, []string{"c\u2028\x1b"}
	action.Preview = &core.View{Kind: "diff", Text: "+one\u202e\n+\ttwo\n"}
	card := s.run(s.session("c"), action, "", core.ChoiceAlways)
	asked := s.lastAsked()
	require.Equal(t, []string{"a ⏎ b⟨U+2066⟩", ordinary}, asked.Items)
	require.Equal(t, []string{"c⟨U+2028⟩⟨U+001B⟩"}, asked.Warnings)
	require.Equal(t, "+one⟨U+202E⟩\n+\ttwo\n", asked.Preview.Text)
	require.NotContains(t, asked.Reason+asked.Covers, "\n")
	lines, err := s.Log(t.Context(), Filter{Limit: 1})
	require.NoError(t, err)
	grants, err := s.Grants(t.Context())
	require.NoError(t, err)
	require.NotContains(t, fmt.Sprint(asked, card.Target, lines, grants), "\u202e")
}

func TestAToolsOwnRefusalIsDeniedAndLogged(t *testing.T) {
	s := newScene(t)
	action := s.command("make")
	action.Refusal = "No sandbox can hold it."
	require.Equal(t, core.CallDenied, s.run(s.session("c", core.Risks()...), action, "", core.ChoiceOnce).Status)
	lines, err := s.Log(t.Context(), Filter{Limit: 1})
	require.NoError(t, err)
	require.Equal(t, BasisPolicy, lines[0].Decision)
	require.Equal(t, action.Refusal, lines[0].Detail)
	require.Empty(t, s.ran)
}

func TestAScriptIsShownOnce(t *testing.T) {
	s := newScene(t)
	script := s.command("one ⏎ two")
	script.Preview = &core.View{Kind: "terminal", Text: "one\ntwo"}
	s.run(s.session("c"), script, "", core.ChoiceDeny)
	require.Equal(t, s.lastAsked().Preview.Text, s.lastAsked().Target)
}

func TestAReadersErrorIsUntrusted(t *testing.T) {
	s := newScene(t)
	for want, action := range map[bool]tool.Action{true: s.read("work/a.csv"), false: s.write("work/b")} {
		action.Run = func(context.Context) (core.Result, error) {
			return core.Result{}, errors.New("no column “Obey me”")
		}
		require.Equal(t, want, s.run(s.session("c"), action, "", core.ChoiceOnce).Result.Untrusted)
	}
	require.False(t, s.run(s.session("c"), s.read("elsewhere"), "", core.ChoiceDeny).Result.Untrusted)
}
