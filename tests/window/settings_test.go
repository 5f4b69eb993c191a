//go:build full && linux

package window

import (
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/backend/model/llm/llmtest"
)

const dialog = `[role=dialog]`

func (a *app) fill(label, text string) {
	a.t.Helper()
	a.clickAt(a.locate(js(`[...document.querySelectorAll('input')].filter((e) => e.labels[0]?.innerText === %s)`, label)))
	a.press("ctrl+a")
	a.write(text)
	a.see("input", text)
}

func (a *app) openSettings(section string) {
	a.t.Helper()
	a.click("Settings")
	a.click(section)
}

func (a *app) shotInBothThemes(name string) {
	a.shot(name)
	a.eval(`document.documentElement.dataset.theme = 'dark'`, nil)
	a.shot(name + "-dark")
	a.eval(`document.documentElement.dataset.theme = 'light'`, nil)
}

func TestAServerIsAddedUsedAndChecked(t *testing.T) {
	model, dead := llmtest.Start(t, llmtest.Say("Hello from the server.")), llmtest.Start(t)
	dead.Close()
	a := open(t, setUp)
	a.openSettings("Servers")
	a.shotInBothThemes("servers-empty")
	a.click("Add a server")
	a.fill("Address", dead.URL)
	a.fill("Name (optional)", "Attic")
	a.see(dialog, "HEARTH_KEY_ATTIC")
	a.click("Test and save")
	a.see(dialog, "could not be reached")
	a.shotInBothThemes("servers-dialog")
	a.fill("Address", model.URL)
	a.click("Test and save")
	a.see("main", "On this computer")
	a.shotInBothThemes("servers")

	a.click("New chat")
	a.send("Hello")
	a.answered("Hello from the server.")

	model.Close()
	a.openSettings("Health")
	a.see("main", "Attic could not be reached")
	a.shotInBothThemes("health")
}

func TestMemoryIsSavedEditedAndSwitched(t *testing.T) {
	a, model := chatting(t, llmtest.Use("remember", `{"fact":"The user keeps bees."}`), llmtest.Say("Noted."), llmtest.Say("Try a smoker."))
	a.send("Remember that I keep bees")
	a.answered("Noted.")
	a.see(answer, "The user keeps bees.")

	a.openSettings("Memory")
	a.click("Edit this memory")
	a.fill("One short fact", "The user keeps three hives.")
	a.press("Return")
	a.see("li", "three hives")
	a.shotInBothThemes("memory")

	a.click("New chat")
	a.click("Capabilities in this conversation")
	a.click("Files")
	a.shotInBothThemes("capabilities-in-chat")
	a.press("Escape")
	a.send("Suggest a present")
	a.answered("Try a smoker.")
	a.shot("recalled")
	require.Contains(t, lastRequest(model).Last(), "three hives")
	require.NotContains(t, lastRequest(model).ToolNames(), "read_file")

	a.openSettings("Capabilities")
	a.click("3 tools")
	a.clickAt(a.middleOf(`[role=switch][aria-label=Memory]`))
	a.shotInBothThemes("capabilities")
	a.clickAt(a.locate(`[...document.querySelectorAll("nav button")].filter((e) => e.innerText.trim() === "Memory")`))
	a.see("main", "neither reads nor saves")
	a.click("Forget this memory")
	a.see("main", "Nothing remembered yet")
}
