package service

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/shirou/gopsutil/v4/disk"

	"hearth/backend/ability/shell"
	"hearth/backend/core"
	"hearth/backend/model/llm"
	"hearth/backend/model/provider"
	"hearth/backend/platform/atomicfile"
	"hearth/backend/platform/config"
	"hearth/backend/platform/secrets"
)

// lowHomeSpace is the free space below which the home's disk earns a warning.
const lowHomeSpace = 200 << 20

// Health checks each part of Hearth, and names the remedy.
type Health struct {
	base      *base
	models    *Models
	documents *Documents
	providers *Providers
	shell     *shell.Shell
}

// Check runs every check. Of the model servers, it asks those that the user added.
func (h *Health) Check() []core.Check { return h.check(h.base.life, h.providers.env) }

// Doctor is Check for a command.
func (h *Hearth) Doctor(ctx context.Context, env Environment) []core.Check {
	return h.Health.check(ctx, env)
}

// Notices lists what the user must be told at once, until Dismiss.
func (h *Health) Notices() []core.Problem {
	if notice := h.base.db.SetAside(); notice != nil {
		return []core.Problem{*notice}
	}
	return []core.Problem{}
}

// Dismiss records that the user has read the notices.
func (h *Health) Dismiss() error { return h.base.db.Acknowledge() }

func (h *Health) check(ctx context.Context, env Environment) []core.Check {
	keyring := core.Passed("Keyring", "Keys are kept in the system's keyring.")
	if err := secrets.Check(ctx); err != nil {
		keyring = core.NotPassed("Keyring", core.CheckWarning, err)
	}
	return slices.Concat(
		[]core.Check{h.checkHome(ctx), h.checkDatabase(ctx), keyring, h.shell.Check(), h.checkAnswering(ctx, env)},
		h.models.checks(ctx), h.checkServers(ctx), h.documents.checks(ctx),
	)
}

func (h *Health) checkHome(ctx context.Context) core.Check {
	const name = "Data folder"
	home := h.base.dirs.Home
	probe := filepath.Join(home, "health-check")
	defer os.Remove(probe)
	if err := atomicfile.Write(probe, make([]byte, 64<<10), 0o600); err != nil {
		return core.NotPassed(name, core.CheckFailed, err)
	}
	usage, err := disk.UsageWithContext(ctx, home)
	if err != nil {
		return core.NotPassed(name, core.CheckWarning, err)
	}
	if usage.Free < lowHomeSpace {
		return core.NotPassed(name, core.CheckWarning,
			core.Fail(core.CodeDiskFull, "The disk that holds %s has only %s free.", home, humanize.Bytes(usage.Free)).Try("Free some space."))
	}
	return core.Passed(name, fmt.Sprintf("%s, with %s free.", home, humanize.Bytes(usage.Free)))
}

func (h *Health) checkDatabase(ctx context.Context) core.Check {
	const name = "Database"
	if err := h.base.db.Check(ctx); err != nil {
		return core.NotPassed(name, core.CheckFailed, err)
	}
	if notice := h.base.db.SetAside(); notice != nil {
		return core.NotPassed(name, core.CheckWarning, notice)
	}
	return core.Passed(name, "No damage was found.")
}

// checkAnswering checks the model that a new conversation would get.
func (h *Health) checkAnswering(ctx context.Context, env Environment) core.Check {
	const name = "Default model"
	ref := h.providers.defaultRef(env)
	model, err := h.providers.connect(ctx, ref, env)
	if source, _, _ := strings.Cut(ref, ":"); err == nil && source == environmentSource {
		err = answers(ctx, environmentServer(env))
	} else if server, missing := h.providers.find(source); err == nil && missing == nil {
		err = checkServer(ctx, server)
	}
	if err != nil {
		return core.NotPassed(name, core.CheckFailed, err)
	}
	where := "stay on this computer"
	if model.Remote {
		where = "are sent to its server"
	}
	return core.Passed(name, fmt.Sprintf("%s, which reads %s tokens at a time. Conversations %s.", model.Name, humanize.Comma(int64(model.Window)), where))
}

func (h *Health) checkServers(ctx context.Context) []core.Check {
	var checks []core.Check
	for _, server := range h.base.config.Get().Providers {
		check := core.Passed(server.Name, "It answers at "+server.URL+".")
		if err := checkServer(ctx, server); err != nil {
			check = core.NotPassed(server.Name, core.CheckWarning, err)
		}
		checks = append(checks, check)
	}
	return checks
}

func checkServer(ctx context.Context, server config.Provider) error {
	key, err := provider.Key(ctx, server)
	if err != nil {
		return err
	}
	return answers(ctx, provider.Server(server, key))
}

func answers(ctx context.Context, server llm.Server) error {
	// Some servers have no list of models.
	if _, err := server.Models(ctx); !core.HasCode(err, core.CodeNotFound) {
		return err
	}
	return nil
}
