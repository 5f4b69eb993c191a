package judge

import (
	"regexp"
	"slices"
	"strings"
)

// sedOptions are those that change nothing but what is printed.
const sedOptions = "-n -E -r -s -u -z -e --expression --quiet --silent --regexp-extended"

// sedSteps is about what checking a sed script costs.
const sedSteps = 50

// harmlessSed matches the scripts whose commands touch no file and run nothing.
func harmlessSed() *regexp.Regexp {
	// A delimiter inside brackets ends a pattern for some seds and not for others, so none is taken.
	pattern := func(end string) string {
		return `(?:[^` + end + `\\\[\n]|\\[^\n]|\[(?:\^[^` + end + `\]\[\n]|[^^` + end + `\]\[\n]|\^?\[:[a-z]+:\])(?:[^` + end + `\]\[\n]|\[:[a-z]+:\])*\])*`
	}
	substitute := func(end string) string {
		return `s` + end + pattern(end) + end + `(?:[^` + end + `\\\n]|\\[^\n])*` + end + `[gpiI\d]*`
	}
	address := `(?:[+~]?\d+(?:~\d+)?|\$|/` + pattern("/") + `/I?)`
	command := `(?:[pdnNDPgGhHx=lq]|` + substitute("/") + `|` + substitute(`\|`) + `|` + substitute("#") + `)`
	return regexp.MustCompile(`^(?:\s*(?:` + address + `(?:,` + address + `)?)? *!? *(?:\{|` + command + `? *\}? *(?:[;\n]|$)))*$`)
}

func sedOnlyEdits(o options) bool {
	scripts := o.values("-e --expression")
	if len(scripts) == 0 {
		scripts = o.operands[:min(1, len(o.operands))]
	}
	harmless := harmlessSed()
	return len(scripts) > 0 && !slices.ContainsFunc(scripts, func(script string) bool { return !harmless.MatchString(script) })
}

// awkOnlyPrints reports whether a program lacks every way to open a file or run a command.
func awkOnlyPrints(program string) bool {
	ways := []string{"system", "getline", "ARGV", "SYMTAB", "@", "|", "\\\n"}
	if slices.ContainsFunc(ways, func(way string) bool { return strings.Contains(strings.ReplaceAll(program, "||", ""), way) }) {
		return false
	}
	// A > before any print is a comparison.
	_, afterPrint, _ := strings.Cut(program, "print")
	return !strings.Contains(afterPrint, ">")
}

// formatAssigns finds the %n with which bash's printf sets a variable.
func formatAssigns(format string) bool {
	for _, directive := range strings.Split(format, "%")[1:] {
		if strings.HasPrefix(strings.TrimLeft(directive, "#'-+ 0123456789.*hjlLtz"), "n") {
			return true
		}
	}
	return false
}
