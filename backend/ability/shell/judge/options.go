package judge

import (
	"slices"
	"strings"
)

// options is a program's arguments, taken apart as getopt would.
type options struct {
	// given maps "-o" and "--output" to their values.
	given    map[string][]string
	operands []string
}

// parse splits args. valued lists, with spaces between, the options that take a value.
func parse(args []string, valued string) options {
	parsed := options{given: map[string][]string{}}
	for i := 0; i < len(args); i++ {
		arg := args[i]
		add := func(name, value string, hasValue bool) {
			if !hasValue && among(valued, name) && i+1 < len(args) {
				i++
				value = args[i]
			}
			parsed.given[name] = append(parsed.given[name], value)
		}
		switch {
		case arg == "--":
			parsed.operands = append(parsed.operands, args[i+1:]...)
			return parsed
		case strings.HasPrefix(arg, "--"):
			add(strings.Cut(arg, "="))
		case len(arg) > 1 && arg[0] == '-':
			for at := 1; at < len(arg); at++ {
				name := "-" + arg[at:at+1]
				if among(valued, name) {
					add(name, arg[at+1:], at+1 < len(arg))
					break
				}
				add(name, "", true)
			}
		default:
			parsed.operands = append(parsed.operands, arg)
		}
	}
	return parsed
}

// values gives what was given for any of the options, one item each time. A long one may be cut short, as in --out.
func (o options) values(names string) []string {
	var values []string
	for name := range strings.FieldsSeq(names) {
		values = append(values, o.given[name]...)
		for end := len("--x"); end < len(name); end++ {
			values = append(values, o.given[name[:end]]...)
		}
	}
	return values
}

func (o options) has(names string) bool { return len(o.values(names)) > 0 }

// hasOnly reports whether every option given is among the names.
func (o options) hasOnly(names string) bool {
	for name := range o.given {
		if !among(names, name) {
			return false
		}
	}
	return true
}

// among reports whether word is in a list with spaces between.
func among(list, word string) bool {
	for item := range strings.FieldsSeq(list) {
		if item == word {
			return true
		}
	}
	return false
}

func anyAmong(list string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return among(list, word) })
}
