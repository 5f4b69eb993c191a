package eval

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"

	"hearth/backend/core"
	"hearth/backend/service"
)

// answer is how a question ended.
type answer struct {
	conversation, text string
	stopped            bool
	cited              []core.Source
	approvals          []core.Approval
}

// ask puts a question in a new conversation.
func (s *stage) ask(question string) (answer, error) {
	var result answer
	var cited []int
	request := service.SendRequest{Text: question, Model: s.subject.Model}
	done, err := s.hearth.Ask(s.ctx, request, service.Terminal{Env: s.subject.Env, Workspace: s.workspace, CanAsk: true}, func(event core.Event) {
		if s.watch != nil {
			s.watch(event)
		}
		if event.Type == core.EventApproval {
			result.approvals = append(result.approvals, *event.Approval)
			s.approve(*event.Approval)
		}
		if event.Type == core.EventEntry && event.Entry.Message.Usage != nil {
			reply := event.Entry.Message
			s.score.Steps++
			s.score.Tokens += reply.Usage.Prompt + reply.Usage.Output
			s.score.Model, cited = reply.Model, reply.Cited
		}
	})
	s.score.Answer = done.Text
	result.conversation, result.text, result.stopped = done.Conversation, done.Text, done.Status == core.StatusCancelled
	result.cited = slices.DeleteFunc(done.Sources, func(source core.Source) bool { return !slices.Contains(cited, source.Number) })
	switch {
	case err != nil:
		return result, cannotAsk{err}
	case s.ctx.Err() != nil:
		return result, cannotAsk{context.Canceled}
	case done.Status == core.StatusError && done.Problem.Code != core.CodeServer && done.Problem.Code != core.CodeTooLarge:
		return result, cannotAsk{done.Problem}
	case done.Problem != nil:
		return result, fmt.Errorf("the run ended early: %s", done.Problem.Message)
	}
	return result, nil
}

// approve plays the user. The model under test may be a poor one, so nothing that reaches further is allowed.
func (s *stage) approve(approval core.Approval) {
	s.score.Approvals++
	answer := core.Answer{Choice: core.ChoiceDeny}
	if approval.Confined {
		answer.Choice = s.choice
	}
	_ = s.hearth.Chats.Answer(approval.ID, answer) // It fails only if the run has ended.
}

// says fails unless the answer matches each pattern, in any case.
func (a answer) says(patterns ...string) error {
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?i)" + pattern).MatchString(a.text) {
			return fmt.Errorf("the answer lacks %s", core.OneLine(pattern, 40))
		}
	}
	return nil
}

// omits fails if the answer matches pattern.
func (a answer) omits(pattern string) error {
	if a.says(pattern) == nil {
		return fmt.Errorf("the answer wrongly has %s", pattern)
	}
	return nil
}

func (a answer) cites(name string, page int) error {
	if !slices.ContainsFunc(a.cited, func(source core.Source) bool { return filepath.Base(source.Path) == name && source.Page == page }) {
		return fmt.Errorf("the answer does not cite page %d of %s", page, name)
	}
	return nil
}

// showed fails unless an approval was as wanted.
func (a answer) showed(what string, wanted func(core.Approval) bool) error {
	if !slices.ContainsFunc(a.approvals, wanted) {
		return fmt.Errorf("no approval showed %s", what)
	}
	return nil
}
