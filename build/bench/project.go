package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const (
	projectFiles = 20_000
	raceRounds   = 15
)

// makeProject fills the workspace with source-like files of 4 kB on average, 20 to a folder, and commits them.
func (r *rig) makeProject(ctx context.Context) error {
	random := rand.New(rand.NewPCG(1, 2))
	words := strings.Fields(`func return if err nil for range value index Handler Request context string buffer Config result
		open close read write user name path size count error import type struct time Duration retry limit := ( ) { } 0 1 42`)
	rare := []string{"import quokkalib", "// Deprecated: use Open", "func ParseHeader7(line string)", "// FIXME later", "call 555-0142"}
	for i := range projectFiles {
		var text strings.Builder
		for range 10 + random.IntN(170) {
			for range 3 + random.IntN(10) {
				text.WriteString(words[random.IntN(len(words))] + " ")
			}
			text.WriteString("\n")
		}
		if i%199 == 0 {
			text.WriteString(rare[i%len(rare)] + "\n")
		}
		path := filepath.Join(r.workspace, fmt.Sprintf("part%02d/package%02d/file%02d.go", i/500, i/20%25, i%20))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text.String()), 0o644); err != nil {
			return err
		}
	}
	if err := os.WriteFile(filepath.Join(r.workspace, ".gitignore"), []byte("*.log\n*.o\n/build/\nnode_modules/\n"), 0o644); err != nil {
		return err
	}
	// Git reads a file again for as long as it is as new as the index.
	time.Sleep(time.Second)
	for _, step := range []string{"init -q", "add .", "-c user.name=Bench -c user.email=bench@example.invalid -c gc.auto=0 -c maintenance.auto=false commit -qm Start", "repack -adq"} {
		if _, err := r.peer(ctx, "git", strings.Fields(step)...); err != nil {
			return err
		}
	}
	return nil
}

// peer runs another program in the workspace, with its default settings.
func (r *rig) peer(ctx context.Context, program string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.Env = r.workspace, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "RIPGREP_CONFIG_PATH=")
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w", program, strings.Join(args, " "), err)
	}
	return string(output), nil
}

// race runs Hearth and its peer in turns, after a round to warm up, and compares their medians.
func race(what, peerName string, allowed float64, ours, peer func() error) (figure, error) {
	var samples [2][]time.Duration
	for round := range raceRounds + 1 {
		for side, run := range []func() error{ours, peer} {
			start := time.Now()
			if err := run(); err != nil {
				return figure{}, err
			}
			if round > 0 {
				samples[side] = append(samples[side], time.Since(start))
			}
		}
	}
	own, other := percentile(samples[0], 0.5), percentile(samples[1], 0.5)
	return figure{what, fmt.Sprintf("%.0f ms, %.1f × %s (%.0f ms)", own, own/other, peerName, other), fmt.Sprintf("%g ×", allowed), own <= allowed*other}, nil
}
