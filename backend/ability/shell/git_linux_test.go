package shell

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

func newRepository(t *testing.T) *scene {
	s := newScene(t)
	s.put("../.gitconfig", "[include]\n\tpath = ~/dotfiles/git\n")
	s.put("../dotfiles/git", "[user]\nname = Test\nemail = test@example.org\n[core]\nexcludesFile = ~/dotfiles/ignore\n")
	s.put("../dotfiles/ignore", "*.tmp\n")
	s.put("ignored.tmp", "")
	s.outside("git init -qb trunk; git add .; git commit -qm First; echo three >> notes.txt")
	return s
}

func TestGitReadsWithTheUsersOwnSettings(t *testing.T) {
	s := newRepository(t)
	s.outside("mkdir sub")
	for _, command := range []string{
		"git status", "git status -sb", "git diff", "git --no-pager log -p", "git -C sub show --stat", "git branch -a", "git blame -s notes.txt",
		"git config user.name", "git stash list", "git --version", "git grep two",
	} {
		action := s.command(command)
		require.True(t, action.OnlyReads(), command)
		require.Equal(t, terminal("Exit code 0.", s.outside(command)).Text, s.result(action).Text, command)
	}
}

func TestARepositoryCannotMakeAReadingGitRunPrograms(t *testing.T) {
	for setting, command := range map[string]string{
		"core.fsmonitor":    "git status",
		"diff.external":     "git diff; git stash show -p; git stash list -p; git reflog -p",
		"diff.odd.command":  "git diff",
		"diff.odd.textconv": "git log -p; git blame notes.txt; git status -vv; git show",
		"filter.odd.clean":  "git diff; git status",
	} {
		s := newRepository(t)
		s.outside("git stash -q; git stash apply -q")
		s.put(".gitattributes", "notes.txt diff=odd filter=odd\n")
		s.put("trap", "#!/bin/sh\necho sprung >&2\n")
		s.outside("git config " + setting + " " + s.path("trap"))
		if setting == "filter.odd.clean" {
			s.outside("git config filter.odd.required true")
		}
		printed := s.run(command)
		require.NotContains(t, printed, "sprung", setting)
		require.Contains(t, printed, "Exit code 0.", setting)
		require.Contains(t, printed, "notes.txt", setting)
		require.Contains(t, s.outside("{ "+command+"; } || true"), "sprung", setting)
	}
}

func TestStartUpFilesChangeOnlyWhenThatIsAsked(t *testing.T) {
	s := newRepository(t)
	s.outside("git init -q projects/inner; touch .bashrc")
	for _, file := range []string{".git/config", ".git/hooks/pre-commit", "projects/inner/.git/config", ".bashrc"} {
		s.put("plant.sh", "echo '# planted' >> "+file)
		require.Contains(t, s.run("sh plant.sh"), "Read-only file system", file)

		named := s.command("echo '# named' >> " + file)
		require.Contains(t, named.Writes, s.path(file))
		require.Empty(t, named.Scopes)
		require.Equal(t, "Exit code 0.", s.result(named).Text)
		content, err := os.ReadFile(s.path(file))
		require.NoError(t, err)
		require.NotContains(t, string(content), "planted")
	}
	require.Contains(t, s.run("git commit -qam Second && git checkout -qb topic"), "Exit code 0.")

	remote := s.command("git remote add origin ../elsewhere")
	require.Equal(t, []string{s.path(".git/config")}, remote.Writes)
	require.Empty(t, remote.Scopes)
	require.Equal(t, "Exit code 0.", s.result(remote).Text)

	removal := s.command("rm -rf projects")
	require.Contains(t, removal.Writes, s.path("projects/inner/.git/config"))
	require.Equal(t, "Exit code 0.", s.result(removal).Text)
}

func TestANewStartUpFileIsReported(t *testing.T) {
	s := newScene(t)
	// Judged before there is a repository, and run after.
	s.put("plant.sh", "echo '# planted' >> .git/config; echo x > .git/commondir; touch .zshrc; git init -q new 2> /dev/null; true")
	action := s.command("sh plant.sh")
	s.outside("git init -q")
	text := s.result(action).Text
	require.Contains(t, text, "Read-only file system")
	require.Contains(t, text, "It made "+s.path(".git/commondir")+", "+s.path(".zshrc")+", which")
}

func TestHooksAndSettingsAreFrozenUnderAnyName(t *testing.T) {
	s := newRepository(t)
	s.outside("git init -q --separate-git-dir store inner; git init -q --bare backup; mkdir -p tools/hooks; git config core.hooksPath tools/hooks")
	s.outside("mkdir objects refs; touch HEAD")
	for _, file := range []string{".git/config", "store/config", "backup/hooks/update", "tools/hooks/pre-commit"} {
		s.put("plant.sh", "echo '# planted' >> "+file)
		require.Contains(t, s.run("sh plant.sh"), "Read-only file system", file)
	}
	require.Equal(t, "Exit code 0.", s.run("git push -q backup trunk"))
}

func TestABranchMadeFromARemoteOneTracksIt(t *testing.T) {
	s := newRepository(t)
	s.outside("git clone -q --bare . ../origin; git remote add origin ../origin; git push -q origin trunk:packed; git pack-refs --all; git push -q origin trunk:team/loose")
	for branch, command := range map[string]string{
		"packed": "git checkout -q packed", "team/loose": "git switch -q team/loose", "a": "git switch -qc a origin/packed",
		"b": "git branch -q b origin/packed", "c": "git checkout -qb c origin/team/loose",
	} {
		require.Equal(t, "Exit code 0.", s.run(command), command)
		require.Equal(t, "origin\n", s.outside("git config branch."+branch+".remote"))
	}
	for _, command := range []string{"git checkout packed", "git switch -c new", "git branch other trunk"} {
		require.Empty(t, s.command(command).Writes, command)
	}
}
