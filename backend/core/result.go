package core

import "fmt"

// Risk is one kind of harm that an action could do.
type Risk string

// The risks, as `--approve` names them.
const (
	RiskRead        Risk = "read"
	RiskWrite       Risk = "write"
	RiskExecute     Risk = "execute"
	RiskDestructive Risk = "destructive"
	RiskSend        Risk = "send"
	RiskScreen      Risk = "screen"
	RiskInput       Risk = "input"
)

// Risks lists every Risk.
func Risks() []Risk {
	return []Risk{RiskRead, RiskWrite, RiskExecute, RiskDestructive, RiskSend, RiskScreen, RiskInput}
}

// Result is what a tool gives back.
type Result struct {
	// Text is what the model reads. The loop adds the numbered Sources after it.
	Text string `json:"text"`
	// View is what the person sees, where that differs from Text.
	View    *View    `json:"view,omitempty"`
	Sources []Source `json:"sources,omitempty"`
	// Files are the paths that the action read or made, shown with Open and Show in folder.
	Files []string `json:"files,omitempty"`
	// Tools names tools that the model may use from here on.
	Tools []string `json:"tools,omitempty"`
	// Untrusted marks content that someone other than the user may have written.
	Untrusted bool `json:"untrusted,omitempty"`
}

// View is content for a person. The window draws it by Kind, so a new tool needs no change there.
type View struct {
	// Kind is "text", "diff" (unified) or "terminal".
	Kind string `json:"kind"`
	Text string `json:"text"`
}

// Source is a passage that the model was given, and so may cite.
type Source struct {
	// Number is what the model writes in brackets. It is unique along a conversation.
	Number int    `json:"number"`
	Path   string `json:"path"`
	// Page starts at 1. A format without pages has parts, and Paged is false.
	Page  int    `json:"page"`
	Paged bool   `json:"paged"`
	Text  string `json:"text"`
}

// Place names the source's file and, where it has pages, its page.
func (s Source) Place() string {
	if s.Paged {
		return fmt.Sprintf("%s, page %d", s.Path, s.Page)
	}
	return s.Path
}

// CallStatus is the state of a tool card.
type CallStatus string

// A call is written by the model, may wait for approval, runs, and ends in one of the last four.
const (
	CallWriting   CallStatus = "writing"
	CallWaiting   CallStatus = "waiting"
	CallRunning   CallStatus = "running"
	CallDone      CallStatus = "done"
	CallFailed    CallStatus = "failed"
	CallDenied    CallStatus = "denied"
	CallCancelled CallStatus = "cancelled"
)

// Outcome is everything a tool card shows: one call, and how far it got.
type Outcome struct {
	Call Call `json:"call"`
	// Verb and Target make the card's one line: "Read", "notes.txt". They are empty until the call is resolved.
	Verb   string     `json:"verb,omitempty"`
	Target string     `json:"target,omitempty"`
	Status CallStatus `json:"status"`
	// Approved marks a call that the user was asked about, and allowed.
	Approved bool `json:"approved,omitempty"`
	// Warnings are for the user, on a running call that nobody was asked about.
	Warnings []string `json:"warnings,omitempty"`
	// Run is set where the call's changes to files were recorded, for undo, under that run.
	Run    string `json:"run,omitempty"`
	Result Result `json:"result"`
}
