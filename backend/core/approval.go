package core

import "slices"

// Approval is a question from the guard that waits for the user.
type Approval struct {
	ID     string `json:"id"`
	CallID string `json:"callId"`
	Verb   string `json:"verb"`
	Target string `json:"target"`
	Risks  []Risk `json:"risks"`
	// Reason says why the guard asks.
	Reason  string `json:"reason"`
	Preview *View  `json:"preview,omitempty"`
	// Items lists the things that a batch acts on, or the first of them where Count is greater.
	Items    []string `json:"items,omitempty"`
	Count    int      `json:"count,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
	// Confined marks an action that can touch nothing but the workspace.
	Confined bool `json:"confined"`
	// Choices are the answers on offer besides ChoiceOnce and ChoiceDeny.
	Choices []Choice `json:"choices,omitempty"`
	// Covers says what the lasting choices would allow: "change files in /home/a/Hearth".
	Covers string `json:"covers,omitempty"`
	// Wider says what ChoiceWider adds.
	Wider string `json:"wider,omitempty"`
}

// Offers reports whether a choice answers the approval.
func (a Approval) Offers(choice Choice) bool {
	return choice == ChoiceOnce || choice == ChoiceDeny || slices.Contains(a.Choices, choice)
}

// Choice is an answer to an Approval.
type Choice string

// The answers.
const (
	ChoiceDeny Choice = "deny"
	ChoiceOnce Choice = "once"
	// ChoiceWider allows it once, with the rights that Approval.Wider names.
	ChoiceWider Choice = "wider"
	// ChoiceRun also allows what Covers names for the rest of the run, whatever the model reads.
	ChoiceRun          Choice = "run"
	ChoiceConversation Choice = "conversation"
	ChoiceAlways       Choice = "always"
)

// Answer is the user's reply to an Approval.
type Answer struct {
	Choice Choice `json:"choice"`
	// Reason, for a denial, goes to the model.
	Reason string `json:"reason"`
}
