package shell

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"hearth/backend/platform/paths"
	"hearth/backend/platform/sandbox"
)

const (
	// passedOn are all the variables of Hearth's own that a command gets, besides the locale's.
	passedOn = "HOME USER LOGNAME LANG LANGUAGE TZ XDG_CONFIG_HOME SSL_CERT_FILE SSL_CERT_DIR NODE_EXTRA_CA_CERTS REQUESTS_CA_BUNDLE " +
		"GOROOT GOPATH GOMODCACHE GOTOOLCHAIN CARGO_HOME RUSTUP_HOME JAVA_HOME PYENV_ROOT PYENV_VERSION VIRTUAL_ENV CONDA_PREFIX NVM_DIR " +
		"DEVELOPER_DIR SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT USERPROFILE USERNAME HOMEDRIVE HOMEPATH APPDATA LOCALAPPDATA " +
		"PROGRAMDATA PROGRAMFILES PROGRAMFILES(X86) PSMODULEPATH PROCESSOR_ARCHITECTURE"
	// routes say how to reach the network. They are passed on with it, unless they hold a password or a query.
	routes = "HTTP_PROXY HTTPS_PROXY NO_PROXY GOPROXY PIP_INDEX_URL NPM_CONFIG_REGISTRY"
)

// environment is what a command gets of Hearth's own, and what keeps it from waiting for a terminal.
func environment(network bool) []string {
	env := []string{"PATH=" + searchPath(""), "TERM=dumb", "NO_COLOR=1", "PAGER=cat", "GIT_PAGER=cat", "GIT_EDITOR=false", "GIT_TERMINAL_PROMPT=0",
		"PYTHONUNBUFFERED=1", "PYTHONIOENCODING=utf-8"}
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		listed := func(names string) bool { return slices.Contains(strings.Fields(names), strings.ToUpper(name)) }
		if listed(passedOn) || listed("LC_ALL LC_CTYPE LC_COLLATE LC_MESSAGES LC_NUMERIC LC_TIME") || network && listed(routes) && !strings.ContainsAny(value, "@?") {
			env = append(env, variable)
		}
	}
	return env
}

// searchPath is Hearth's PATH without the entries that depend on the present folder, or lie in the given one.
func searchPath(outside string) string {
	folders := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(folder string) bool {
		return !filepath.IsAbs(folder) || outside != "" && paths.Within(outside, paths.Real(folder))
	})
	// To a shell, an empty PATH means the present folder.
	return cmp.Or(strings.Join(folders, string(filepath.ListSeparator)), "/usr/bin:/bin")
}

// scratchCaches sends to the command's temporary folder the caches that tools cannot work without.
func scratchCaches() []string {
	return []string{"XDG_CACHE_HOME=" + sandbox.Temp + "/cache", "GOCACHE=" + sandbox.Temp + "/go-build", "npm_config_cache=" + sandbox.Temp + "/npm"}
}

// packageStores are the folders outside a project where installed tools keep what later builds need. None is on
// a PATH.
func packageStores() []string {
	home, err := os.UserHomeDir()
	if err != nil {
		return nil
	}
	goPath, _, _ := strings.Cut(cmp.Or(os.Getenv("GOPATH"), filepath.Join(home, "go")), string(filepath.ListSeparator))
	cargo := cmp.Or(os.Getenv("CARGO_HOME"), filepath.Join(home, ".cargo"))
	var stores []string
	for program, folders := range map[string][]string{
		"go":    {cmp.Or(os.Getenv("GOMODCACHE"), goPath+"/pkg/mod"), goPath + "/pkg/sumdb"},
		"cargo": {cargo + "/registry", cargo + "/git"},
	} {
		if _, err := exec.LookPath(program); err == nil {
			for _, folder := range folders {
				stores = append(stores, paths.Real(folder))
			}
		}
	}
	slices.Sort(stores)
	return stores
}
