package guard

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/backend/core"
	"hearth/backend/platform/config"
	"hearth/backend/platform/database"
	"hearth/backend/platform/paths"
	"hearth/backend/tool"
	"hearth/tests/kit"
)

// scene is a user's home folder with the workspace "work", and a guard whose questions get the next answer.
type scene struct {
	*Guard
	t        *testing.T
	home     string
	settings config.Safety
	answer   core.Answer
	asked    []core.Approval
	ran      []string
	obstacle string
}

func newScene(t *testing.T) *scene {
	s := &scene{t: t, home: paths.Real(t.TempDir())}
	t.Setenv("HOME", s.home)
	t.Setenv("USERPROFILE", s.home)
	dirs := paths.Dirs{Home: filepath.Join(s.home, "data"), Cache: filepath.Join(s.home, "cache")}
	require.NoError(t, dirs.Create())
	db, err := database.Open(t.Context(), dirs.Home, Schema())
	require.NoError(t, err)
	t.Cleanup(func() { _ = db.Close() })
	s.Guard = New(db, dirs, func() config.Safety { return s.settings }, func() {})
	return s
}

func (s *scene) Obstacle(context.Context, tool.Action) string { return s.obstacle }

func (s *scene) Record(_ context.Context, _ tool.Action, change func() error) (string, error) {
	return "run", change()
}

func (s *scene) session(conversation string, approved ...core.Risk) *Session {
	ask := func(_ context.Context, approval core.Approval) (core.Answer, error) {
		s.asked = append(s.asked, approval)
		return s.answer, nil
	}
	return s.Begin(Caller{Conversation: conversation, Workspace: s.at("work"), Approved: approved, Ask: ask, Recorder: s})
}

func (s *scene) at(name string) string { return filepath.Join(s.home, name) }

func (s *scene) action(target string, risks ...core.Risk) tool.Action {
	return tool.Action{Verb: "Do", Target: target, Risks: risks, Run: func(context.Context) (core.Result, error) {
		s.ran = append(s.ran, target)
		return core.Result{}, nil
	}}
}

func (s *scene) read(name string) tool.Action {
	action := s.action(name, core.RiskRead)
	action.Paths = []string{s.at(name)}
	return action
}

func (s *scene) write(names ...string) tool.Action {
	action := s.action(names[0], core.RiskWrite)
	for _, name := range names {
		action.Writes = append(action.Writes, s.at(name))
	}
	return action
}

func (s *scene) command(line string, more ...core.Risk) tool.Action {
	action := s.action(line, append(more, core.RiskExecute, core.RiskWrite)...)
	action.WritesWorkspace, action.Outbound = true, len(more) > 0 && more[0] == core.RiskSend
	for part := range strings.SplitSeq(line, "; ") {
		action.Scopes = append(action.Scopes, tool.Scope{Key: "command:" + part, Label: "run " + part})
	}
	return action
}

func (s *scene) decide(session *Session, action tool.Action, untrusted string) Decision {
	verdict, err := session.Judge(s.t.Context(), action, untrusted)
	require.NoError(s.t, err)
	return verdict.Decision
}

// run runs an action with the given answer at hand, and gives the card.
func (s *scene) run(session *Session, action tool.Action, untrusted string, choice core.Choice) core.Outcome {
	s.answer.Choice = choice
	card, _ := session.Run(s.t.Context(), core.Call{Name: "tool"}, action, untrusted, func(core.Outcome) {})
	return card
}

func (s *scene) lastAsked() core.Approval { return s.asked[len(s.asked)-1] }

func TestWhatIsFreeAsksAndIsDenied(t *testing.T) {
	s := newScene(t)
	s.settings.Folders = []string{s.at("Documents")}
	for want, actions := range map[Decision][]tool.Action{
		Allow: {s.read("work/a"), s.read("work"), s.read("Documents/deep/a"), s.action("own data", core.RiskRead)},
		Ask:   {s.read("workshop/a"), s.read("a"), s.write("work/a"), s.write("Documents/a"), s.command("make"), s.action("no risk")},
		Deny: {
			s.read(".ssh/id"), s.read(".config/chromium/Default/Cookies"), s.read("data/settings.json"), s.write("cache/engines/x"),
			s.write("work/a", ".ssh/authorized_keys"), s.write(".config"),
		},
	} {
		for _, action := range actions {
			require.Equal(t, want, s.decide(s.session("c"), action, ""), action.Target)
			if want == Deny {
				require.Equal(t, Deny, s.decide(s.session("c", core.Risks()...), action, ""), "no flag lifts a denial")
			}
		}
	}
	require.Equal(t, Ask, s.decide(s.session("c", core.RiskWrite), s.command("make"), ""), "a flag must cover every risk")
	require.Equal(t, Allow, s.decide(s.session("c", core.RiskWrite, core.RiskExecute), s.command("make"), ""))
	require.Equal(t, Ask, s.decide(s.session("c", core.Risks()...), s.action("no risk"), ""))
}

func TestAStoreThatIsALinkIsDeniedWhereItLeads(t *testing.T) {
	s := newScene(t)
	kit.WriteFile(t, s.home, "work/keys/id", "key")
	require.NoError(t, os.Symlink(s.at("work/keys"), s.at(".ssh")))
	require.Equal(t, Deny, s.decide(s.session("c"), s.read("work/keys/id"), ""))
	require.Contains(t, s.session("c").Env().Denied, s.at("work/keys"))
}

func TestAGrantCoversWhatTheCardShowedAndNoMore(t *testing.T) {
	s := newScene(t)
	s.run(s.session("c"), s.write("work/notes/a"), "", core.ChoiceAlways)
	require.Equal(t, "change files in "+s.at("work/notes"), s.lastAsked().Covers)
	s.run(s.session("c"), s.command("npm test"), "", core.ChoiceConversation)
	s.run(s.session("c"), s.read("shared/a"), "", core.ChoiceAlways)

	remove := s.write("work/notes/a")
	remove.Risks = append(remove.Risks, core.RiskDestructive)
	reaching := s.command("npm test")
	reaching.Paths = []string{s.at("private/a")}
	for want, actions := range map[Decision][]tool.Action{
		Allow: {s.write("work/notes/deep/b"), s.command("npm test"), s.read("shared/b")},
		Ask: {
			s.write("work/b"), s.write("work/notes"), s.write("work/notes2/b"), s.write("work/notes/b", "work/c"), s.write("shared/b"), remove,
			s.command("npm publish"), s.command("npm test; make"), s.command("npm test", core.RiskDestructive), reaching,
		},
	} {
		for _, action := range actions {
			require.Equal(t, want, s.decide(s.session("c"), action, ""), action.Target)
		}
	}
	require.Equal(t, Ask, s.decide(s.session("other"), s.command("npm test"), ""))
	require.Equal(t, Allow, s.decide(s.session("other"), s.write("work/notes/b"), ""))

	grants, err := s.Grants(t.Context())
	require.NoError(t, err)
	require.NoError(t, s.Revoke(t.Context(), grants[2].ID))
	require.Equal(t, Ask, s.decide(s.session("c"), s.write("work/notes/b"), ""))
	require.NoError(t, s.Forget(t.Context(), "c"))
	require.Equal(t, Ask, s.decide(s.session("c"), s.command("npm test"), ""))
}

func TestSomeThingsAreNeverOfferedForAlways(t *testing.T) {
	s := newScene(t)
	kit.WriteFile(t, s.home, "work/dotfiles/bash", "")
	require.NoError(t, os.Symlink(s.at("work/dotfiles/bash"), s.at(".bashrc")))
	s.run(s.session("c"), s.write("work/a"), "", core.ChoiceAlways)
	shell := s.command("sh")
	shell.Scopes = nil
	s.ran = nil
	for _, action := range []tool.Action{
		s.command("rm", core.RiskDestructive), s.command("curl", core.RiskSend), s.command("x", core.RiskScreen), s.command("y", core.RiskInput), shell,
		s.write("loose.txt"), s.read("loose.txt"), s.write("work/.git/config"), s.write("work/sub/.GIT/hooks/pre-commit"),
		s.write("work/.zshrc"), s.write("work/dotfiles/bash"),
	} {
		require.Equal(t, core.CallDenied, s.run(s.session("c"), action, "", core.ChoiceAlways).Status, action.Target)
		require.Equal(t, action.Target, s.lastAsked().Target)
	}
	require.Empty(t, s.ran)
}

func TestUntrustedContentSuspendsGrantsForWhatCouldLeave(t *testing.T) {
	s := newScene(t)
	upload, remember := s.command("curl", core.RiskSend), s.action("a fact", core.RiskWrite)
	remember.Routine = true
	s.run(s.session("c"), upload, "", core.ChoiceConversation)
	s.run(s.session("c"), s.write("work/a"), "", core.ChoiceConversation)
	run := s.session("c")
	for _, action := range []tool.Action{upload, remember} {
		require.Equal(t, Allow, s.decide(run, action, ""))
		require.Equal(t, Ask, s.decide(run, action, "page.html"))
	}
	require.Equal(t, Allow, s.decide(run, s.write("work/b"), "page.html"), "a local write keeps its grant")

	s.run(run, upload, "page.html", core.ChoiceRun)
	require.Contains(t, s.lastAsked().Reason, "page.html")
	require.Equal(t, []core.Choice{core.ChoiceRun}, s.lastAsked().Choices)
	require.Equal(t, Allow, s.decide(run, upload, "page.html"))
	require.Equal(t, Ask, s.decide(run, remember, "page.html"))
	require.Equal(t, Ask, s.decide(s.session("c"), upload, "page.html"), "that answer ends with its run")
}

func TestReadOnlyModeDeniesAllButReading(t *testing.T) {
	s := newScene(t)
	s.run(s.session("c"), s.write("work/a"), "", core.ChoiceAlways)
	s.settings.ReadOnly = true
	require.Equal(t, Allow, s.decide(s.session("c"), s.read("work/a"), ""))
	for _, action := range []tool.Action{s.write("work/a"), s.command("make"), s.action("no risk")} {
		require.Equal(t, Deny, s.decide(s.session("c", core.Risks()...), action, ""))
	}
}

func TestWhatCannotBeUndoneAsksDespiteAGrantAndSaysSo(t *testing.T) {
	s := newScene(t)
	s.run(s.session("c"), s.command("make"), "", core.ChoiceAlways)
	s.obstacle = "The workspace is too large to record."
	s.run(s.session("c"), s.command("make"), "", core.ChoiceOnce)
	require.Equal(t, []string{s.obstacle}, s.lastAsked().Warnings)
}

func TestTheAnswerDecidesWhatRunsAndIsLogged(t *testing.T) {
	s := newScene(t)
	install := s.command("install")
	install.Wider = &tool.Wider{Label: "Use the network", Action: s.command("install online", core.RiskSend)}
	require.Equal(t, "run", s.run(s.session("c"), install, "", core.ChoiceWider).Run)
	s.answer.Reason = "Use the other folder."
	require.Contains(t, s.run(s.session("c"), s.write("work/a"), "", core.ChoiceDeny).Result.Text, "Use the other folder.")
	s.run(s.session("c"), s.read(".ssh/id"), "", core.ChoiceOnce)
	s.run(s.Begin(Caller{Workspace: s.at("work")}), s.write("work/b"), "", core.ChoiceOnce)
	faulty := s.read("work/c")
	faulty.Run = func(context.Context) (core.Result, error) { panic(errors.New("a bug")) }
	s.run(s.session("c"), faulty, "", core.ChoiceOnce)
	require.Equal(t, []string{"install online"}, s.ran)

	lines, err := s.Log(t.Context(), Filter{Limit: 10})
	require.NoError(t, err)
	var logged []string
	for _, line := range lines {
		logged = append(logged, line.Target+" "+string(line.Decision)+" "+string(line.Outcome))
	}
	require.Equal(t, []string{"work/c free failed", "work/b nobody denied", ".ssh/id policy denied", "work/a refused denied", "install wider done"}, logged)
	require.Contains(t, lines[4].Risks, core.RiskSend)
	lines, err = s.Log(t.Context(), Filter{Limit: 10, Text: "WORK/", SkipFreeReads: true})
	require.NoError(t, err)
	require.Len(t, lines, 2)
}

func TestStopAllCancelsARunningAction(t *testing.T) {
	s := newScene(t)
	hang := s.read("work/a")
	hang.Run = func(ctx context.Context) (core.Result, error) {
		s.StopAll()
		<-ctx.Done()
		return core.Result{}, ctx.Err()
	}
	require.Equal(t, core.CallCancelled, s.run(s.session("c"), hang, "", core.ChoiceOnce).Status)
}
