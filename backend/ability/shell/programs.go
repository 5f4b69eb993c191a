package shell

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"hearth/backend/core"
)

// lookAgain is how long the answer to whether a program is installed stands.
const lookAgain = 30 * time.Second

// maxManifest is the largest file that is read to find a project's tests.
const maxManifest = 1 << 20

func firstProgram(names ...string) string {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// recent makes find cheap to call at every step, and still notices a program that is installed later.
func recent(find func() string) func() string {
	var (
		mu    sync.Mutex
		found string
		at    time.Time
	)
	return func() string {
		mu.Lock()
		defer mu.Unlock()
		if time.Since(at) > lookAgain {
			found, at = find(), time.Now()
		}
		return found
	}
}

func isBareWord(word string) bool {
	return word != "" && strings.Trim(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./") == ""
}

// pythonFor starts a command with the project's own Python, or else the system's.
func (s *Shell) pythonFor(folder string) string {
	for _, environment := range []string{".venv", "venv"} {
		if own := firstProgram(filepath.Join(folder, environment, venvPython)); own != "" {
			return called(own)
		}
	}
	if s.python() == "" {
		return "python3"
	}
	return called(filepath.Base(s.python()))
}

// testCommand finds how a project runs its tests. What the project says itself comes before a guess.
func (s *Shell) testCommand(folder string) (string, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return "", err
	}
	has := func(patterns ...string) bool {
		return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
			return slices.ContainsFunc(patterns, func(pattern string) bool {
				matched, _ := filepath.Match(pattern, entry.Name())
				return matched
			})
		})
	}
	var manifest struct{ Scripts struct{ Test string } }
	// A package.json that cannot be read names no tests.
	_ = json.Unmarshal([]byte(manifestText(folder, "package.json")), &manifest)
	hasScript := manifest.Scripts.Test != "" && !strings.Contains(manifest.Scripts.Test, "no test specified")
	pythonTests, _ := os.ReadDir(filepath.Join(folder, "tests"))
	switch {
	case strings.Contains("\n"+manifestText(folder, "Makefile"), "\ntest:"):
		return "make test", nil
	case hasScript && has("pnpm-lock.yaml"):
		return "pnpm test", nil
	case hasScript && has("yarn.lock"):
		return "yarn test", nil
	case hasScript:
		return "npm test", nil
	case has("go.mod"):
		return "go test ./...", nil
	case has("Cargo.toml"):
		return "cargo test", nil
	case has("pytest.ini", "pyproject.toml", "setup.py", "conftest.py", "test_*.py", "*_test.py"),
		slices.ContainsFunc(pythonTests, func(entry os.DirEntry) bool { return filepath.Ext(entry.Name()) == ".py" }):
		if !has(".venv", "venv") && firstProgram("pytest") != "" {
			return "pytest", nil
		}
		return s.pythonFor(folder) + " -m pytest", nil
	case has("pom.xml"):
		return "mvn test", nil
	case has("*.sln", "*.csproj"):
		return "dotnet test", nil
	}
	return "", core.Fail(core.CodeNotFound, "Hearth found no tests that it knows how to run in %s.", folder).
		Try("Use run_command with the project's own test command.")
}

func manifestText(folder, name string) string {
	path := filepath.Join(folder, name)
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() > maxManifest {
		return ""
	}
	text, _ := os.ReadFile(path)
	return string(text)
}
