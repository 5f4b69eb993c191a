package agent

import (
	"encoding/json"
	"unicode/utf8"

	"hearth/backend/core"
	"hearth/backend/model/llm"
)

const (
	// messageTokens is what a chat template spends on the marks round a message or a call.
	messageTokens = 8
	// toolsPreamble is what a template spends on explaining how to call tools.
	toolsPreamble   = 100
	minResultTokens = 100
	// However large the window, more than this is slower and no better.
	maxResultTokens  = 16000
	maxPassageTokens = 1600
	maxSummaryTokens = 1000
	maxReplyRoom     = 8192
)

// budget shares out the model's window, in estimated tokens.
type budget struct {
	// prompt is the most that a request may hold; the rest of the window is for the reply.
	prompt int
	// results is for all the results of one step, and passages for those retrieved for one question.
	results, passages int
	summary           int
}

func (r *run) budget() budget {
	window := int(float64(r.Model.Window) / r.scale)
	return budget{
		prompt:   window - min(window/4, maxReplyRoom),
		results:  min(window/4, maxResultTokens),
		passages: min(window/4, maxPassageTokens),
		summary:  min(window/12, maxSummaryTokens),
	}
}

// learnUsage corrects the estimate by the server's count, and stands in for a server that gives none.
func (r *run) learnUsage(usage *core.Usage, estimated int) {
	if usage.Prompt == 0 {
		usage.Prompt = estimated
	}
	r.scale = max(r.scale, min(2, float64(usage.Prompt)/float64(estimated)))
}

// learnOverflow makes sure that the next request is smaller than the one refused.
func (r *run) learnOverflow(failure *llm.Error, estimated int) {
	if failure.Window > 0 {
		r.Model.Window = min(r.Model.Window, failure.Window)
	}
	r.scale = max(r.scale, float64(failure.PromptTokens)/float64(estimated))
	if estimated <= r.budget().prompt {
		r.scale = float64(r.Model.Window) / float64(estimated)
	}
}

// Costs are in twelfths of a token, and err on the high side for the tokenizers of small models, which spend a token
// on every digit and on nearly every mark.
const (
	tokenCost  = 12
	letterCost = 3
	spaceCost  = 2
	markCost   = 9
	// otherCost is for each byte of a character beyond ASCII.
	otherCost = 5
)

var byteCosts = func() (costs [256]uint8) {
	for b := range costs {
		switch {
		case b >= utf8.RuneSelf:
			costs[b] = otherCost
		case b >= 'a' && b <= 'z':
			costs[b] = letterCost
		case b == ' ':
			costs[b] = spaceCost
		case b >= '0' && b <= '9', b < ' ':
			costs[b] = tokenCost
		default:
			costs[b] = markCost
		}
	}
	return costs
}()

// estimate counts tokens without the model's tokenizer, which a server does not share.
func estimate(text string) int {
	cost := 0
	for i := range len(text) {
		cost += int(byteCosts[text[i]])
	}
	return (cost + tokenCost - 1) / tokenCost
}

// clip gives the longest start of text that fits, in whole characters.
func clip(text string, tokens int) string {
	left := tokens * tokenCost
	for i := range len(text) {
		if left -= int(byteCosts[text[i]]); left < 0 {
			for i > 0 && !utf8.RuneStart(text[i]) {
				i--
			}
			return text[:i]
		}
	}
	return text
}

func messagesSize(messages []llm.Message) int {
	size := 0
	for _, message := range messages {
		size += messageTokens + estimate(message.Text) + estimate(message.Reasoning)
		for _, call := range message.Calls {
			size += 2*messageTokens + estimate(call.Name) + estimate(call.Arguments)
		}
	}
	return size
}

// fixedSize is the part of a request that compaction cannot shorten.
func fixedSize(request llm.Request) int {
	size := messageTokens + estimate(request.System)
	if len(request.Tools) > 0 {
		schemas, _ := json.Marshal(request.Tools) // Schemas always encode.
		size += toolsPreamble + estimate(string(schemas))
	}
	return size
}
