//go:build full && linux

package window

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"hearth/backend/model/llm/llmtest"
	"hearth/tests/kit"
)

const sourcePanel = `aside[aria-label=Source]`

func writeLease(t *testing.T) string {
	return kit.WritePDF(t, t.TempDir(), "Flat lease.pdf",
		"Tenancy agreement\n\nThis agreement covers a two-room flat on a third floor, let unfurnished from 1 March.",
		"Rent and deposit\n\nRent is 940 euros a month, due by each month's third working day. A deposit of two months' rent is held in a separate account.",
		"Ending the tenancy\n\nThe tenant may end the lease by giving three months' notice in writing. Notice must arrive by the third working day of a month "+
			"for that month to count.\n\nThe flat is to be handed back clean and empty, with all keys. The deposit is returned within six weeks of the handover.")
}

func TestADroppedDocumentGivesACitedAnswer(t *testing.T) {
	lease, rest := writeLease(t), make(chan struct{})
	model := llmtest.Start(t, llmtest.Reply{Hold: rest, Text: []string{
		"You need to give **three months' notice**, in writing [1].",
		"\n\n- It must arrive by the third working day of a month for that month to count.\n- Hand the flat back clean and empty, with all keys.\n",
		"- Your deposit comes back within six weeks of the handover [1].",
	}})
	a := open(t, firstRun, model.Env(8192)...)
	a.see("main", "Welcome")
	a.shot("first-run")

	files := a.dragTo("main", lease)
	a.see(".overlay", "Drop to add to your documents")
	files.drop()
	a.waitForNo(".overlay")
	a.click("Start chatting")
	a.click("Documents")
	a.see("main", "3 pages")
	a.shot("documents")

	a.click("New chat")
	a.see("main", "Stays on this computer")
	a.send("How much notice must I give to end the lease?")
	a.see(answer, "three months' notice")
	a.waitFor(stopButton)
	assert.NotContains(t, a.text(answer), "six weeks")
	assert.Contains(t, lastRequest(model).Body, "giving three months")
	a.shot("streaming")
	close(rest)
	a.answered("six weeks")
	a.see(answer, "Searched by exact words only")
	a.shot("cited")

	a.click("Source 1: Flat lease.pdf, page 3")
	a.see(sourcePanel, "The tenant may end the lease")
	a.click("Open")
	a.waitForOpened(lease)
	a.click("Show in folder")
	a.waitForOpened(filepath.Dir(lease))

	a.restart()
	a.click("How much notice must I give to end the lease?")
	a.answered("six weeks")
	a.click("Flat lease.pdf, page 3")
	a.see(sourcePanel, "The tenant may end the lease")
	a.xdotool("mousemove", "0", "0")
	a.shot("source")
	a.resize(620, 760)
	a.shot("source-narrow")
	a.press("Escape")
	a.waitForNo(sourcePanel)
}

func TestADropOnTheComposerIsForThatConversationAlone(t *testing.T) {
	lease := writeLease(t)
	a, model := chatting(t, llmtest.Say("Noted [1]."))
	files := a.dragTo("main h1", lease)
	a.waitFor(".overlay .active")
	a.shot("drop-window")
	files.moveTo(a.middleOf(composer))
	a.waitFor("[data-drop=composer] .active")
	a.shot("drop-composer")
	files.drop()
	a.see("[aria-label=Attachments]", "Flat lease.pdf")
	a.shot("attached")
	a.send("What is the rent?")
	a.answered("Noted")
	a.see(question, "Flat lease.pdf")
	assert.Contains(t, lastRequest(model).Body, "940 euros")
	a.shot("attached-answer")

	a.click("New chat")
	a.send("What is the rent here?")
	a.answered("Noted [1].")
	assert.NotContains(t, lastRequest(model).Body, "940 euros")

	a.dragTo(composer, lease).drop()
	a.click("Add to Documents instead")
	a.waitForNo("[aria-label=Attachments]")
	a.clickAt(a.middleOf(composer))
	a.write("Check @lea")
	a.see("[role=option]", "Flat lease.pdf")
	a.shot("mention")
	a.press("Return")
	a.see("[aria-label=Attachments]", "Flat lease.pdf")
	a.waitUntil(js("document.querySelector(%s).value === 'Check '", composer))
}
