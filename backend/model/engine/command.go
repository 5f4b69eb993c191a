package engine

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"hearth/backend/core"
	"hearth/backend/model/llamacpp"
)

// The engine reports its progress, and notices a Stop, only between batches. Its own 2,048 tokens take a processor
// a minute or more.
const processorBatch = 128

func command(spec Spec, link *link, extra []string) (*exec.Cmd, error) {
	args := append([]string{
		"--model", spec.Weights, "--alias", spec.ID, "--ctx-size", strconv.Itoa(spec.Context),
		// With one cache for both slots, either can use the whole window.
		"--parallel", "2", "--kv-unified", "--cache-ram", strconv.Itoa(spec.CacheMiB),
		"--jinja", "--no-webui", "--offline",
	}, link.args...)
	if spec.Threads > 0 {
		args = append(args, "--threads", strconv.Itoa(spec.Threads))
	}
	// Only the try without the GPU has extra arguments.
	if !spec.GPU || len(extra) > 0 {
		args = append(args, "--batch-size", strconv.Itoa(processorBatch))
	}
	if spec.Template != "" {
		path := filepath.Join(link.dir, "chat.jinja")
		if err := os.WriteFile(path, []byte(spec.Template), 0o600); err != nil {
			return nil, err
		}
		args = append(args, "--chat-template-file", path)
	}
	cmd := llamacpp.Command(spec.Server, append(args, extra...)...)
	// Unlike its arguments, a process's environment is hidden from other users.
	cmd.Env = append(cmd.Env, "LLAMA_API_KEY="+link.key)
	// Otherwise a request in one slot empties the other. As a variable, this is harmless to builds that lack it.
	cmd.Env = append(cmd.Env, "LLAMA_ARG_CACHE_IDLE_SLOTS=0")
	// Some builds load their libraries from the current folder too.
	cmd.Dir = link.dir
	return cmd, nil
}

var (
	logPrefix = regexp.MustCompile(`^[\d.]+ [IWED] `)
	complaint = regexp.MustCompile(`(?i)^[\d.]+ E |error|failed|assert|out of memory`)
)

// explain adds the engine's last words: its complaints, of which the first is usually the cause, or else its last line.
func explain(what string, how error, log string) error {
	lines := strings.Split(log, "\n")
	lines = lines[max(0, len(lines)-12):]
	var words []string
	for at, line := range lines {
		if len(words) < 2 && (complaint.MatchString(line) || (words == nil && at == len(lines)-1)) {
			words = append(words, strings.Join(strings.Fields(logPrefix.ReplaceAllString(line, "")), " "))
		}
	}
	said := strings.Join(words, "; ")
	problem := core.Fail(core.CodeEngine, "%s (%v).", what, how)
	if said != "" {
		problem = core.Fail(core.CodeEngine, "%s (%v). The engine's last words: “%.400s”", what, how, said)
	}
	mentions := func(pattern string) bool { return regexp.MustCompile(pattern).MatchString(said + " " + how.Error()) }
	switch {
	case mentions(`(?i)alloc|out of memory|signal: killed`):
		return problem.Try("The computer may have run out of memory. Close other programs or choose a smaller model, then try again.")
	case mentions(`unknown model architecture|unknown pre-tokenizer|invalid argument`):
		return problem.Try("This llama.cpp is too old for that. Install a newer one and name it in Settings → Models, or choose another model.")
	}
	return problem.Try("Try again. If it keeps happening, remove the model and install it again, or choose another.")
}
