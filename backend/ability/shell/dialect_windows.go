package shell

import (
	"regexp"
	"strings"

	"hearth/backend/ability/shell/judge"
	"hearth/backend/platform/sandbox"
)

const (
	dialect            = "PowerShell"
	noInterpreter      = "Commands need PowerShell, which was not found."
	installInterpreter = "Install PowerShell, then start Hearth again."
	// maxLength fits in an environment variable.
	maxLength = 30_000

	// codeArgument gives Python the code in codeVariable. PowerShell would mangle the quotes of an argument.
	codeArgument = `-c 'import os; exec(os.environ[''` + codeVariable + `''])'`
	venvPython   = `Scripts\python.exe`
)

func findInterpreter() string { return firstProgram("pwsh.exe", "powershell.exe") }

// findPython passes over the stand-in that only opens the Store.
func findPython() string {
	if python := firstProgram("py.exe", "python.exe"); !strings.Contains(python, `\WindowsApps\`) {
		return python
	}
	return ""
}

// examine cannot parse PowerShell, so every command asks. It only looks for the words that destroy.
func examine(command string, _ judge.Setting) judge.Finding {
	destroys := regexp.MustCompile(`(?i)(^|[\s;|&({])(remove-item|clear-content|format-volume|clear-disk|rm|ri|rd|rmdir|del|erase|git\s+clean|git\s+reset\s+--hard)(\s|$)`)
	return judge.Finding{Destructive: destroys.MatchString(command)}
}

// invoke hands the script over in a variable, where no quoting can change it.
func invoke(interpreter, script string, env []string) sandbox.Command {
	const run = `[Console]::OutputEncoding = [Text.UTF8Encoding]::new(); Invoke-Expression $env:HEARTH_COMMAND; ` +
		`if ($null -ne $LASTEXITCODE) { exit $LASTEXITCODE }; if ($Error.Count) { exit 1 }`
	return sandbox.Command{Args: []string{interpreter, "-NoProfile", "-NonInteractive", "-Command", run}, Env: append(env, "HEARTH_COMMAND="+script)}
}

// quoted is one word that stays as it is. PowerShell takes curly quotes for straight ones.
func quoted(word string) string {
	if isBareWord(word) {
		return word
	}
	return "'" + strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’", "‚", "‚‚", "‛", "‛‛").Replace(word) + "'"
}

// called is a program's path as the first word of a command.
func called(program string) string { return "& " + quoted(program) }
