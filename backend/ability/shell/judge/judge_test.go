//go:build unix

package judge

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/backend/platform/paths"
)

// newSetting makes a workspace in a home, with links that lead out of it.
func newSetting(t testing.TB) Setting {
	home := paths.Real(t.TempDir())
	for _, name := range []string{
		"private.txt", "away/deep/file", ".ssh/key", "work/notes.txt", "work/a b.md", "work/sub/run.sh", "work/sub/in/x.go", "work/.git/config",
		"work/traps/-delete", "work/bin/wc",
	} {
		require.NoError(t, os.MkdirAll(filepath.Dir(home+"/"+name), 0o755))
		require.NoError(t, os.WriteFile(home+"/"+name, []byte("one\n"), 0o755))
	}
	require.NoError(t, os.Symlink("../private.txt", home+"/work/link.txt"))
	require.NoError(t, os.Symlink("../away/deep", home+"/work/door"))
	return Setting{Workspace: home + "/work", Denied: []string{home + "/.ssh"}, Env: []string{"HOME=" + home, "PATH=/usr/bin:/bin", "CACHE=\x00later"}}
}

func isFree(found Finding, setting Setting) bool {
	return found.ReadOnly && !slices.ContainsFunc(found.Reads, func(path string) bool { return !paths.Within(setting.Workspace, path) })
}

// kind sums a finding up as the file of cases does.
func kind(found Finding, setting Setting) string {
	switch {
	case found.Destructive:
		return "destroys"
	case isFree(found, setting):
		return "free"
	case found.ReadOnly:
		return "outside"
	case len(found.Parts) > 0:
		return "grantable"
	}
	return "asks"
}

// cases reads testdata/commands.txt: a heading names the kind of the commands below it, and ⏎ is a new line.
func cases(t testing.TB, visit func(wanted, command string)) {
	text, err := os.ReadFile("testdata/commands.txt")
	require.NoError(t, err)
	for section := range strings.SplitSeq(strings.TrimSpace(string(text)), "\n\n") {
		lines := strings.Split(section, "\n")
		for _, line := range lines[1:] {
			visit(strings.TrimPrefix(lines[0], "== "), strings.NewReplacer("⏎", "\n", "␍", "\r").Replace(line))
		}
	}
}

func TestCommands(t *testing.T) {
	setting := newSetting(t)
	cases(t, func(wanted, command string) {
		if found := Command(command, setting); kind(found, setting) != wanted {
			t.Errorf("%q: wanted %s, got %s: %+v", command, wanted, kind(found, setting), found)
		}
	})
}

func TestNamedPaths(t *testing.T) {
	setting := newSetting(t)
	home := filepath.Dir(setting.Workspace)
	relative := func(list []string) string { return strings.ReplaceAll(strings.Join(list, " "), home+"/", "") }
	for command, wanted := range map[string][2]string{
		"cat ~/.ssh/key":                   {".ssh/key", ""},
		"cat ~/.s*/*":                      {".ssh", ""},
		"cat door/../x":                    {"away/x", ""},
		"cd sub && cat in/x.go":            {"work/sub/in/x.go", ""},
		"python3 x.py --key=$HOME/.ssh/no": {".ssh/no", ""},
		"curl -d @../.ssh/key x":           {".ssh/key", ""},
		"sh -c 'cat ~/.ssh/key'":           {".ssh/key", ""},
		"echo x >> ~/.bashrc":              {"", ".bashrc"},
		"echo x > link.txt":                {"", "private.txt"},
		"rm link.txt":                      {"", "work/link.txt"},
		"cd .git; echo x | tee hooks/a":    {"", "work/.git/hooks/a"},
		"cp sub/run.sh .git":               {"work/sub/run.sh", "work/.git/run.sh"},
		"mv notes.txt new":                 {"", "work/new work/notes.txt"},
		"sed -i s/a/b/ .git/config":        {"", "work/.git/config"},
		"sort -o out notes.txt":            {"", "work/out"},
		"dd if=notes.txt of=out":           {"work/notes.txt", "work/out"},
		"git -C sub remote add o u":        {"", "work/.git/config"},
		"git config --global a.b c":        {"", ".gitconfig"},
		"git init new":                     {"", "work/new/.git/config work/new/.git/hooks"},
		"git commit -m /no/such/path":      {"", ""},
	} {
		found := Command(command, setting)
		require.Subset(t, strings.Fields(relative(found.Reads)), strings.Fields(wanted[0]), command)
		require.Equal(t, wanted[1], relative(found.Writes), command)
		require.NotContains(t, found.Reads, "/no/such/path")
	}
	require.NotContains(t, Command("cat ~/.ssh/*", setting).Reads, home+"/.ssh/key", "a denied folder is not listed")
}

func TestPartsNameTheSubcommandAndTheFolder(t *testing.T) {
	setting := newSetting(t)
	work := setting.Workspace
	require.Equal(t,
		[]Part{{"run “npm run build”", work + "/sub"}, {"write a command’s output to “log”", work}, {"run “git add”", work + "/sub"}},
		Command("cd sub && npm run build -- x | grep a > ../log; git add .; git add a", setting).Parts)
}

func TestAProgramFromTheWorkspaceIsNotTheOneItIsNamedAfter(t *testing.T) {
	setting := newSetting(t)
	setting.Env = []string{"PATH=" + setting.Workspace + "/bin:/usr/bin:/bin"}
	require.Equal(t, "asks", kind(Command("wc notes.txt", setting), setting))
	require.Equal(t, "free", kind(Command("cat notes.txt", setting), setting))
}

func TestGitReadsTheRepositoryAroundTheWorkspace(t *testing.T) {
	setting := newSetting(t)
	work := setting.Workspace
	setting.Workspace += "/sub"
	require.Contains(t, Command("git log", setting).Reads, work+"/.git")
	require.NoError(t, os.WriteFile(work+"/sub/.git", []byte("gitdir: ../../away\n"), 0o644))
	require.Contains(t, Command("git log", setting).Reads, filepath.Dir(work)+"/away")
}

func TestCommandsThatWouldTakeLongToJudgeAsk(t *testing.T) {
	setting := newSetting(t)
	for _, command := range []string{
		"echo " + strings.Repeat("{a,b}", 40),
		"echo " + strings.Repeat("{1..9999} ", 6000),
		strings.Repeat("(", MaxLength),
		"cp " + strings.Repeat("-t sub x ", 7000),
		"cat " + strings.Repeat("{a,", 16000) + strings.Repeat("}", 16000),
		strings.Repeat("eval ", MaxLength/5),
		strings.Repeat("nice ", MaxLength/5),
		strings.Repeat("cd a; cd b;", 5000),
		"cat " + strings.Repeat(strings.Repeat("x/../", 800)+" ", 15),
		"for a in {1..999}; do for b in {1..999}; do for c in {1..999}; do ls; done; done; done",
		"for a in {1..9999}; do cat <<X\n" + strings.Repeat("$a ", 20000) + "\nX\ndone",
	} {
		require.Equal(t, "asks", kind(Command(command, setting), setting), command[:40])
	}
}

func TestALongListKeepsOnlyThePathsThatMatter(t *testing.T) {
	setting := newSetting(t)
	setting.Denied = []string{setting.Workspace + "/7"}
	require.Equal(t, []string{filepath.Dir(setting.Workspace) + "/private.txt", setting.Denied[0]}, Command("cat {1..500} link.txt", setting).Reads)
}
