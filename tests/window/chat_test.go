//go:build full && linux

package window

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hearth/backend/model/llm/llmtest"
	"hearth/tests/kit"
)

const (
	answer     = `article[aria-label=Hearth]`
	question   = `article[aria-label=You]`
	sidebar    = `nav[aria-label=Sidebar]`
	stopButton = `button[aria-label=Stop]`
	approval   = `section[aria-label=Approval]`
)

// chatting opens a home that is set up, with a scripted model.
func chatting(t *testing.T, replies ...llmtest.Reply) (*app, *llmtest.Server) {
	model := llmtest.Start(t, replies...)
	return open(t, setUp, model.Env(8192)...), model
}

// held is a reply that says its first words and never ends.
func held(text string) llmtest.Reply {
	return llmtest.Reply{Text: []string{text}, Hold: make(chan struct{})}
}

// answered waits until the run has ended with text on screen.
func (a *app) answered(text string) {
	a.t.Helper()
	a.see(answer, text)
	a.waitForNo(stopButton)
}

func lastRequest(model *llmtest.Server) llmtest.Request {
	requests := model.Requests()
	return requests[len(requests)-1]
}

func TestStopRetryAndEdit(t *testing.T) {
	a, model := chatting(t, held("Once upon"), held("Long ago"), llmtest.Say("A whole story."), llmtest.Say("A poem."))
	a.shot("empty")
	a.send("Tell a story")
	a.see(answer, "Once upon")
	a.send("Make it short")
	a.see(".queued", "Make it short")
	a.shot("queued")
	a.press("Escape")
	a.answered("You stopped this answer.")
	a.see(answer, "Once upon")
	a.see(composer, "Make it short")
	a.shot("stopped")

	a.click("Retry")
	a.see(answer, "Long ago")
	a.click("Stop")
	a.click("Retry")
	a.answered("A whole story.")
	a.see(answer, "3 / 3")
	a.click("Previous version")
	a.see(answer, "Long ago")

	a.click("Edit")
	a.waitFor(question + " textarea:focus")
	a.shot("edit")
	a.press("ctrl+a")
	a.write("Write a poem")
	a.press("Return")
	a.answered("A poem.")
	a.see(question, "2 / 2")
	assert.NotContains(t, lastRequest(model).Body, "story")

	a.click("Copy the answer")
	a.waitFor("[aria-label=Copied]")
	a.press("ctrl+n")
	a.waitForNo(answer)
	a.press("ctrl+v")
	a.see(composer, "A poem.")
	a.click("Tell a story")
	a.see(composer, "Make it short")
}

func TestAnApprovalOutlivesAReload(t *testing.T) {
	outside := kit.WriteFile(t, t.TempDir(), "recipe.txt", "Two eggs.")
	read := llmtest.Use("read_file", js(`{"path":%s}`, outside))
	a, model := chatting(t, read, llmtest.Say("I may not."), read, llmtest.Use("read_file", `{}`), llmtest.Say("It takes two eggs."))
	a.send("Read my recipe")
	a.see(approval, "recipe.txt")
	a.waitFor(sidebar + " [aria-label='Waiting for your answer']")
	a.shot("approval")
	a.reload()
	a.see(approval, "recipe.txt")
	a.press("Return")
	a.click("Deny")
	a.answered("I may not.")
	a.see(answer, "Denied")
	assert.NotContains(t, lastRequest(model).Body, "Two eggs")

	a.send("Please do")
	a.click("Allow once")
	a.answered("It takes two eggs.")
	a.see(answer, "Failed")
	assert.Contains(t, lastRequest(model).Body, "Two eggs")
	a.clickAt(a.middleOf("[data-status=done]"))
	a.see(answer, "Two eggs.")
	a.see(answer, "You allowed this")
	a.shot("tools")
}

func TestAnAnswerIsRichButFetchesNothing(t *testing.T) {
	var fetched atomic.Int32
	remote := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { fetched.Add(1) }))
	defer remote.Close()
	a, _ := chatting(t, llmtest.Reply{Reasoning: []string{"The user wants the formula."}, Text: []string{
		"## Compound interest\n\nSaving $5 or $10 a week at rate $r$ gives, **after $n$ years**:\n\n$$A = P\\frac{(1+r)^n - 1}{r}$$\n\n",
		"| Weekly | After 10 years |\n|---|--:|\n| $5 | $3,270 |\n| $10 | $6,540 |\n\n",
		"```python\ndef total(paid, rate=0.05):\n    # Paid once a year\n    return paid * ((1 + rate) ** 10 - 1) / rate\n```\n\n",
		"```sh\npython total.py\n```\n\n- Call `total(260)`\n- ![growth](" + remote.URL + "/a.png) <img src=" + remote.URL + "/b.png>",
	}})
	a.send("How do savings grow?")
	a.answered("Saving $5 or $10 a week")
	a.waitFor(answer + " .katex-display")
	a.waitFor("[data-language=python] span[style*=keyword]")
	a.waitFor("[data-language=sh] span[style]")
	a.see("td", "$6,540")
	a.shot("markdown")
	assert.NotContains(t, a.text(answer), "wants the formula")
	a.click("Reasoning")
	a.see(answer, "wants the formula")

	a.click("Image: growth")
	a.waitForOpened(remote.URL + "/a.png")
	a.see(answer, "Compound interest")

	// The page's policy holds even for an image that got past the renderer.
	a.eval(js("Object.assign(new Image(), { onerror: () => (window.refused = true), src: %s })", remote.URL+"/c.png"), nil)
	a.waitUntil("window.refused")
	assert.Zero(t, fetched.Load())

	a.press("ctrl+k")
	a.waitFor(".palette input:focus")
	a.write("dark theme")
	a.press("Return")
	a.waitFor("[data-theme=dark]")
	a.shot("markdown-dark")
	a.resize(500, 760)
	a.shot("markdown-narrow")
}

func TestEachFailureOffersItsNextStep(t *testing.T) {
	t.Run("no model", func(t *testing.T) {
		a := open(t, setUp)
		a.shot("no-model")
		a.dragTo(composer, writeLease(t)).drop()
		a.send("What is the rent?")
		a.answered("No chat model")
		a.see(answer, "940 euros")
		a.shot("no-model-answer")
		a.click("Set up a model")
		a.see("[aria-current=page]", "Models")
	})
	t.Run("wrong key, limit and a crash", func(t *testing.T) {
		a, _ := chatting(t, llmtest.Reply{Status: http.StatusUnauthorized},
			llmtest.Reply{Text: []string{"First half"}, Finish: "length"}, held("Second half"), llmtest.Say("The rest."))
		a.send("Hello")
		a.answered("Check the key")
		a.shot("wrong-key")
		a.click("Retry")
		a.answered("First half")
		a.shot("limit")
		a.click("Continue")
		a.see(answer, "Second half")

		a.child.Kill()
		a.start()
		a.click("Hello")
		a.answered("interrupted")
		a.click("Retry")
		a.answered("The rest.")
	})
}

func TestConversationsAreFoundRenamedExportedAndDeleted(t *testing.T) {
	a, _ := chatting(t, llmtest.Say("Plant the tulips in October."), llmtest.Say("Knead for ten minutes."))
	a.send("Garden plans")
	a.answered("tulips")
	a.click("New chat")
	a.send("Bread")
	a.answered("Knead")

	a.click("Search")
	a.waitFor(".palette input:focus")
	a.shot("palette")
	a.write("tulip")
	a.see("[aria-selected=true]", "Plant the tulips")
	a.shot("search")
	a.press("Return")
	a.answered("tulips")

	a.waitFor(composer + ":focus")
	a.write("/")
	a.shot("slash")
	a.write("ren")
	a.press("Return")
	a.waitFor(".dialog input:focus")
	a.shot("rename")
	a.write("Spring/autumn")
	a.press("Return")
	a.see(sidebar, "Spring/autumn")

	a.click("Conversation options")
	a.shot("menu")
	a.click("Export as Markdown")
	a.focus("Export the conversation")
	a.press("Return")
	a.see("[role=status]", "Saved Spring-autumn.md")
	a.focus("Hearth")
	exported, err := os.ReadFile(filepath.Join(a.scratch, "Spring-autumn.md"))
	require.NoError(t, err)
	assert.Contains(t, string(exported), "Plant the tulips in October.")

	a.click("Model: scripted")
	a.shot("picker")
	a.press("Escape")
	a.click("Conversation options")
	a.click("Delete")
	a.see(".dialog", "for good")
	a.shot("delete")
	a.click("Delete")
	a.waitForNo(answer)
	a.waitUntil("document.querySelectorAll('nav li').length === 1")
	a.see(sidebar, "Bread")
}

func TestTheWindowSaysWhereAConversationGoes(t *testing.T) {
	// Nothing is sent: picking a model connects to no server.
	a := open(t, `{"setup":{"look_for":[],"done":true},
		"providers":[{"id":"work","name":"Work","kind":"openai","url":"https://models.invalid/v1","models":["large"]}]}`)
	a.see("main header", "Stays on this computer")
	a.click("Model: Choose a model")
	a.see(".popover", "leaves this computer")
	a.click("large")
	a.see("main header", "Sent to Work")
	a.shot("remote")
}
