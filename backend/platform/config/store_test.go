package config

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

func opened(t *testing.T, content string) (*Store, string) {
	home := t.TempDir()
	path := filepath.Join(home, "settings.json")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	store, err := Open(home)
	require.NoError(t, err)
	return store, path
}

func TestAChangeKeepsUnknownKeysAndAnotherProcessesChanges(t *testing.T) {
	store, path := opened(t, `{"later": {"key": 1}}`)
	other, err := Open(filepath.Dir(path))
	require.NoError(t, err)
	require.NoError(t, other.Set("appearance.theme", []byte(`"dark"`)))
	require.NoError(t, store.Update(func(s *Settings) { s.Chat.MaxSteps = 7 }))

	stored, err := os.ReadFile(path)
	require.NoError(t, err)
	require.JSONEq(t, `{"later":{"key":1},"appearance":{"theme":"dark"},"chat":{"max_steps":7}}`, string(stored))
	theme, err := store.Lookup("appearance.theme")
	require.NoError(t, err)
	require.Equal(t, "dark", theme)
}

func TestABadValueIsRefusedAndNothingChanges(t *testing.T) {
	store, path := opened(t, `{}`)
	for _, c := range [][3]string{
		{"appearance.theme", `dark`, "double quotes"},
		{"appearance.theme", `"blue"`, `"light" or "dark"`},
		{"chat.max_steps", `"many"`, "chat.max_steps cannot be a JSON string"},
		{"chat.steps", `3`, "chat.max_steps"},
		{"providers", `[{"name":"x","kind":"openai","url":"https://me:secret@host/v1"}]`, "no password"},
	} {
		require.ErrorContains(t, store.Set(c[0], []byte(c[1])), c[2])
	}
	stored, _ := os.ReadFile(path)
	require.Equal(t, "{}", string(stored))
	require.Equal(t, defaults(), store.Get())
}

func TestAFileAsWindowsSavesItReadsTheSame(t *testing.T) {
	const content = "{\r\n\"appearance\": {\"theme\": \"dark\"}\r\n}"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(content)
	for _, saved := range []string{"\xef\xbb\xbf" + content, wide} {
		store, _ := opened(t, saved)
		require.Equal(t, "dark", store.Get().Appearance.Theme)
	}
}

func TestAStoredListReplacesTheDefaultWhole(t *testing.T) {
	store, _ := opened(t, `{"setup": {"look_for": [{"url": "http://127.0.0.1:1/v1"}]}}`)
	require.Equal(t, []Server{{URL: "http://127.0.0.1:1/v1"}}, store.Get().Setup.LookFor)
}

func TestABrokenFileIsNamedAndKept(t *testing.T) {
	store, path := opened(t, `{}`)
	require.NoError(t, os.WriteFile(path, []byte(`{"chat":`), 0o600))
	_, err := Open(filepath.Dir(path))
	require.ErrorContains(t, err, path)
	require.ErrorContains(t, store.Set("setup.done", []byte("true")), path)
	stored, _ := os.ReadFile(path)
	require.Equal(t, `{"chat":`, string(stored))
}
