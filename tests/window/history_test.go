//go:build full && linux

package window

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hearth/backend/model/llm/llmtest"
	"hearth/tests/kit"
)

// ask puts a question from the command line, and gives its conversation.
func (a *app) ask(args ...string) string {
	output, err := a.command(append([]string{"ask", "--json"}, args...)...).Output()
	require.NoError(a.t, err)
	var first struct{ Conversation string }
	require.NoError(a.t, json.NewDecoder(strings.NewReader(string(output))).Decode(&first))
	return first.Conversation
}

func TestALongConversationOpensAtItsEnd(t *testing.T) {
	model := llmtest.Start(t, llmtest.Say("Noted, with thanks."))
	a := open(t, setUp, model.Env(2048)...)
	id := a.ask("The first question")
	for i := range 32 {
		a.ask("--conversation", id, fmt.Sprintf("Question %d. %s", i, strings.Repeat("It has a few more words. ", 8)))
	}
	a.click("The first question")
	a.see(question, "Question 31.")
	a.waitUntil("((s) => s.scrollTop > 0 && s.scrollHeight - s.scrollTop - s.clientHeight < 2)(document.querySelector('.scroller'))")
	assert.NotContains(t, a.text(question), "The first question")

	a.click("Show earlier messages")
	a.see(question, "The first question")
	a.click("Earlier messages were summarised to make room")
	a.see(answer, llmtest.SideText)
	a.shot("summary")
}

func TestADamagedDatabaseIsReportedUntilDismissed(t *testing.T) {
	a := newApp(t, setUp)
	kit.WriteFile(t, a.home, "hearth.db", strings.Repeat("not a database ", 500))
	a.start()
	a.see("main [role=status]", "damaged")
	a.shot("notice")
	a.click("Dismiss")
	a.waitForNo("main [role=status]")
}
