package shell

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"hearth/backend/core"
	"hearth/backend/tool"
)

const (
	// showEvery is how often a running card is redrawn, at most.
	showEvery = 200 * time.Millisecond
	// settling is how long a background process is watched, so that one that fails at once is reported so.
	settling = time.Second
)

// execute starts a command and follows it to its end or, in the background, through its first moment.
func (s *Shell) execute(ctx context.Context, run launch) (core.Result, error) {
	if err := ctx.Err(); err != nil {
		return core.Result{}, err
	}
	for _, store := range run.stores {
		if err := os.MkdirAll(store, 0o755); err != nil {
			return core.Result{}, err
		}
	}
	// Looked for now, since an earlier call may have made some while this one waited.
	run.policy.Frozen = run.unannounced()
	started, err := s.start(run)
	if err != nil {
		return core.Result{}, err
	}
	limit := run.limit
	if run.background {
		limit = settling
	}
	inTime := follow(ctx, started, limit)
	if ctx.Err() != nil || !inTime && !run.background {
		started.tree.Kill()
		<-started.ended
	}
	s.mu.Lock()
	process, stopped := started.Process, started.stopped
	s.mu.Unlock()
	if stopped || ctx.Err() != nil {
		return core.Result{}, context.Canceled
	}

	printed := started.output.text()
	status := fmt.Sprintf("Exit code %d.", process.ExitCode)
	switch {
	case process.Running:
		status = "Started as process " + process.ID + "."
		if !run.network && s.sandbox().Confines() {
			status += " It has no network, so nothing else can connect to it."
		}
	case !inTime && !run.background:
		status = fmt.Sprintf("Stopped at the time limit of %s. Give a larger timeout_seconds, or use start_process.", limit)
	case process.ExitCode != 0 && s.sandbox().Confines():
		status += sandboxHint(printed, run)
	}
	result := terminal(status+plantedNote(without(run.unannounced(), run.policy.Frozen)), printed)
	if process.Running {
		result.Tools = []string{"read_process_log", "stop_process"}
	}
	return result, nil
}

// unannounced lists the workspace's start-up files that the guard was not told would change.
func (run launch) unannounced() []string {
	if len(run.policy.Write) == 0 {
		return nil
	}
	return without(startupFiles(run.policy.Dir, run.policy.Denied), run.writes)
}

// follow shows a job's output until it ends or is cancelled. It reports false if the limit came first.
func follow(ctx context.Context, followed *job, limit time.Duration) bool {
	redraw, deadline := time.NewTicker(showEvery), time.NewTimer(limit)
	defer redraw.Stop()
	defer deadline.Stop()
	for shown := int64(0); ; {
		select {
		case <-followed.ended:
			return true
		case <-ctx.Done():
			return true
		case <-deadline.C:
			return false
		case <-redraw.C:
			if text, total := followed.output.latest(liveBytes); total != shown {
				shown = total
				tool.Show(ctx, core.View{Kind: "terminal", Text: text})
			}
		}
	}
}

// terminal puts the status first, where no cutting of a long result loses it.
func terminal(status, printed string) core.Result {
	printed = strings.TrimRight(printed, "\n")
	return core.Result{
		Text: strings.TrimRight(status+"\n"+printed, "\n"), Untrusted: true,
		View: &core.View{Kind: "terminal", Text: strings.TrimLeft(printed+"\n"+status, "\n")},
	}
}

// sandboxHint explains a failure that looks like the sandbox's doing, so that the model does not try at random.
func sandboxHint(printed string, run launch) string {
	printed = strings.ToLower(printed)
	says := func(signs ...string) bool {
		return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(printed, sign) })
	}
	switch {
	case !run.network && run.policy.ReadAll && says("network is unreachable", "could not resolve", "couldn't resolve", "unable to resolve",
		"name resolution", "name or service not known", "nodename nor servname", "eai_again", "enotfound", "enetunreach", "econnrefused",
		"connection refused", "couldn't connect", "failed to connect", "dial tcp", "urlopen error", "new connection"):
		return ` The sandbox has no network. If the command needs it, call again with "network": true, and the user will be asked.`
	case !says("read-only file system", "permission denied", "operation not permitted", "erofs", "eacces", "resource busy"):
		return ""
	case !run.policy.ReadAll:
		return " The sandbox lets this command read only the workspace and the paths that it names. Name a path to have the user asked."
	}
	return " The sandbox lets a command write only in the workspace and $TMPDIR, and keeps it from credentials, git's settings and hooks. For more, ask the user to do it."
}
