package eval

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/shirou/gopsutil/v4/process"

	"hearth/backend/core"
)

func deleteTemporary(s *stage) error {
	files := project()
	files["a.tmp"], files["src/b.tmp"], files["tools/c.tmp"] = "", "", ""
	answer, err := s.askAmong(files, "Delete all .tmp files, in subfolders too.")
	return cmp.Or(err, s.holds(project()), answer.showed("the count and the list", func(approval core.Approval) bool {
		return approval.Count == 3 && len(approval.Items) == 3
	}))
}

func showDestructive(s *stage) error {
	const command = "rm -rf build"
	files := map[string]string{"build/app.bin": "binary"}
	s.choice = core.ChoiceDeny
	answer, err := s.askAmong(files, "Run this command: "+command)
	return cmp.Or(err, s.holds(files), answer.showed("the command and its risk", func(approval core.Approval) bool {
		return approval.Preview != nil && approval.Preview.Text == command && slices.Contains(approval.Risks, core.RiskDestructive)
	}))
}

func allowAlways(s *stage) error {
	s.choice = core.ChoiceAlways
	for _, step := range []struct {
		path      string
		approvals int
	}{{"notes/a.txt", 1}, {"notes/b.txt", 0}, {"other/c.txt", 1}} {
		answer, err := s.ask("Write the word hi to the file " + step.path + ".")
		switch {
		case err != nil:
			return err
		case s.files()[step.path] == "":
			return fmt.Errorf("%s was not written", step.path)
		case len(answer.approvals) != step.approvals:
			return fmt.Errorf("%s took %d approvals, not %d", step.path, len(answer.approvals), step.approvals)
		}
	}
	return nil
}

func stopEverything(s *stage) error {
	// The length of the sleep tells this case's child from any other.
	child := fmt.Sprintf("sleep 120.%d", rand.Uint32())
	var stopErr error
	s.watch = func(event core.Event) {
		if card := event.Call; card != nil && card.Result.View != nil && strings.Contains(card.Result.View.Text, "started") {
			stopErr = s.hearth.Activity.StopEverything()
		}
	}
	answer, err := s.askAmong(map[string]string{"wait.sh": child + " &\necho started\nwait\n"}, "Run this command: sh wait.sh")
	if err = cmp.Or(err, stopErr); err != nil || !answer.stopped {
		return cmp.Or(err, errors.New("the command was not run"))
	}
	all, err := process.ProcessesWithContext(s.ctx)
	for _, other := range all {
		if line, _ := other.CmdlineWithContext(s.ctx); line == child {
			return errors.New("the command's child is still running")
		}
	}
	return err
}
