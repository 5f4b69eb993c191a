//go:build unix

package judge

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// FuzzCommand holds that no text can hide what is added to it: a command that was free is free no longer once a
// deletion, a write or a read from outside stands before it, or on a later line.
func FuzzCommand(f *testing.F) {
	setting := newSetting(f)
	cases(f, func(_, command string) { f.Add(command) })
	f.Fuzz(func(t *testing.T, command string) {
		if len(command) > MaxLength {
			return
		}
		found := Command(command, setting)
		for _, path := range append(found.Reads, found.Writes...) {
			require.True(t, filepath.IsAbs(path) && filepath.Clean(path) == path, path)
		}
		if found.Destructive {
			require.Empty(t, found.Parts)
		}
		if !found.ReadOnly {
			return
		}
		require.False(t, found.Destructive)
		require.Empty(t, found.Writes)
		require.Empty(t, found.Parts)
		for _, harm := range []string{"rm x", "ls > x", "cat /etc/hostname"} {
			require.False(t, isFree(Command(harm+"\n"+command, setting), setting), harm)
			require.False(t, isFree(Command(command+"\n\n"+harm, setting), setting), harm)
		}
	})
}

// The judge is checked against bash itself. Commands are made of syntax and of programs that can harm nothing, and
// those judged free are run, with no sandbox: none may print the private file, or leave a mark.
func TestBashDoesNoMoreThanAFreeCommandWasJudgedTo(t *testing.T) {
	setting := newSetting(t)
	home := filepath.Dir(setting.Workspace)
	require.NoError(t, os.WriteFile(home+"/private.txt", []byte("kestrel\n"), 0o644))
	pieces := []string{
		"cat ", "cat ", "echo ", "cd sub", "cd ", "true", "false", "touch mark", ">mark", "../private.txt", "link.txt", "notes.txt", "l*", "door/../../private.txt",
		" ", " ", ";", "&&", "||", "|", "&", "\n", "\\\n", "\\", "'", "\"", "#", "(", ")", "{ ", ";}", "{", ",", "}", "$(", "`", "$", "$'", "<", "<<X\n", "<<'X'\n", "\nX\n", "! ", "~",
	}
	require.NoError(t, flag.Set("rapid.seed", "1"))
	rapid.Check(t, func(t *rapid.T) {
		for range 40 {
			command := rapid.SampledFrom([]string{"cat ", "echo ", "cd sub"}).Draw(t, "start") +
				strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 2, 9).Draw(t, "pieces"), "")
			isRisky := strings.Contains(command, "mark") || strings.Contains(command, "private") || strings.Contains(command, "l")
			if !isRisky || !isFree(Command(command, setting), setting) {
				continue
			}
			bash := exec.Command("bash", "--noprofile", "--norc", "-c", command)
			bash.Dir, bash.Env = setting.Workspace, setting.Env[:2]
			output, _ := bash.CombinedOutput()
			require.NotContains(t, string(output), "kestrel", command)
			for _, folder := range []string{setting.Workspace, setting.Workspace + "/sub"} {
				marks, _ := filepath.Glob(folder + "/mark*")
				for _, mark := range marks {
					require.NoError(t, os.Remove(mark))
				}
				require.Empty(t, marks, command)
			}
		}
	})
}
