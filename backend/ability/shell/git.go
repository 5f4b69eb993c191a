package shell

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hearth/backend/platform/paths"
)

// quietGit stands in for git in a command that only reads. A repository's settings can name programs for git to
// run, and this switches each kind off. Filters and text converters go by name, so it asks git for their names.
const quietGit = `git() {
	local -x GIT_OPTIONAL_LOCKS=0 GIT_NO_LAZY_FETCH=1 GIT_ALLOW_PROTOCOL=none
	local front=() key
	while [[ $1 == -* && $1 != --version ]]; do
		if [[ $1 == -C ]]; then front+=("$1"); shift; fi
		front+=("$1"); shift
	done
	if [[ $1 == config ]]; then command git "${front[@]}" "$@"; return; fi
	local off=(-c core.fsmonitor= -c core.hooksPath=/dev/null -c log.showSignature=false -c gpg.program=false
		-c gpg.ssh.program=false -c gpg.x509.program=false -c diff.submodule=short -c diff.autoRefreshIndex=true
		-c status.submoduleSummary=false -c submodule.recurse=false)
	while IFS= read -r -d '' key; do
		case $key in
		*=*) echo "git was not run, because its setting $key cannot be switched off." >&2; return 128;;
		*.textconv) off+=(-c "$key=cat");;
		*.required) off+=(-c "$key=false");;
		*) off+=(-c "$key=");;
		esac
	done < <(command git "${front[@]}" config -z --name-only --get-regexp '^(filter\..*\.(clean|smudge|process|required)|diff\..*\.textconv)$')
	case $1 in
	status) set -- status --ignore-submodules=dirty "${@:2}";;
	diff) set -- diff --no-ext-diff --no-textconv --ignore-submodules=dirty "${@:2}";;
	log | show) set -- "$1" --no-ext-diff --no-textconv "${@:2}";;
	blame) set -- blame --no-textconv "${@:2}";;
	esac
	command git "${front[@]}" "${off[@]}" "$@"
}
`

// maxGitFiles bounds settings that include one another.
const maxGitFiles = 64

// gitSettings lists the user's own settings for git, and the files that those name. Git fails without them.
func gitSettings() []string {
	home, err := os.UserHomeDir()
	if err != nil {
		return nil
	}
	folder := filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "git")
	settings := []string{filepath.Join(home, ".gitconfig"), filepath.Join(folder, "config")}
	lists := []string{filepath.Join(folder, "ignore"), filepath.Join(folder, "attributes")}
	for i := 0; i < min(len(settings), maxGitFiles); i++ {
		text, _ := os.ReadFile(settings[i])
		for line := range strings.Lines(string(text)) {
			key, value, _ := strings.Cut(line, "=")
			path := paths.Resolve(filepath.Dir(settings[i]), strings.Trim(value, " \t\r\n\""))
			switch strings.ToLower(strings.TrimSpace(key)) {
			case "path":
				settings = append(settings, path)
			case "excludesfile", "attributesfile", "ignorerevsfile":
				lists = append(lists, path)
			}
		}
	}
	var files []string
	for _, path := range slices.Concat(settings, lists) {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			files = append(files, paths.Real(path))
		}
	}
	return files
}
