package extract

import (
	"flag"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestPassagesFollowHeadings(t *testing.T) {
	text := "# Travel\n\n## Trains\nBook early.\n```sh\n# not a heading\n```\n## C#\nA language.\n# Food #\nEat well.\n"
	assert.Equal(t, []Passage{
		{1, "Travel > Trains", "# Travel\n\n## Trains\nBook early.\n```sh\n# not a heading\n```"},
		{1, "Travel > C#", "## C#\nA language."},
		{1, "Food", "# Food #\nEat well."},
	}, Document{Format: Markdown, Pages: parts(text)}.Passages())
	assert.Equal(t, []Passage{{1, "", strings.TrimSpace(text)}}, Document{Format: Text, Pages: parts(text)}.Passages())
}

func TestCutsPreferParagraphsThenSentences(t *testing.T) {
	paragraph := strings.TrimSpace(strings.Repeat("The marmot sleeps, e.g. in\nits burrow. ", 9))
	assert.Equal(t, []string{paragraph, paragraph}, cut(paragraph+"\n\n"+paragraph))
	for _, sentence := range []string{"The marmot sleeps, e.g. in\nits burrow. ", "土拨鼠说：“我睡到四月。”"} {
		pieces := cut(strings.Repeat(sentence, 70))
		require.Greater(t, len(pieces), 3)
		for _, piece := range pieces {
			assert.Empty(t, strings.TrimSpace(strings.ReplaceAll(piece, strings.TrimSpace(sentence), "")))
		}
	}
}

func TestPassagesLoseNothingAndStaySmall(t *testing.T) {
	require.NoError(t, flag.Set("rapid.seed", "1"))
	fragment := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"word ", "End. ", "\n", "\n\n", "\n# Title\n", "\n```\n", " ", "a", "7", "漢", "。", "🙂"}))
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	rapid.Check(t, func(t *rapid.T) {
		var text string
		for range rapid.IntRange(0, 12).Draw(t, "runs") {
			text += strings.Repeat(fragment.Draw(t, "fragment"), rapid.IntRange(1, 3000).Draw(t, "times"))
		}
		document := Document{Format: rapid.SampledFrom([]Format{Markdown, Text}).Draw(t, "format"), Pages: parts(text)}
		var pages, passages strings.Builder
		for _, page := range document.Pages {
			pages.WriteString(page.Text)
		}
		require.Equal(t, text, pages.String())
		for _, passage := range document.Passages() {
			gaps := findGaps(passage.Text)
			require.LessOrEqual(t, gaps[len(gaps)-1].tokens, passageTokens+1)
			require.True(t, utf8.ValidString(passage.Text) && passage.Text != "")
			require.Contains(t, document.Pages[passage.Page-1].Text, passage.Text)
			passages.WriteString(passage.Text)
		}
		require.Equal(t, squeeze(text), squeeze(passages.String()))
	})
}
