package chat

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"hearth/backend/core"
)

// Export writes a conversation's branch as "markdown", for reading, or "json", which holds everything.
func Export(c Conversation, entries []core.Entry, format string) (string, error) {
	switch format {
	case "markdown":
		return markdown(c, entries), nil
	case "json":
		data, err := json.MarshalIndent(map[string]any{"conversation": c, "entries": entries}, "", "  ")
		return string(data) + "\n", err
	}
	return "", core.Fail(core.CodeInvalid, "There is no export format %q.", format).Try("Choose markdown or json.")
}

func markdown(c Conversation, entries []core.Entry) string {
	var out strings.Builder
	paragraph := func(format string, args ...any) { fmt.Fprintf(&out, "\n"+format+"\n", args...) }
	fmt.Fprintf(&out, "# %s\n", literal(c.Title))
	sources := core.SourcesOf(entries)
	for _, entry := range entries {
		switch message := entry.Message; message.Role {
		case core.RoleUser:
			paragraph("## You\n\n%s", message.Text)
			for _, path := range message.Attachments {
				paragraph("Attached: %s", literal(path))
			}
			paragraph("## Hearth")
		case core.RoleTool:
			card := message.Outcome
			paragraph("> %s (%s)", literal(strings.TrimSpace(card.Verb+" "+card.Target)), card.Status)
		case core.RoleAssistant:
			if message.Text != "" {
				paragraph("%s", message.Text)
			}
			for _, source := range sources {
				if slices.Contains(message.Cited, source.Number) {
					paragraph(`\[%d\] %s`, source.Number, literal(source.Place()))
				}
			}
			if message.Problem != nil {
				paragraph("> Not finished: %s", literal(message.Problem.Message))
			}
		}
	}
	return out.String()
}

// literal keeps a name from being read as Markdown.
func literal(text string) string {
	var out strings.Builder
	for _, r := range core.OneLine(text, 1000) {
		if strings.ContainsRune("\\`*_[]<>#&$~|", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}
