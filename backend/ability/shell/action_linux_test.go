package shell

import (
	"fmt"
	"net"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/backend/core"
	"hearth/backend/platform/sandbox"
	"hearth/backend/tool"
)

func TestAReaderIsFreeAndHeldToWhatWasJudged(t *testing.T) {
	s := newScene(t)
	s.put("../private.txt", "osprey\n")
	s.put("../added/a.txt", "added\n")
	s.env.Folders = []string{s.home + "/added"}
	s.outside("ln -s ../private.txt link; ln -s ../added added")

	action := s.command("cat notes.txt | wc -l")
	require.True(t, action.OnlyReads())
	require.False(t, action.WritesWorkspace || action.Outbound || action.Wider != nil)
	require.Equal(t, []string{s.env.Workspace, s.path("notes.txt")}, action.Paths)
	require.Equal(t, core.Result{Text: "Exit code 0.\n2", Untrusted: true, View: &core.View{Kind: "terminal", Text: "2\nExit code 0."}}, s.result(action))

	followed := s.run("grep -R . .")
	require.Contains(t, followed, "a.txt:added")
	require.NotContains(t, followed, "osprey")
	require.Contains(t, followed, "Name a path")
	require.Contains(t, s.run("cat link"), "osprey")
	require.NotContains(t, s.run("grep -r . ~"), "kestrel")

	// Between the judging and the running, a file becomes a link, and another an option.
	swapped, trapped := s.command("cat notes.txt"), s.command("sort -u *.txt")
	s.outside("ln -sf ../private.txt notes.txt; touch ./-oout.txt")
	require.NotContains(t, s.result(swapped).Text, "osprey")
	s.outside("rm notes.txt")
	require.Contains(t, s.result(trapped).Text, "Read-only file system")
	require.NoFileExists(t, s.path("out.txt"))
}

func TestRisksAndScopes(t *testing.T) {
	s := newScene(t)
	made := s.command("mkdir a > log")
	require.Equal(t, []core.Risk{core.RiskExecute, core.RiskWrite}, made.Risks)
	require.True(t, made.WritesWorkspace)
	require.False(t, made.Outbound)
	require.Empty(t, made.Warnings)
	require.Equal(t, []string{s.path("a"), s.path("log")}, made.Writes)
	require.Equal(t, "run “mkdir” in "+s.env.Workspace, made.Scopes[1].Label)

	wider := s.command("npm install").Wider.Action
	require.Equal(t, []core.Risk{core.RiskExecute, core.RiskWrite, core.RiskSend}, wider.Risks)
	require.True(t, wider.Outbound)
	require.Nil(t, wider.Wider)

	background := s.action("start_process", args{"command": "mkdir a"})
	require.False(t, background.WritesWorkspace)
	require.Contains(t, background.Warnings, notUndoable)

	removal := s.command("rm notes.txt")
	require.Contains(t, removal.Risks, core.RiskDestructive)
	require.Empty(t, removal.Scopes)

	key := func(action tool.Action) string { return action.Scopes[len(action.Scopes)-1].Key }
	require.Equal(t, key(made), key(s.command("mkdir -p b")))
	keys := map[string]bool{key(made): true, key(wider): true, key(background): true, key(s.command("touch a")): true}
	s.put("sub/x", "")
	keys[key(s.command("cd sub && mkdir a"))] = true
	s.env.Workspace += "/sub"
	keys[key(s.command("mkdir a"))] = true
	require.Len(t, keys, 6)
}

func TestWithNoSandboxEverythingAsks(t *testing.T) {
	s := newScene(t)
	require.Equal(t, core.CheckOK, s.Check().State)
	s.sandbox = func() sandbox.Sandbox { return sandbox.Sandbox{} }
	for _, command := range []string{"ls", "mkdir a"} {
		action := s.command(command)
		require.Equal(t, []core.Risk{core.RiskExecute, core.RiskWrite}, action.Risks)
		require.Empty(t, action.Scopes)
		require.Contains(t, action.Warnings[0], "no sandbox")
	}
	require.Contains(t, s.run("ls"), "notes.txt")
	require.Equal(t, core.CheckWarning, s.Check().State)
	require.Contains(t, s.Check().Remedy, "user namespaces")
}

func TestTheWiderActionHasTheNetwork(t *testing.T) {
	s := newScene(t)
	server, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer server.Close()
	action := s.command(fmt.Sprintf("echo > /dev/tcp/127.0.0.1/%d", server.Addr().(*net.TCPAddr).Port))
	require.Contains(t, s.result(action).Text, `"network": true`)
	require.NoDirExists(t, s.home+"/go")
	require.Equal(t, "Exit code 0.", s.result(action.Wider.Action).Text)

	store := s.command("sh -c 'touch ~/go/pkg/mod/x'")
	require.Contains(t, store.Warnings[0], "keeps it from changing")
	require.NotContains(t, strings.Join(store.Wider.Action.Warnings, " "), "keeps it from changing")
	require.Contains(t, s.result(store).Text, "write only in the workspace")
	require.Contains(t, strings.Join(store.Wider.Action.Warnings, " "), s.home+"/go/pkg/mod")
	require.Equal(t, "Exit code 0.", s.result(store.Wider.Action).Text)
}

func TestSecretsAreNotPassedOn(t *testing.T) {
	s := newScene(t)
	t.Setenv("HEARTH_LLM_KEY", "kestrel")
	t.Setenv("HTTPS_PROXY", "http://me:kestrel@127.0.0.1:1")
	t.Setenv("BASH_ENV", s.home+"/kestrel")
	t.Setenv("TZ", "Europe/Oslo")
	printed := s.result(s.action("run_command", args{"command": "sh -c env; cat /proc/*/environ ~/.ssh/key", "network": true})).Text
	require.Contains(t, printed, "TZ=Europe/Oslo")
	require.NotContains(t, printed, "kestrel")
}

func TestTheCardShowsWhatIsHidden(t *testing.T) {
	action := newScene(t).command("echo a\u202eb\x1b[2K\u200b\u00a0\u3164\r\nrm café")
	require.Equal(t, "echo a⟨U+202E⟩b⟨U+001B⟩[2K⟨U+200B⟩⟨U+00A0⟩⟨U+3164⟩⟨U+000D⟩\nrm café", action.Preview.Text)
	require.Equal(t, strings.ReplaceAll(action.Preview.Text, "\n", " ⏎ "), action.Target)
}

func TestBadInputIsRefused(t *testing.T) {
	s := newScene(t)
	for _, test := range []struct {
		tool      string
		arguments args
		code      core.Code
	}{
		{"run_command", args{"command": " "}, core.CodeInvalid},
		{"run_command", args{"command": "ls\x00"}, core.CodeInvalid},
		{"run_command", args{"command": strings.Repeat("a", maxLength+1)}, core.CodeTooLarge},
		{"run_command", args{"command": "ls", "timeout_seconds": 3601}, core.CodeInvalid},
		{"run_tests", args{}, core.CodeNotFound},
		{"stop_process", args{"id": ""}, core.CodeNotFound},
	} {
		_, err := s.try(test.tool, test.arguments)
		require.True(t, core.HasCode(err, test.code), "%v: %v", test, err)
	}
	s.env.Denied = append(s.env.Denied, s.path(".aws"))
	refused := s.command("make")
	require.Contains(t, refused.Refusal, s.path(".aws"))
	require.Nil(t, refused.Wider)
	_, err := refused.Run(t.Context())
	require.True(t, core.HasCode(err, core.CodeDenied))
	require.Contains(t, s.run("ls"), "notes.txt")
}

func TestTestsAreFoundAndRun(t *testing.T) {
	s := newScene(t)
	// Each file outranks those before it.
	for _, step := range [][3]string{
		{"tests/test_a.py", "", "pytest"},
		{"package.json", `{"scripts": {"test": "echo \"Error: no test specified\""}}`, "pytest"},
		{"Cargo.toml", "", "cargo test"},
		{"go.mod", "", "go test ./..."},
		{"package.json", `{"scripts": {"test": "vitest"}}`, "npm test"},
		{"pnpm-lock.yaml", "", "pnpm test"},
		{"Makefile", "test:\n\t@echo 3 passed\n", "make test"},
	} {
		s.put(step[0], step[1])
		require.True(t, strings.HasSuffix(s.action("run_tests", args{}).Preview.Text, step[2]), step)
	}
	require.Equal(t, "Exit code 0.\n3 passed", s.result(s.action("run_tests", args{})).Text)
}

func TestPython(t *testing.T) {
	s := newScene(t)
	if findPython() == "" {
		t.Skip("there is no Python")
	}
	const code = "import sys\nprint('it\\'s \"$HOME\"', sys.argv[1:])"
	const printed = "Exit code 0.\nit's \"$HOME\" ['a; b', '$(x)']"
	s.put("-my script's.py", code)
	for _, arguments := range []args{{"code": code}, {"path": "-my script's.py"}} {
		arguments["args"] = []string{"a; b", "$(x)"}
		action := s.action("run_python", arguments)
		require.Equal(t, []core.Risk{core.RiskExecute, core.RiskWrite}, action.Risks)
		require.Empty(t, action.Scopes)
		require.Equal(t, printed, s.result(action).Text)
	}
	require.Equal(t, code, s.action("run_python", args{"code": code}).Preview.Text)
	require.Contains(t, s.action("run_python", args{"path": "~/.ssh/key"}).Paths, s.home+"/.ssh/key")
	_, err := s.try("run_python", args{"path": "missing.py"})
	require.True(t, core.HasCode(err, core.CodeNotFound))
	_, err = s.try("run_python", args{})
	require.True(t, core.HasCode(err, core.CodeInvalid))

	s.python = func() string { return "" }
	_, err = s.try("run_python", args{"code": code})
	require.ErrorContains(t, err, "Python is not installed")
}

func TestTheNetworkIsOfferedOnlyWhereItCouldBeUsed(t *testing.T) {
	s := newScene(t)
	for command, offered := range map[string]bool{
		"mkdir a && mv notes.txt a": false, "rm notes.txt": false, "ls > list": false, "npm install": true, "mkdir a; sh x": true, "touch $(./x)": true,
	} {
		require.Equal(t, offered, s.command(command).Wider != nil, command)
	}
}
