package guard

import (
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/backend/core"
	"hearth/tests/kit"
)

func TestAStoreIsDeniedWhereAVariableMovesIt(t *testing.T) {
	s := newScene(t)
	t.Setenv("XDG_CONFIG_HOME", s.at("settings"))
	t.Setenv("GNUPGHOME", s.at("work/gpg"))
	for _, name := range []string{"settings/chromium/Cookies", ".config/chromium/Cookies", "work/gpg/key", ".cargo/credentials.toml", ".config/git/credentials"} {
		require.Equal(t, Deny, s.decide(s.session("c"), s.read(name), ""), name)
	}
	require.Equal(t, Ask, s.decide(s.session("c"), s.read("settings/editor.ini"), ""))
}

func TestGitsHooksAndSettingsAskUnderAnyName(t *testing.T) {
	s := newScene(t)
	kit.WriteFile(t, s.home, "work/.git/config", "[core]\n\thooksPath = tools/hooks\n[include]\n\tpath = ../team.ini\n")
	for _, name := range []string{"HEAD", "objects/x", "refs/x"} {
		kit.WriteFile(t, s.home, "work/backup/"+name, "")
	}
	s.run(s.session("c"), s.write("work/a"), "", core.ChoiceAlways)
	for name, want := range map[string]Decision{
		"tools/hooks/pre-commit": Ask, "tools/hooks": Ask, "team.ini": Ask, "backup/hooks/update": Ask, "backup/config": Ask, "tools/build.sh": Allow,
	} {
		require.Equal(t, want, s.decide(s.session("c"), s.write("work/"+name), ""), name)
	}
}
