package judge

import (
	"path/filepath"
	"slices"
	"strings"
)

// gitCall is git's arguments, split at the subcommand.
type gitCall struct {
	folder, subcommand string
	args               []string
	// altered is set where an option in front could change what git runs or reads.
	altered bool
}

func splitGit(args []string, folder string) gitCall {
	call := gitCall{folder: physical(folder, ".")}
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "-C" && i+1 < len(args):
			i++
			call.folder = physical(call.folder, args[i])
		case among("--no-pager -P --no-optional-locks", arg):
		case strings.HasPrefix(arg, "-") && arg != "--version":
			call.altered = true
			if among("-c --git-dir --work-tree --namespace --config-env", arg) {
				i++
			}
		default:
			call.subcommand, call.args = arg, args[i+1:]
			return call
		}
	}
	return call
}

func (c gitCall) onlyReads() bool {
	const filters = "--contains --no-contains --merged --no-merged --points-at --sort --format"
	given := parse(c.args, "")
	first := strings.Join(c.args[:min(1, len(c.args))], "")
	// --text is an option of its own, not --textconv cut short.
	delete(given.given, "--text")
	delete(given.given, "--filter")
	if c.altered || given.has("--output --ext-diff --textconv --filters --show-signature --open-files-in-pager --help") {
		return false
	}
	switch c.subcommand {
	case "status", "log", "diff", "show", "blame", "shortlog", "rev-parse", "rev-list", "ls-files", "ls-tree", "cat-file", "show-ref",
		"for-each-ref", "merge-base", "name-rev", "count-objects", "check-ignore", "version", "--version":
		return true
	case "describe":
		return !given.has("--dirty --broken")
	case "grep":
		return !given.has("-O")
	case "branch", "tag":
		given = parse(c.args, filters)
		listing := map[string]string{"branch": " -a -r -v --all --remotes --verbose --show-current", "tag": " -n"}[c.subcommand]
		return given.hasOnly(filters+listing+" -l --list --color --no-color") && (len(given.operands) == 0 || given.has("-l --list"))
	case "remote":
		return given.hasOnly("-v --verbose") && (len(given.operands) == 0 || first == "get-url")
	case "stash":
		return among("list show", first)
	case "worktree":
		return first == "list"
	case "reflog":
		return first == "show" || len(given.operands) == 0
	case "config":
		// A key has a dot, which the subcommands of newer versions lack.
		return given.hasOnly("--get --get-all --list -l --local --global --show-origin") &&
			(len(given.operands) == 0 || len(given.operands) == 1 && strings.Contains(given.operands[0], "."))
	}
	return false
}

func (j *judge) readGit(args []string, folder string) bool {
	call := splitGit(args, folder)
	if !call.onlyReads() {
		return false
	}
	j.found.RunsGit = true
	j.reads(call.folder, ".")
	top, store := repository(call.folder)
	j.reads(call.folder, top, store, commonStore(store))
	given := parse(call.args, "-S -G -L -e --grep --author --format --pretty")
	j.mentions(call.folder, given.operands)
	j.mentions(call.folder, given.values("--contents --ignore-revs-file --exclude-from"))
	// The user's own settings can hold tokens.
	if call.subcommand == "config" && !given.has("--local") && !anyAmong("user.name user.email remote.origin.url", given.operands) {
		j.reads(call.folder, j.variable("HOME", "")+"/.gitconfig")
	}
	return true
}

// gitHarm notes a change to git's settings, and reports whether the call can lose work.
func (j *judge) gitHarm(args []string, folder string) (destroys bool) {
	call := splitGit(args, folder)
	given := parse(call.args, map[string]string{"checkout": "-b", "switch": "-c", "stash": "-m", "tag": "-m", "restore": "-s"}[call.subcommand])
	first := strings.Join(given.operands[:min(1, len(given.operands))], "")
	configures := among("config init remote submodule lfs sparse-checkout", call.subcommand)
	switch call.subcommand {
	case "clean":
		destroys = !given.has("-n --dry-run")
	case "rm", "filter-branch", "filter-repo", "prune":
		destroys = !given.has("--cached")
	case "reset":
		destroys = given.has("--hard --merge")
	case "restore":
		destroys = !given.has("--staged -S") || given.has("--worktree -W")
	case "checkout", "switch":
		namesFiles := slices.Contains(call.args, "--") || len(given.operands) > 1 || strings.ContainsAny(first, "*?[:") ||
			first != "" && exists(physical(call.folder, first))
		destroys = given.has("-f --force -B -C --force-create --discard-changes --pathspec-from-file") || call.subcommand == "checkout" && namesFiles
		configures = given.has("-t --track") || call.startsTracking(given)
	case "branch", "tag":
		destroys = given.has("-d -D --delete -f --force -M -C")
		configures = call.subcommand == "branch" && given.has("-d -D --delete -m -M --move -c -C --copy -u --set-upstream-to --unset-upstream -t --track") ||
			call.subcommand == "branch" && call.startsTracking(given)
	case "push":
		destroys = given.has("-f --force --force-with-lease -d --delete --mirror --prune") ||
			slices.ContainsFunc(given.operands, func(ref string) bool { return strings.IndexAny(ref, "+:") == 0 })
		configures = given.has("-u --set-upstream")
	case "stash", "reflog", "worktree":
		destroys = among("drop clear expire delete remove", first)
	case "gc", "update-ref":
		destroys = given.has("--prune -d")
	}
	if configures && !call.onlyReads() {
		j.opaque()
		j.configuresGit(call, given, first)
	}
	return destroys
}

// startsTracking reports whether the call makes a branch from a remote one, which git notes in its settings unasked.
func (c gitCall) startsTracking(given options) bool {
	_, store := repository(c.folder)
	if store == "" || len(given.operands) == 0 || given.has("--no-track --detach") || slices.Contains(c.args, "--") {
		return false
	}
	store = commonStore(store)
	start := given.operands[len(given.operands)-1]
	remotes := refsBelow(store, "refs/remotes/")
	if c.subcommand == "branch" || given.has("-b -B -c -C") {
		return slices.Contains(remotes, start)
	}
	return !slices.Contains(refsBelow(store, "refs/heads/"), start) && slices.ContainsFunc(remotes, func(remote string) bool {
		_, branch, _ := strings.Cut(remote, "/")
		return branch == start
	})
}

func (j *judge) configuresGit(call gitCall, given options, first string) {
	_, store := repository(call.folder)
	switch {
	case call.subcommand == "init":
		store = filepath.Join(physical(call.folder, first), ".git")
	case call.subcommand == "config" && given.has("--global"):
		j.writes(call.folder, j.variable("HOME", "")+"/.gitconfig")
		return
	case store == "":
		return
	}
	j.writes(commonStore(store), "config")
	if among("init lfs", call.subcommand) {
		j.writes(commonStore(store), "hooks")
	}
}
