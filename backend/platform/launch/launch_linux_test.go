package launch

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hearth/backend/core"
	"hearth/tests/kit"
)

func executable(t *testing.T, dir, name, content string) string {
	path := kit.WriteFile(t, dir, name, content)
	require.NoError(t, os.Chmod(path, 0o700))
	return path
}

// desktop puts a stand-in for xdg-open on the path, and gives the function that says what it has opened.
func desktop(t *testing.T) func() string {
	opener := executable(t, t.TempDir(), "xdg-open", "#!/bin/sh\necho \"$1\" >>\"$0.log\"\n")
	t.Setenv("PATH", filepath.Dir(opener))
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:")
	return func() string {
		opened, _ := os.ReadFile(opener + ".log")
		return string(opened)
	}
}

func TestDocumentsFoldersAndLinksOpen(t *testing.T) {
	opened, dir := desktop(t), t.TempDir()
	t.Chdir(dir)
	odd := kit.WriteFile(t, dir, "--help $(x) é.PDF", "%PDF")
	fromStick := executable(t, dir, "notes.txt", "Every file on a FAT stick is executable.")

	require.NoError(t, Open(filepath.Base(odd)))
	require.NoError(t, Open(fromStick))
	require.NoError(t, Open(dir))
	require.NoError(t, Show(executable(t, dir, "run.sh", "#!/bin/sh")))
	require.NoError(t, Link("HTTPS://example.org/?a=1&b=2"))
	require.NoError(t, Link("mailto:a@example.org"))
	assert.Equal(t, odd+"\n"+fromStick+"\n"+dir+"\n"+dir+"\nhttps://example.org/?a=1&b=2\nmailto:a@example.org\n", opened())
}

func TestNothingThatCouldRunIsOpened(t *testing.T) {
	opened, dir := desktop(t), t.TempDir()
	disguised := filepath.Join(dir, "link.txt")
	require.NoError(t, os.Symlink(kit.WriteFile(t, dir, "a.desktop", "[Desktop Entry]"), disguised))
	kit.WriteFile(t, dir, "Tool.app/Contents/Info.plist", "")

	for _, path := range []string{
		disguised, filepath.Join(dir, "a.desktop"), filepath.Join(dir, "Tool.app"), executable(t, dir, "script.txt", "#!/bin/sh"),
		kit.WriteFile(t, dir, "bill.pdf.exe", "MZ"), kit.WriteFile(t, dir, "a.lnk", ""), kit.WriteFile(t, dir, "a.py", ""), executable(t, dir, "tool", "\x7fELF"),
	} {
		assert.True(t, core.HasCode(Open(path), core.CodeRefused), path)
	}
	for _, address := range []string{"file:///etc/passwd", "javascript:alert(1)", "smb://host/share", "--help", "http:x", ""} {
		assert.True(t, core.HasCode(Link(address), core.CodeRefused), address)
	}
	assert.Empty(t, opened())
}

func TestFailuresNameTheirCause(t *testing.T) {
	desktop(t)
	dir := t.TempDir()
	assert.True(t, core.HasCode(Open(filepath.Join(dir, "gone.pdf")), core.CodeNotFound))
	assert.True(t, core.HasCode(Show(filepath.Join(dir, "gone.pdf")), core.CodeNotFound))

	t.Setenv("PATH", filepath.Dir(executable(t, dir, "xdg-open", "#!/bin/sh\nexit 3\n")))
	assert.ErrorContains(t, Open(dir), "No application on this computer opened "+dir)
}
