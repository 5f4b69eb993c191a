package documents

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hearth/backend/core"
	"hearth/backend/model/embed"
	"hearth/backend/search"
	"hearth/backend/tool"
)

func (f fixture) addHousehold() {
	f.add("", f.write("lease.md", "# Flat lease\nBetween the owner and the tenant.\n# Rent\nThe rent is 950 euros, due on the first day of each month.\n"+
		"# Animals\nDogs and cats are not allowed in the building.\n# Notice\nEither party may end the lease with three months of notice."))
	f.add("", f.write("北京.txt", "故宫位于北京市中心，每周一闭馆。"))
	f.add("", f.write("boiler manual.txt", "Hello, and thanks for buying this boiler. If the pressure falls below one bar, open the blue valve."))
}

// checkHousehold holds with and without the embedding model.
func (f fixture) checkHousehold() {
	for message, want := range map[string]string{
		"When is my rent due?":                      "950 euros",
		"Hi! Are dogs allowed?":                     "not allowed",
		"what do I do if the boiler pressure falls": "blue valve",
		"What is this about?":                       "blue valve",
		"Summarise the document, please":            "blue valve",
		"What is in lease.md?":                      "Between the owner",
		"summarize the lease":                       "Between the owner",
		"How much notice does lease.md ask for?":    "three months",
		"故宫哪一天闭馆？":                                  "每周一",
	} {
		sources := f.retrieved("chat", message)
		if assert.NotEmpty(f.t, sources, message) {
			assert.Contains(f.t, sources[0].Text, want, message)
		}
	}
	for _, message := range []string{
		"Hello", "thanks!", "How are you today?", "ok, thank you so much", "What can you do?", "Who are you?", "🙂",
		"Write a poem about the sea", "What is the capital of Peru?", "Tell me a joke", "make it shorter", "What is 12 times 7?",
	} {
		assert.Empty(f.t, f.retrieved("chat", message), message)
	}
}

func TestRetrievalByKeyword(t *testing.T) {
	f := newFixtureWith(t, embed.New("", func() string { return "" }))
	_, ok := f.Retrieval(t.Context(), "chat", "When is my rent due?", nil)
	assert.False(t, ok)
	f.addHousehold()
	f.checkHousehold()
}

func TestAttachmentsBelongToOneConversation(t *testing.T) {
	f := newFixture(t)
	diary, list := f.write("diary.txt", "The marmot sleeps."), f.write("list.txt", "Buy bread.")
	f.add("mine", diary, list)
	f.add("", f.write("shared.txt", "A marmot is a rodent."))

	assert.ElementsMatch(t, []string{"diary.txt", "shared.txt"}, f.found("mine", search.Keyword, "marmot"))
	for _, message := range []string{"", "Hello", "summarise these", "Fasse das zusammen"} {
		assert.ElementsMatch(t, []string{"diary.txt", "list.txt"}, names(f.retrieved("mine", message, diary, list)), message)
	}
	for _, other := range []string{"", "theirs"} {
		assert.Equal(t, []string{"shared.txt"}, f.found(other, search.Hybrid, "marmot"))
		assert.NotContains(t, names(f.retrieved(other, "What is in diary.txt?", diary)), "diary.txt")
	}
	assert.Equal(t, map[string]string{"shared.txt": "ready"}, f.states())

	require.NoError(t, f.Forget(t.Context(), "mine"))
	require.NoError(t, f.Forget(t.Context(), ""))
	assert.Equal(t, []string{"shared.txt"}, f.found("mine", search.Hybrid, "marmot"))
}

func TestQueryDocuments(t *testing.T) {
	f := newFixture(t)
	call := func() core.Result {
		action, err := f.Tools()[0].Prepare(t.Context(), tool.Env{Conversation: "chat"}, `{"query":"marmot"}`)
		require.NoError(t, err)
		assert.Equal(t, []core.Risk{core.RiskRead}, action.Risks)
		result, err := action.Run(t.Context())
		require.NoError(t, err)
		return result
	}
	assert.Equal(t, core.Result{Text: "The user has added no documents."}, call())
	path := f.write("a.txt", "The marmot sleeps.")
	f.add("", path)
	f.add("chat", path)
	assert.Equal(t, core.Result{Sources: []core.Source{{Path: path, Page: 1, Text: "The marmot sleeps."}}, Untrusted: true}, call())
}

func TestCitationOutlivesItsFile(t *testing.T) {
	f := newFixture(t)
	path := f.write("a.md", "# One\nFirst.\n# Two\nThe marmot sleeps.\n# Three\nLast.")
	f.add("", path)
	source := f.retrieved("", "marmot")[0]
	open := func(source core.Source) Passage {
		passage, err := f.Passage(t.Context(), source)
		require.NoError(t, err)
		return passage
	}
	inPage := Passage{Before: "# One\nFirst.\n", Text: "# Two\nThe marmot sleeps.", After: "\n# Three\nLast.", Page: 1, Pages: 1, File: "same"}
	assert.Equal(t, inPage, open(source))
	shortened := source
	shortened.Text = strings.Replace(source.Text, " sleeps.", "…", 1)
	assert.Equal(t, " sleeps."+inPage.After, open(shortened).After)

	f.write("a.md", "The badger wakes.")
	inPage.File = "changed"
	assert.Equal(t, inPage, open(source))
	f.add("", path)
	assert.Equal(t, Passage{Text: source.Text, Page: 1, File: "changed"}, open(source))
	_, err := f.Remove(t.Context(), []string{path})
	require.NoError(t, err)
	assert.Equal(t, "unlisted", open(source).File)
	require.NoError(t, os.Remove(path))
	assert.Equal(t, Passage{Text: source.Text, Page: 1, File: "missing"}, open(source))
}
