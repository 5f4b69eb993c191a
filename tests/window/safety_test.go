//go:build full && linux

package window

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/backend/model/llm/llmtest"
	"hearth/tests/kit"
)

const changes = `section[aria-label=Changes]`

func (a *app) waitForContent(path, want string) {
	a.t.Helper()
	eventually(a.t, path+" to hold "+want, func() bool {
		content, _ := os.ReadFile(path)
		return string(content) == want
	})
}

func TestADiffIsApprovedShownAndUndone(t *testing.T) {
	const before, after, later = "[server]\nport = 3000\nhost = attic\n", "[server]\nport = 8080\nhost = attic\n", "my own words\n"
	a, _ := chatting(t, llmtest.Use("edit_file", `{"path":"app.ini","old":"3000","new":"8080"}`), llmtest.Say("The port is 8080 now."))
	file := kit.WriteFile(t, a.scratch, "Hearth/app.ini", before)
	a.send("Change the port to 8080")
	a.see(approval+" .added", "port = 8080")
	a.see(approval, "change files in "+filepath.Dir(file))
	a.shotInBothThemes("approval-diff")
	a.waitForContent(file, before)
	a.click("Allow once")
	a.answered("The port is 8080 now.")
	a.waitForContent(file, after)

	a.restart()
	a.click("Change the port to 8080")
	a.click("app.ini")
	a.see("aside .removed", "port = 3000")
	a.shotInBothThemes("changes")
	a.click("Undo")
	a.see(changes, "Undone")
	a.waitForContent(file, before)
	a.click("Redo")
	a.waitForContent(file, after)

	kit.WriteFile(t, a.scratch, "Hearth/app.ini", later)
	a.click("Undo")
	a.see(".dialog", "app.ini")
	a.shot("undo-conflict")
	a.waitForContent(file, later)
	a.click("Undo anyway")
	a.waitForContent(file, before)
	a.click("Redo")
	a.waitForContent(file, later)
}

func TestABatchIsDeniedWithAReason(t *testing.T) {
	a, model := chatting(t, llmtest.Use("delete_files", `{"paths":["*.tmp"]}`), llmtest.Say("I left them."))
	for _, name := range []string{"a.tmp", "b.tmp", "c.tmp"} {
		kit.WriteFile(t, a.scratch, "Hearth/"+name, "")
	}
	a.send("Delete the temporary files")
	a.see(approval, "c.tmp")
	a.see(approval, "Destructive")
	require.NotContains(t, a.text(approval), "Always")
	a.shotInBothThemes("approval-batch")
	a.click("Deny with a reason…")
	a.waitUntil(`document.activeElement.matches('input')`)
	a.write("Keep them until Friday")
	a.see("input", "Friday")
	a.shot("approval-reason")
	a.press("Return")
	a.answered("I left them.")
	require.Contains(t, lastRequest(model).Last(), "Keep them until Friday")
	require.FileExists(t, filepath.Join(a.scratch, "Hearth", "a.tmp"))

	a.click("Activity")
	a.see(`ul[aria-label=Log]`, "You denied it")
}

func TestAlwaysIsListedAndRevoked(t *testing.T) {
	touch, done := llmtest.Use("run_command", `{"command":"touch made.txt"}`), llmtest.Say("Made.")
	a, model := chatting(t, touch, done)
	a.send("Make the file")
	a.see(approval, "touch made.txt")
	a.shotInBothThemes("approval-command")
	a.resize(520, 700)
	a.shot("approval-narrow")
	a.resize(1100, 760)
	a.click("Always")
	a.answered("Made.")
	model.Script(touch, llmtest.Say("Made again."), touch)
	a.send("Once more")
	a.answered("Made again.")

	a.openSettings("Safety")
	a.see("main", "touch")
	a.shotInBothThemes("safety")
	a.clickAt(a.middleOf(`button[aria-label^=Revoke]`))
	a.see("main", "Nothing yet")
	a.click("Make the file")
	a.send("And again")
	a.see(approval, "touch made.txt")
}

func TestOutputStreamsUntilTheKillSwitch(t *testing.T) {
	a, _ := chatting(t, llmtest.Use("start_process", `{"command":"sleep 600"}`), llmtest.Use("run_command", `{"command":"sh count.sh"}`))
	kit.WriteFile(t, a.scratch, "Hearth/count.sh", "echo first line\nsleep 600\n")
	a.send("Start both")
	a.see(approval, "sleep 600")
	a.shot("approval-background")
	a.click("Allow once")
	a.see(approval, "sh count.sh")
	a.click("Allow once")
	a.see(answer+" .terminal", "first line")
	a.shotInBothThemes("running")
	a.click("Activity")
	a.see("main", "In the background")
	a.shotInBothThemes("activity")
	a.clickAt(a.middleOf(sidebar + " .status button"))
	a.see(`ul[aria-label=Log]`, "Cancelled")
	a.waitForNo(sidebar + " .status button")
}

func TestTheFirstRunOffersFoldersThatBecomeWorkspaces(t *testing.T) {
	model := llmtest.Start(t, llmtest.Use("read_file", `{"path":"letter.txt"}`), llmtest.Repeat())
	a := newApp(t, firstRun, model.Env(8192)...)
	kit.WriteFile(t, a.scratch, "Documents/letter.txt", "Dear tenant")
	kit.WriteFile(t, a.scratch, "Downloads/other.txt", "")
	a.start()
	a.click("Read Documents")
	a.waitFor(`[aria-label="Read Documents"][aria-checked=true]`)
	a.shotInBothThemes("welcome-folders")
	a.click("Start chatting")
	a.click("Workspace: Hearth")
	a.shotInBothThemes("workspace")
	a.click("Documents")
	a.waitFor(`[aria-label="Workspace: Documents"]`)
	a.send("Read the letter")
	a.answered("Dear tenant")
}

func TestACardSaysWhenItHoldsMoreThanItShows(t *testing.T) {
	padded := `{"command":"echo hello` + strings.Repeat(`\n`, 40) + `touch made.txt"}`
	long := `{"path":"long.txt","content":"` + strings.Repeat(strings.Repeat("word ", 30)+`\n`, 500) + `"}`
	a, _ := chatting(t, llmtest.Use("run_command", padded), llmtest.Use("write_file", long), llmtest.Say("Left."))
	a.send("Say hello")
	a.see(approval, "There is more")
	a.shot("approval-more")
	a.click("There is more. Show all of it")
	a.waitFor(approval + " .whole")
	a.click("Deny")
	a.see(approval, "too long to show in full")
	a.shot("approval-cut")
}

func TestANameThatReordersItselfIsSpeltOut(t *testing.T) {
	a, _ := chatting(t, llmtest.Use("write_file", `{"path":"photo\u202egpj.exe","content":"x"}`), llmtest.Say("Saved."))
	a.send("Save it")
	a.see(approval, "photo⟨U+202E⟩gpj.exe")
	a.click("Allow once")
	a.see(changes, "photo⟨U+202E⟩gpj.exe")
}
