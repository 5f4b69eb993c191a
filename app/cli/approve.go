package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"hearth/backend/core"
)

// approve shows an approval as the window's card does, and reads the answer. A bare Enter answers nothing.
func (s *session) approve(ctx context.Context, approval core.Approval) (core.Answer, error) {
	s.note("\n%s %s", approval.Verb, approval.Target)
	if approval.Preview != nil && approval.Preview.Text != approval.Target {
		s.note("%s", strings.TrimRight(approval.Preview.Text, "\n"))
	}
	for _, item := range approval.Items {
		s.note("  %s", item)
	}
	if more := approval.Count - len(approval.Items); more > 0 {
		s.note("  and %d more", more)
	}
	s.note("%s Risk: %s.", approval.Reason, riskNames(approval.Risks))
	s.warn(approval.Warnings)
	keys := map[string]core.Choice{"yes": core.ChoiceOnce, "no": core.ChoiceDeny}
	for _, option := range []struct {
		key, text string
		choice    core.Choice
	}{
		{"y", "allow once", core.ChoiceOnce},
		{"w", "allow once. " + approval.Wider, core.ChoiceWider},
		{"r", "until this answer ends, allow it to " + approval.Covers, core.ChoiceRun},
		{"c", "in this conversation, allow it to " + approval.Covers, core.ChoiceConversation},
		{"a", "always allow it to " + approval.Covers, core.ChoiceAlways},
		{"n", "deny; words after the n go to the model", core.ChoiceDeny},
	} {
		if approval.Offers(option.choice) {
			keys[option.key] = option.choice
			s.note("  %s  %s", option.key, option.text)
		}
	}
	for {
		fmt.Fprint(s.Stderr, "Allow this? ")
		line, err := s.readLine(ctx)
		if errors.Is(err, io.EOF) {
			return core.Answer{Choice: core.ChoiceDeny}, nil
		} else if err != nil {
			return core.Answer{Choice: core.ChoiceDeny}, err
		}
		key, reason, _ := strings.Cut(strings.TrimSpace(line), " ")
		// A sentence that merely begins with "a" is no answer.
		if choice, known := keys[strings.ToLower(strings.TrimRight(key, ",.:;!"))]; known && (reason == "" || choice == core.ChoiceDeny) {
			return core.Answer{Choice: choice, Reason: reason}, nil
		}
		s.note("Answer with one of the letters above.")
	}
}

func (s *session) warn(warnings []string) {
	for _, warning := range warnings {
		s.note("Warning: %s", warning)
	}
}
