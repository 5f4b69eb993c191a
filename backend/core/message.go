package core

// Role says who or what a Message comes from.
type Role string

// The roles. They are stored, so they never change.
const (
	RoleUser      Role = "user"
	RoleAssistant Role = "assistant"
	// RoleTool is the result of one call of the assistant message before it.
	RoleTool Role = "tool"
	// RolePassages is what Hearth retrieved for the user message before it.
	RolePassages Role = "passages"
	// RoleSummary stands in, for the model, for the older part of the conversation.
	RoleSummary Role = "summary"
)

// Entry is a stored Message. Entries form a tree: edit and retry append a sibling, and nothing is overwritten.
type Entry struct {
	ID int64 `json:"id"`
	// Parent is 0 for a conversation's first entry.
	Parent int64 `json:"parent"`
	// Time is in Unix milliseconds.
	Time    int64   `json:"time"`
	Message Message `json:"message"`
	// Versions lists this entry and its siblings, oldest first, where an edit or a retry made more than one.
	Versions []int64 `json:"versions,omitempty"`
}

// Message is one turn of a conversation. Its JSON is the storage format: add fields, never rename them.
type Message struct {
	Role Role `json:"role"`
	// Text is what the person sees.
	Text string `json:"text"`
	// Note goes to the model with the text, and is not shown: the date, say.
	Note string `json:"note,omitempty"`
	// Attachments are the paths that a user message added to this conversation alone.
	Attachments []string `json:"attachments,omitempty"`

	Reasoning string `json:"reasoning,omitempty"`
	Calls     []Call `json:"calls,omitempty"`
	// Cited holds the numbers of the sources that an answer rests on.
	Cited []int `json:"cited,omitempty"`
	// Ending is set on the last assistant message of a run that did not end well, whose text may be partial or empty.
	Ending Status `json:"ending,omitempty"`
	// Problem says why the run ended badly, or why retrieval was incomplete.
	Problem *Problem `json:"problem,omitempty"`
	Model   string   `json:"model,omitempty"`
	// Remote marks an assistant message for which the conversation left this machine.
	Remote bool   `json:"remote,omitempty"`
	Usage  *Usage `json:"usage,omitempty"`

	// Outcome is set for RoleTool and RolePassages.
	Outcome *Outcome `json:"outcome,omitempty"`
	// Through is the last entry that a summary covers.
	Through int64 `json:"through,omitempty"`
}

// Call is a model's request to run a tool.
type Call struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Arguments is JSON as the model wrote it, which may be invalid.
	Arguments string `json:"arguments"`
}

// Usage counts the tokens of one model request.
type Usage struct {
	Prompt int `json:"prompt"`
	// Cached is the part of Prompt that the server did not read again.
	Cached    int     `json:"cached"`
	Output    int     `json:"output"`
	PerSecond float64 `json:"perSecond"`
	// Window is the model's context size.
	Window int `json:"window"`
}

// SourcesOf gives the sources that entries hold, each once, in the order in which they first appear.
func SourcesOf(entries []Entry) []Source {
	sources := []Source{}
	seen := map[int]bool{}
	for _, entry := range entries {
		if entry.Message.Outcome == nil {
			continue
		}
		for _, source := range entry.Message.Outcome.Result.Sources {
			if !seen[source.Number] {
				seen[source.Number] = true
				sources = append(sources, source)
			}
		}
	}
	return sources
}
