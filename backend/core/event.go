package core

// Status is how a run ended.
type Status string

// The ways in which a run ends.
const (
	StatusOK        Status = "ok"
	StatusError     Status = "error"
	StatusCancelled Status = "cancelled"
	StatusLimit     Status = "limit"
)

// EventType says which fields of an Event are set.
type EventType string

// The events of a run.
const (
	// EventEntry: Entry was stored. An assistant entry replaces the text and reasoning streamed so far,
	// and a tool entry replaces its call's card.
	EventEntry EventType = "entry"
	// EventProgress: what the run is waiting for, in Progress, until the next event of another type.
	EventProgress EventType = "progress"
	// EventText and EventReasoning: Text continues the reply.
	EventText      EventType = "text"
	EventReasoning EventType = "reasoning"
	// EventReset: drop the text, reasoning and unstored calls streamed since the last entry.
	EventReset EventType = "reset"
	// EventCall: Call is the new state of a tool card. It also ends an approval of that call.
	EventCall EventType = "call"
	// EventApproval: Approval waits for an answer.
	EventApproval EventType = "approval"
	// EventQueue: Queue holds the messages typed during the run that the model has yet to see.
	EventQueue EventType = "queue"
	// EventDone ends every run, exactly once: Status, Text, Sources, and Problem unless it went well.
	EventDone EventType = "done"
)

// Event is one step of a run.
type Event struct {
	Type         EventType `json:"type"`
	Conversation string    `json:"conversation"`
	Run          string    `json:"run"`
	// Seq numbers a run's events from 1.
	Seq int `json:"seq"`

	Text     string    `json:"text"`
	Entry    *Entry    `json:"entry,omitempty"`
	Progress *Progress `json:"progress,omitempty"`
	Call     *Outcome  `json:"call,omitempty"`
	Approval *Approval `json:"approval,omitempty"`
	Queue    []string  `json:"queue,omitempty"`
	Status   Status    `json:"status,omitempty"`
	Sources  []Source  `json:"sources,omitzero"`
	Problem  *Problem  `json:"problem,omitempty"`
}

// Progress describes long work.
type Progress struct {
	// Label is a phrase for the user: "Downloading Qwen3.5 4B".
	Label string `json:"label"`
	Done  int64  `json:"done"`
	// Total is 0 where the end is unknown.
	Total int64 `json:"total"`
	// Unit is "bytes", "files", "passages" or "tokens".
	Unit string `json:"unit,omitempty"`
	// SecondsLeft is 0 where it is unknown.
	SecondsLeft int `json:"secondsLeft,omitempty"`
}

// Check is one line of the health check.
type Check struct {
	Name string `json:"name"`
	// State is "ok", "warning" (Hearth works without this part) or "failed".
	State  string `json:"state"`
	Detail string `json:"detail"`
	// Code and Remedy are set unless the state is "ok".
	Code   Code   `json:"code,omitempty"`
	Remedy string `json:"remedy,omitempty"`
}

// The states of a Check.
const (
	CheckOK      = "ok"
	CheckWarning = "warning"
	CheckFailed  = "failed"
)

// Passed is a Check that found nothing wrong.
func Passed(name, detail string) Check {
	return Check{Name: name, State: CheckOK, Detail: detail}
}

// NotPassed is a Check in the given state that err explains.
func NotPassed(name, state string, err error) Check {
	problem := AsProblem(err)
	return Check{Name: name, State: state, Detail: problem.Message, Code: problem.Code, Remedy: problem.Remedy}
}
