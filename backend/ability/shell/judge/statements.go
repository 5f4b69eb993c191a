package judge

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// folders are those that the shell could be in, as its $PWD would name them.
type folders []string

func (f folders) with(others folders) folders {
	all := slices.Concat(f, others)
	slices.Sort(all)
	return slices.Compact(all)
}

// or stands in for the folders of a branch that seems out of reach, which is judged all the same.
func (f folders) or(others folders) folders {
	if len(f) == 0 {
		return others
	}
	return f
}

// exits are where the shell could be after a statement, by whether that succeeded.
type exits struct{ ok, failed folders }

func either(in folders) exits { return exits{in, in} }

func (e exits) all() folders { return e.ok.with(e.failed) }

func (j *judge) list(statements []*syntax.Stmt, in folders) exits {
	out := either(in)
	for _, statement := range statements {
		out = j.statement(statement, out.all())
	}
	return out
}

func (j *judge) statement(statement *syntax.Stmt, in folders) exits {
	if len(in) > maxFolders {
		j.opaque()
		in = in[:maxFolders]
	}
	if !j.spend(1) {
		return either(in)
	}
	for _, redirect := range statement.Redirs {
		for _, folder := range in {
			j.redirect(redirect, folder)
		}
	}
	out := j.command(statement.Cmd, in)
	if len(statement.Redirs) > 0 {
		// A redirection that fails keeps its command from running.
		out.failed = out.failed.with(in)
	}
	switch {
	case statement.Background:
		return either(in)
	case statement.Negated:
		return exits{out.failed, out.ok}
	}
	return out
}

func (j *judge) command(command syntax.Command, in folders) exits {
	switch command := command.(type) {
	case nil:
	case *syntax.CallExpr:
		var out exits
		for _, folder := range in {
			after := j.simple(command, folder)
			out = exits{out.ok.with(after.ok), out.failed.with(after.failed)}
		}
		return out
	case *syntax.BinaryCmd:
		return j.pair(command, in)
	case *syntax.Block:
		return j.list(command.Stmts, in)
	case *syntax.Subshell:
		j.list(command.Stmts, in)
	case *syntax.TimeClause:
		if command.Stmt != nil {
			return j.statement(command.Stmt, in)
		}
	case *syntax.IfClause:
		tested := j.list(command.Cond, in)
		out := j.list(command.Then, tested.ok.or(in)).all().with(tested.failed)
		if command.Else != nil {
			out = out.with(j.command(command.Else, tested.failed.or(in)).all())
		}
		return either(out)
	case *syntax.ForClause:
		return j.loop(command, in)
	default:
		j.opaque()
		j.inside(command, in)
	}
	return either(in)
}

// inside judges the statements within something that is not itself understood, for the harm that they name.
func (j *judge) inside(node syntax.Node, in folders) {
	syntax.Walk(node, func(node syntax.Node) bool {
		statement, isStatement := node.(*syntax.Stmt)
		if isStatement {
			j.statement(statement, in)
		}
		return !isStatement
	})
}

func (j *judge) pair(pair *syntax.BinaryCmd, in folders) exits {
	first := j.statement(pair.X, in)
	switch pair.Op {
	case syntax.AndStmt:
		second := j.statement(pair.Y, first.ok.or(in))
		return exits{second.ok, first.failed.with(second.failed)}
	case syntax.OrStmt:
		second := j.statement(pair.Y, first.failed.or(in))
		return exits{first.ok.with(second.ok), second.failed}
	default:
		j.statement(pair.Y, in)
		return either(in)
	}
}

// loop unrolls a for over known words.
func (j *judge) loop(loop *syntax.ForClause, in folders) exits {
	var values []string
	over, known := loop.Loop.(*syntax.WordIter)
	// The variables that steer bash and its programs have capitals, or an underscore.
	known = known && !loop.Select && over.InPos.IsValid() && len(in) == 1 && strings.Trim(over.Name.Value, "abcdefghijklmnopqrstuvwxyz") == ""
	if known {
		_, isNested := j.loops[over.Name.Value]
		values, known = j.expand(over.Items, in[0])
		known = known && !isNested && len(values) > 0
	}
	if !known {
		j.opaque()
		j.inside(loop, in)
		return either(in)
	}
	j.ungrantable = true
	for _, value := range values {
		j.loops[over.Name.Value] = value
		in = j.list(loop.Do, in).all()
	}
	delete(j.loops, over.Name.Value)
	return either(in)
}

func (j *judge) simple(call *syntax.CallExpr, folder string) exits {
	here := folders{folder}
	for _, assignment := range call.Assigns {
		j.ungrantable = true
		if len(call.Args) == 0 || !isLocale(assignment) {
			j.opaque()
			j.inside(assignment, here)
		}
	}
	args, known := j.expand(call.Args, folder)
	if !known && !onlyEchoes(call) {
		j.opaque()
	}
	if len(args) > 0 && args[0] == "cd" {
		return j.changeFolder(args[1:], folder)
	}
	j.call(args, folder)
	return either(here)
}

// isLocale recognises such as LC_ALL=C.
func isLocale(assignment *syntax.Assign) bool {
	return assignment.Value != nil && assignment.Index == nil && !assignment.Append &&
		slices.Contains([]string{"LC_ALL", "LANG", "LC_COLLATE"}, assignment.Name.Value) &&
		slices.Contains([]string{"C", "POSIX", "C.UTF-8", "en_US.UTF-8"}, assignment.Value.Lit())
}

func (j *judge) changeFolder(args []string, from string) exits {
	if len(args) == 0 {
		args = []string{j.variable("HOME", from)}
	}
	if len(args) > 1 || args[0] == "" || args[0][0] == '-' {
		j.opaque()
		return either(folders{from})
	}
	// bash takes .. from the path as written, and only where that fails from the folder that a link leads to.
	to := filepath.Clean(args[0])
	if !filepath.IsAbs(to) {
		to = filepath.Join(from, to)
	}
	j.reads(from, to)
	if info, err := os.Stat(to + "/."); err == nil && info.IsDir() && physical(to, ".") == physical(from, args[0]) {
		return exits{ok: folders{to}}
	}
	j.reads(from, args[0])
	return exits{ok: folders{to}.with(folders{physical(from, args[0])}), failed: folders{from}}
}

func (j *judge) redirect(redirect *syntax.Redirect, folder string) {
	if redirect.N != nil && !isNumber(redirect.N.Value) {
		j.opaque()
	}
	if redirect.Op == syntax.Hdoc || redirect.Op == syntax.DashHdoc {
		if redirect.Hdoc != nil && !j.isPlain(redirect.Hdoc, folder) {
			j.opaque()
		}
		return
	}
	targets, known := j.expand([]*syntax.Word{redirect.Word}, folder)
	if !known || len(targets) != 1 {
		j.opaque()
		return
	}
	target := targets[0]
	isDuplicate := redirect.Op == syntax.DplIn || redirect.Op == syntax.DplOut
	switch {
	case redirect.Op == syntax.WordHdoc, isStream(target), isDuplicate && (target == "-" || isNumber(target)):
	case isDuplicate, strings.HasPrefix(target, "/dev/"):
		// bash expands the word after >& twice, and makes connections for /dev/tcp.
		j.opaque()
		j.writes(folder, target)
	case redirect.Op == syntax.RdrIn:
		j.reads(folder, target)
	default:
		j.writes(folder, target)
		path := physical(folder, target)
		j.does("write a command’s output to “"+filepath.Base(path)+"”", filepath.Dir(path))
	}
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
