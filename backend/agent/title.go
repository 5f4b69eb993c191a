package agent

import (
	"context"
	"strings"
)

const (
	titleInstructions = "Write a title of two to five words for a conversation that begins with the message below, in its language. Reply with the title alone."
	titleInputTokens  = 200
	titleTokens       = 24
	maxTitleWords     = 7
	maxTitleLength    = 60
)

// Title asks the model to name a conversation. It gives "" where the reply is no title, as a small model's often is.
func Title(ctx context.Context, model Model, question string) (string, error) {
	reply, err := sideRequest(ctx, model, titleInstructions, "Message: "+clip(question, titleInputTokens), titleTokens)
	title := strings.Trim(strings.TrimPrefix(reply, "Title:"), " \"'“”*#.`")
	if err != nil || strings.ContainsAny(title, "\n<") || len(strings.Fields(title)) > maxTitleWords || len([]rune(title)) > maxTitleLength {
		return "", err
	}
	asked := words(question)
	for word := range words(title) {
		if asked[word] {
			return title, nil
		}
	}
	return "", nil
}
