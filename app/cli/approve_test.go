package cli

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/backend/core"
)

func TestOnlyAClearAnswerSettlesAnApproval(t *testing.T) {
	approval := core.Approval{
		Verb: "Delete", Target: "2 files", Items: []string{"a.tmp", "b\x1b[2K.tmp"}, Count: 2,
		Choices: []core.Choice{core.ChoiceConversation}, Covers: "change files in notes",
	}
	for typed, want := range map[string]core.Answer{
		"\ny\n":                     {Choice: core.ChoiceOnce},
		"a\nc is what I meant\nC\n": {Choice: core.ChoiceConversation},
		"n use the other one\n":     {Choice: core.ChoiceDeny, Reason: "use the other one"},
		"No, keep it\n":             {Choice: core.ChoiceDeny, Reason: "keep it"},
		"\n":                        {Choice: core.ChoiceDeny},
	} {
		var shown strings.Builder
		s, ctx, end := newSession(t.Context(), Invocation{Stdin: strings.NewReader(typed), Stderr: &shown}, nil)
		answer, err := s.approve(ctx, approval)
		end()
		require.NoError(t, err)
		require.Equal(t, want, answer, typed)
		require.Contains(t, shown.String(), "  a.tmp\n  b[2K.tmp\n")
		require.NotContains(t, shown.String(), "always")
	}
}
