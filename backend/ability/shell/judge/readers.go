package judge

import (
	"slices"
	"strings"
)

// reader describes a program that only reads, unless it is given certain arguments. Its lists have spaces between.
type reader struct {
	// valued options take a value that is no path, and files options take one that is.
	valued, files string
	// unsafe options write, run something, or read the files that another file names.
	unsafe string
	// script is set where the first operand is a pattern or a program, unless one of the scriptOptions is given.
	script        bool
	scriptOptions string
	// text is set where no operand is a path.
	text bool
	// safe, where set, has the last word.
	safe func(options) bool
}

func atMost(operands int) func(options) bool {
	return func(o options) bool { return len(o.operands) <= operands }
}

func readerNamed(name string) (reader, bool) {
	const grepValued = "-e -m -A -B -C --regexp --max-count --after-context --before-context --context "
	switch name {
	case "cat", "tac", "rev", "cmp", "comm", "readlink", "realpath", "strings", "hexdump", "od", "df", "expand", "unexpand", "fold", "fmt", "zcat":
		return reader{}, true
	case "echo", "true", "false", ":", "pwd", "whoami", "id", "uname", "nproc", "free", "uptime", "basename", "dirname", "tr", "seq", "sleep",
		"which", "type", "printenv", "arch", "lscpu", "cal", "expr":
		return reader{text: true}, true
	case "base64":
		return reader{valued: "-w", unsafe: "-o --output"}, true
	case "join":
		return reader{valued: "-t -1 -2 -j -a -v -e -o"}, true
	case "unzip":
		return reader{safe: func(o options) bool { return o.has("-l") && o.hasOnly("-l -q") && len(o.operands) == 1 }}, true
	case "ls":
		return reader{valued: "--ignore --hide"}, true
	case "head", "tail":
		return reader{valued: "-n -c --lines --bytes"}, true
	case "wc":
		return reader{unsafe: "--files0-from"}, true
	case "du":
		return reader{valued: "-d -B -t --max-depth --exclude", files: "-X", unsafe: "--files0-from"}, true
	case "stat":
		return reader{valued: "-c --format --printf"}, true
	case "cut":
		return reader{valued: "-d -f -c -b --delimiter --output-delimiter"}, true
	case "paste", "nl", "column":
		return reader{valued: map[string]string{"paste": "-d", "nl": "-s -b -w", "column": "-s -o"}[name]}, true
	case "md5sum", "sha1sum", "sha256sum", "sha512sum", "shasum", "cksum":
		return reader{unsafe: "-c --check"}, true
	case "file":
		return reader{files: "-m", unsafe: "-C --compile -f --files-from -p --preserve-date -z -Z --uncompress --uncompress-noreport"}, true
	case "sort":
		return reader{valued: "-k -t -S", unsafe: "-o --output -T --temporary-directory --compress-program --files0-from"}, true
	case "uniq":
		return reader{valued: "-f -s -w", safe: atMost(1)}, true
	case "xxd":
		return reader{valued: "-l -s -c -g", safe: atMost(1)}, true
	case "diff":
		return reader{valued: "-x -I -U", files: "-X", unsafe: "-l --paginate"}, true
	case "tree":
		return reader{unsafe: "-o -R"}, true
	case "date":
		return reader{valued: "-d --date", files: "-r -f", unsafe: "-s --set", text: true, safe: func(o options) bool {
			return !slices.ContainsFunc(o.operands, func(operand string) bool { return !strings.HasPrefix(operand, "+") })
		}}, true
	case "hostname":
		return reader{text: true, safe: func(o options) bool { return len(o.operands) == 0 && o.hasOnly("-s") }}, true
	case "test", "[":
		// These evaluate an array's index, and so run what it holds.
		return reader{unsafe: "-v -R"}, true
	case "printf":
		return reader{text: true, unsafe: "-v", safe: func(o options) bool { return len(o.operands) > 0 && !formatAssigns(o.operands[0]) }}, true
	case "grep", "egrep", "fgrep":
		return reader{valued: grepValued + "-d -D --include --exclude --exclude-dir", files: "-f", script: true, scriptOptions: "-e --regexp -f --file"}, true
	case "rg":
		return reader{
			valued: grepValued + "-g -t -T -r -M -j -E -d --glob --iglob --type --type-not --replace --max-depth --sort --color", files: "-f",
			unsafe: "--pre --hostname-bin -z --search-zip", script: true, scriptOptions: "-e --regexp -f --file --files",
		}, true
	case "jq":
		return reader{script: true, unsafe: "-f --from-file -L --library-path --run-tests"}, true
	case "sed":
		return reader{valued: "-e --expression", script: true, scriptOptions: "-e --expression", safe: func(o options) bool {
			return o.hasOnly(sedOptions) && sedOnlyEdits(o)
		}}, true
	case "awk", "gawk", "mawk":
		return reader{valued: "-F -v", script: true, safe: func(o options) bool {
			return o.hasOnly("-F -v") && len(o.operands) > 0 && awkOnlyPrints(o.operands[0])
		}}, true
	}
	return reader{}, false
}

// read judges a call as a reader's, and reports whether it was one.
func (j *judge) read(name string, args []string, folder string) bool {
	switch name {
	case "git":
		return j.readGit(args, folder)
	case "find":
		return j.readFind(args, folder)
	}
	if name == "sed" && !j.spend(sedSteps) {
		return false
	}
	program, isReader := readerNamed(name)
	if !isReader {
		return false
	}
	valued := program.valued + " " + program.files
	given := parse(args, valued)
	// A -- may be the value of an option that is not listed, so what follows it is looked at too.
	pastDashes := parse(slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return arg == "--" }), valued)
	if given.has(program.unsafe) || pastDashes.has(program.unsafe) || program.safe != nil && !program.safe(given) {
		return false
	}
	operands := given.operands
	if program.script && !given.has(program.scriptOptions) && len(operands) > 0 {
		operands = operands[1:]
	}
	if !program.text {
		j.reads(folder, operands...)
	}
	j.reads(folder, given.values(program.files)...)
	for option, values := range given.given {
		if !among(program.valued, option) && name != "echo" {
			j.mentions(folder, values)
		}
	}
	return true
}

// readFind reports whether find only lists. Where it does more, the harm that it names is noted.
func (j *judge) readFind(args []string, folder string) bool {
	for len(args) > 0 && among("-H -L -P -E --", args[0]) {
		args = args[1:]
	}
	end := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-") || arg == "(" || arg == "!" })
	if end < 0 {
		end = len(args)
	}
	j.reads(folder, args[:end]...)
	onlyLists := true
	for i := end; i < len(args); i++ {
		switch arg := args[i]; {
		case among("-name -iname -path -ipath -wholename -iwholename -regex -iregex -regextype -lname -ilname -type -xtype -size -perm -printf "+
			"-maxdepth -mindepth -mtime -mmin -atime -amin -ctime -cmin -newermt -user -group -uid -gid -links -inum -fstype", arg):
			i++
		case among("-newer -anewer -cnewer -samefile", arg) && i+1 < len(args):
			i++
			j.reads(folder, args[i])
		case among("( ) ! , -a -and -o -or -not -print -print0 -ls -prune -quit -empty -depth -xdev -mount -true -false -readable -writable "+
			"-executable -daystart -follow -nouser -nogroup -noleaf", arg):
		default:
			onlyLists = false
			j.found.Destructive = j.found.Destructive || arg == "-delete"
			if among("-fprint -fprint0 -fprintf -fls", arg) && i+1 < len(args) {
				j.writes(folder, args[i+1])
			}
			if among("-exec -execdir -ok -okdir", arg) {
				length := slices.IndexFunc(args[i:], func(arg string) bool { return arg == ";" || arg == "+" })
				if length < 0 {
					length = len(args) - i
				}
				j.wrapped(args[i+1:i+length], folder)
				i += length
			}
		}
	}
	return onlyLists
}
