package judge

import (
	"slices"
	"strings"
)

// grantable gives the words that a standing grant for this call would name, or "" where none may cover it. Only
// known programs qualify, since an unknown one could be an interpreter.
func grantable(name string, args []string) string {
	if slices.ContainsFunc(args, namesAProgram) {
		return ""
	}
	// runners are the options that run something, and subcommands those that a grant may name.
	var runners, subcommands string
	switch name {
	case "mkdir", "touch", "cp", "mv", "ln", "chmod", "tee", "gzip", "gunzip", "unzip", "gofmt", "black", "tsc", "pdftotext":
	case "pytest":
		runners = "-p -c -o --pyargs --override-ini"
	case "zip":
		runners = "-T --unzip-command"
	case "tar":
		runners = "-I -F --use-compress-program --to-command --checkpoint-action --info-script --new-volume-script --rsh-command --rmt-command"
		// The old form, tar xIf, has its options in the first word.
		if len(args) > 0 && !strings.HasPrefix(args[0], "-") && strings.ContainsAny(args[0], "IF") {
			return ""
		}
	case "sed":
		if given := parse(args, "-e --expression"); given.hasOnly(sedOptions+" -i --in-place") && sedOnlyEdits(given) {
			return "sed -i"
		}
		return ""
	case "make":
		if given := parse(args, "-j"); given.hasOnly("-j -s -k -B") && !slices.ContainsFunc(given.operands, isNoName) {
			return strings.Join(append([]string{name}, given.operands...), " ")
		}
		return ""
	case "git":
		runners = "--upload-pack --receive-pack --template --strategy --gpg-sign"
		subcommands = "add commit checkout switch branch tag stash merge cherry-pick revert mv reset restore fetch pull push"
	case "go":
		subcommands = "build test vet fmt mod get"
	case "cargo":
		runners, subcommands = "-Z", "build test check clippy fmt add fetch update doc"
	case "npm", "pnpm", "yarn":
		runners, subcommands = "--script-shell --node-options --git --userconfig --globalconfig", "install ci add test run update outdated ls audit"
	case "pip", "pip3":
		runners, subcommands = "--python", "install list show freeze"
	default:
		return ""
	}
	if parse(args, "").has(runners) {
		return ""
	}
	if subcommands == "" {
		return name
	}
	if len(args) == 0 || !among(subcommands, args[0]) {
		return ""
	}
	words := 1
	if among("run mod", args[0]) {
		words = 2
	}
	if len(args) < words || slices.ContainsFunc(args[:words], isNoName) {
		return ""
	}
	return name + " " + strings.Join(args[:words], " ")
}

// namesAProgram finds the options, with one dash or two, by which build tools are told to run something else.
func namesAProgram(arg string) bool {
	option, _, _ := strings.Cut(arg, "=")
	return strings.HasPrefix(option, "-") &&
		among("exec toolexec vettool ldflags gcflags asmflags gccgoflags compiler overlay config eval", strings.TrimLeft(option, "-"))
}

func isNoName(word string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_:."
	return word == "" || word[0] == '-' || strings.Trim(word, allowed) != ""
}
