package service

import (
	"cmp"

	"hearth/backend/ability/shell"
	"hearth/backend/core"
	"hearth/backend/guard"
)

const logPage = 100

// Activity shows what Hearth did and is doing, and stops it.
type Activity struct {
	base  *base
	guard *guard.Guard
	shell *shell.Shell
	chats *Chats
}

// LogLine is a line of the audit log, with the title of its conversation where that still exists.
type LogLine struct {
	Line  guard.Line `json:"line"`
	Title string     `json:"title"`
}

// Log gives lines of the audit log, the newest first.
func (a *Activity) Log(filter guard.Filter) ([]LogLine, error) {
	filter.Limit = cmp.Or(filter.Limit, logPage)
	lines, err := a.guard.Log(a.base.life, filter)
	if err != nil {
		return nil, err
	}
	titles, err := a.chats.store.Titles(a.base.life)
	titled := make([]LogLine, len(lines))
	for i, line := range lines {
		titled[i] = LogLine{line, titles[line.Conversation]}
	}
	return titled, err
}

// Processes lists the programs that were started in the background.
func (a *Activity) Processes() []shell.Process { return a.shell.Processes() }

// ProcessLog gives the end of a background program's output.
func (a *Activity) ProcessLog(id string) (string, error) { return a.shell.Log(id) }

// StopProcess ends a background program and its children.
func (a *Activity) StopProcess(id string) error { return a.shell.Stop(id) }

// Sandbox says what confines commands on this machine.
func (a *Activity) Sandbox() core.Check { return a.shell.Check() }

// StopEverything is the kill switch: it ends every run, every action and every program that one started.
func (a *Activity) StopEverything() error {
	a.chats.stopAll()
	a.guard.StopAll()
	a.shell.StopAll()
	return a.guard.LogUser(a.base.life, "", "Stop", "everything", nil)
}
