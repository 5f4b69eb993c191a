//go:build unix

package shell

import (
	"strings"

	"hearth/backend/ability/shell/judge"
	"hearth/backend/platform/sandbox"
)

const (
	dialect            = "bash"
	noInterpreter      = "Commands need bash, which is not installed."
	installInterpreter = "Install bash, then start Hearth again."
	maxLength          = judge.MaxLength

	// codeArgument gives Python the code in codeVariable.
	codeArgument = `-c "$` + codeVariable + `"`
	venvPython   = "bin/python"
)

func findInterpreter() string { return firstProgram("/bin/bash", "/usr/bin/bash", "bash") }

func findPython() string { return firstProgram("python3", "python") }

func examine(command string, setting judge.Setting) judge.Finding {
	return judge.Command(command, setting)
}

func invoke(interpreter, script string, env []string) sandbox.Command {
	return sandbox.Command{Args: []string{interpreter, "--noprofile", "--norc", "-c", "--", script}, Env: env}
}

// quoted is one word that stays as it is.
func quoted(word string) string {
	if isBareWord(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// called is a program's path as the first word of a command.
func called(program string) string { return quoted(program) }
