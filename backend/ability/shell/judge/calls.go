package judge

import (
	"path/filepath"
	"slices"
	"strings"
)

// localPrograms work on files alone.
const localPrograms = "mkdir touch cp mv ln chmod tee rm rmdir sed tar zip unzip gzip gunzip pdftotext"

// call judges one program and its arguments.
func (j *judge) call(args []string, folder string) {
	if len(args) == 0 {
		return
	}
	name, file := j.program(args[0])
	if file != "" {
		j.found.Programs = append(j.found.Programs, file)
	}
	// Called by its path, git would not be the function that makes it safe.
	if name == "git" && name != args[0] {
		j.opaque()
	}
	if j.read(name, args[1:], folder) || j.unwrap(name, args[1:], folder) {
		return
	}
	j.changes = true
	if name == "" {
		j.mentions(folder, args[:1])
	}
	// What an unknown ./rm does is unknown, but its name is warning enough.
	j.harm(filepath.Base(args[0]), args[1:], folder)
	j.connects = j.connects || !among(localPrograms, name)
	if command := grantable(name, args[1:]); command != "" {
		j.does("run “"+command+"”", folder)
	} else {
		j.ungrantable = true
	}
}

// wrapped judges a command that another runs, out of reach of what makes git safe.
func (j *judge) wrapped(args []string, folder string) {
	j.ungrantable = true
	if j.depth == maxDepth || len(args) > 0 && filepath.Base(args[0]) == "git" {
		j.opaque()
	}
	if j.depth < maxDepth {
		j.depth++
		j.call(args, folder)
		j.depth--
	}
}

// unwrap judges a program whose job is to run another, and reports whether it was one.
func (j *judge) unwrap(name string, args []string, folder string) bool {
	// harmless options leave the inner command as it is. valued ones take a value.
	var harmless, valued string
	switch name {
	case "env":
		valued = "-u -C -S"
	case "nice":
		harmless, valued = "-n", "-n"
	case "timeout":
		harmless, valued = "-s -k", "-s -k"
	case "stdbuf":
		harmless, valued = "-oL -o0 -eL", "-i -o -e"
	case "command":
		if len(args) > 0 && among("-v -V", args[0]) {
			return true
		}
	case "xargs", "sudo", "doas", "nohup", "setsid", "exec", "builtin", "time", "watch", "busybox", "ionice":
		valued = map[string]string{"xargs": "-I -n -P -d -L -a -s -E", "sudo": "-u -g", "doas": "-u", "watch": "-n", "ionice": "-c -n"}[name]
		j.opaque()
	case "eval":
		j.opaque()
		j.script(strings.Join(args, " "), folders{folder})
		return true
	case "sh", "bash", "dash", "zsh", "ksh":
		j.opaque()
		if given := parse(args, "-o"); given.has("-c") && len(given.operands) > 0 {
			j.script(given.operands[0], folders{folder})
		}
		j.mentions(folder, args)
		return true
	default:
		return false
	}
	for len(args) > 0 && (strings.HasPrefix(args[0], "-") || strings.Contains(args[0], "=")) {
		if !among(harmless, args[0]) {
			j.opaque()
		}
		if among(valued, args[0]) && len(args) > 1 {
			args = args[1:]
		}
		args = args[1:]
	}
	if name == "timeout" && len(args) > 0 {
		args = args[1:]
	}
	j.wrapped(args, folder)
	return true
}

// harm notes what a program that is no reader is known to write or destroy, and the other paths that it names.
func (j *judge) harm(name string, args []string, folder string) {
	given := parse(args, map[string]string{
		"cp": "-t -S", "mv": "-t -S", "ln": "-t -S", "install": "-t -m -o -g", "mkdir": "-m", "touch": "-d -t -r", "truncate": "-s -r",
		"sed": "-e -f --expression", "sort": "-o --output -k -t", "curl": "-o --output", "wget": "-O --output-document",
	}[name])
	operands, destroys := given.operands, false
	switch name {
	case "rm", "rmdir", "unlink":
		j.removes(folder, operands...)
		j.found.Destructive = true
		return
	case "shred", "truncate", "wipefs", "mkswap", "fdisk", "parted":
		j.writes(folder, operands...)
		destroys = true
	case "dd":
		for _, arg := range args {
			if target, ok := strings.CutPrefix(arg, "of="); ok {
				j.writes(folder, target)
				destroys = true
			}
		}
	case "cp", "mv", "ln", "install":
		j.copies(name, given, folder)
	case "touch", "mkdir", "tee":
		j.writes(folder, operands...)
	case "chmod", "chown", "chgrp", "uniq":
		j.writes(folder, operands[min(1, len(operands)):]...)
	case "sed":
		if !given.has("-e -f --expression --file") {
			operands = operands[min(1, len(operands)):]
		}
		if given.has("-i --in-place") {
			j.writes(folder, operands...)
		}
	case "sort", "curl":
		j.writes(folder, given.values("-o --output")...)
	case "wget":
		j.writes(folder, given.values("-O --output-document")...)
	case "rsync", "tar":
		destroys = slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "--del") || strings.HasPrefix(arg, "--remove-") })
	case "zip":
		destroys = given.has("-m --move")
	case "git":
		destroys = j.gitHarm(args, folder)
	default:
		destroys = strings.HasPrefix(name, "mkfs")
	}
	j.found.Destructive = j.found.Destructive || destroys
	j.mentions(folder, args)
}

// copies notes where cp and its like put things.
func (j *judge) copies(name string, given options, folder string) {
	sources, targets := given.operands, given.values("-t --target-directory")
	if len(targets) == 0 && len(sources) > 1 {
		sources, targets = sources[:len(sources)-1], sources[len(sources)-1:]
	}
	for _, target := range targets {
		if !exists(physical(folder, target) + "/.") {
			j.writes(folder, target)
			continue
		}
		for _, source := range sources {
			j.writes(folder, target+"/"+filepath.Base(source))
		}
	}
	if name == "mv" {
		j.removes(folder, sources...)
	}
}
