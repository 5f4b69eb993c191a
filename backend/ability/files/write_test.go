package files

import (
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestReadingByRange(t *testing.T) {
	d := newDesk(t, map[string]string{"a": "\xff\xfea\x00\r\x00\n\x00b\x00\r\x00\n\x00c\x00", "b.pdf": "%PDF-1.7\n", "big": ""})
	require.Equal(t, "a\nb\nc", d.call("read_file", args{"path": "a"}).Text)
	require.Equal(t, "[Lines 2 to 2 of 3]\nb\n", d.call("read_file", args{"path": "a", "from_line": 2, "to_line": 2}).Text)
	d.refuses("only 3 lines", "read_file", args{"path": "a", "from_line": 4})
	d.refuses("not a text file", "read_file", args{"path": "b.pdf"})
	require.NoError(t, os.Truncate(d.path("big"), maxFileBytes+1))
	_, err := d.prepare("read_file", args{"path": "big"}).Run(t.Context())
	require.ErrorContains(t, err, "up to 64 MB")
}

func TestAnEditChangesOnlyItsPassage(t *testing.T) {
	d := newDesk(t, map[string]string{"config.ini": "name=caf\xe9\r\nport=3000\r\nend\n", "mac": "cafe\u0301 1\n"})
	require.NoError(t, os.Chmod(d.path("config.ini"), 0o751))
	before, err := os.Stat(d.path("config.ini"))
	require.NoError(t, err)
	action := d.prepare("edit_file", args{"path": "config.ini", "old": "café\nport=3000", "new": "café\nport=8080\nü"})
	require.Equal(t, "--- a/config.ini\n+++ b/config.ini\n@@ -1,3 +1,4 @@\n name=café\n-port=3000\n+port=8080\n+ü\n end\n", action.Preview.Text)
	_, err = action.Run(t.Context())
	require.NoError(t, err)
	require.Equal(t, "name=caf\xe9\r\nport=8080\r\n\xfc\r\nend\n", d.content("config.ini"))
	after, err := os.Stat(d.path("config.ini"))
	require.NoError(t, err)
	require.Equal(t, before.Mode(), after.Mode())

	d.call("write_file", args{"path": "config.ini", "content": "name=café\nport=1\nü\nend\n"})
	require.Equal(t, "name=caf\xe9\r\nport=1\r\n\xfc\r\nend\n", d.content("config.ini"))
	d.refuses("U+2603", "write_file", args{"path": "config.ini", "content": "☃"})
	d.call("edit_file", args{"path": "mac", "old": "café 1", "new": "tea"})
	require.Equal(t, "tea\n", d.content("mac"))
}

func TestAnEditThatDoesNotFitSaysWhere(t *testing.T) {
	d := newDesk(t, map[string]string{"a": "x = 1\n\tif y:\n\t\tx = 1\naaa\n"})
	for old, words := range map[string]string{
		"x = 1": "lines 1, 3", "aa": "lines 4, 4", "    if y:\n        x = 1": "line 2 differs only in spacing", "if y:\nz": "differs at line 3",
		"nowhere": "copy the passage exactly", "": "old is empty", "  \n ": "does not occur",
	} {
		d.refuses(words, "edit_file", args{"path": "a", "old": old, "new": "n"})
	}
}

func TestAFileThatChangedIsLeftAlone(t *testing.T) {
	d := newDesk(t, map[string]string{"a": "one\n"})
	for name, action := range map[string]func() error{
		"a":   run(t, d, "edit_file", args{"path": "a", "old": "one", "new": "two"}),
		"new": run(t, d, "write_file", args{"path": "new", "content": "two"}),
	} {
		d.put(name, "mine\n")
		before := d.tree()
		require.ErrorContains(t, action(), "has changed since")
		require.Equal(t, before, d.tree())
	}

	d.call("read_file", args{"path": "a"})
	d.call("edit_file", args{"path": "a", "old": "mine", "new": "ours"})
	d.call("write_file", args{"path": "a", "content": "whole\n"})
	d.put("a", "whole\nand more\n")
	d.call("edit_file", args{"path": "a", "old": "whole", "new": "part"})
	d.refuses("since you last read it", "write_file", args{"path": "a", "content": "x"})
	d.call("read_file", args{"path": "a"})
	d.call("write_file", args{"path": "a", "content": "x"})
	require.Equal(t, "x", d.content("a"))
}

// run prepares a call now, to be run later.
func run(t *testing.T, d *desk, name string, arguments args) func() error {
	action := d.prepare(name, arguments)
	return func() error {
		_, err := action.Run(t.Context())
		return err
	}
}

func TestBrokenSyntaxIsReported(t *testing.T) {
	samples := [][4]string{
		{"a.json", "{\n\"a\": 1\n}", "1", "JSON syntax error (line 3"}, {"a.yml", "a: 1\n---\nb: [2]\n", "]", "YAML syntax error"},
		{"deep/a.go", "package a\n\nfunc f() {}\n", "}", "Go syntax error (line 3"},
	}
	if exec.Command("python3", "-c", "").Run() == nil {
		samples = append(samples, [4]string{"a.py", "open('ran', 'w')\nif 'é':\n  pass\n", ":", "Python syntax error (line 2"})
	}
	d := newDesk(t, nil)
	for _, s := range samples {
		require.NotContains(t, d.call("write_file", args{"path": s[0], "content": s[1]}).Text, "syntax")
		require.Contains(t, d.call("edit_file", args{"path": s[0], "old": s[2], "new": ""}).Text, s[3])
	}
	require.NoFileExists(t, d.path("ran"))
	t.Setenv("PATH", d.outside)
	require.Contains(t, d.call("write_file", args{"path": "b.py", "content": "x"}).Text, "could not be checked: no Python")
}
