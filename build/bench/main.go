// Bench measures Hearth against its speed targets, and writes the figures into docs/performance.md.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"
	"time"

	"github.com/shirou/gopsutil/v4/cpu"

	"hearth/backend/platform/paths"
	"hearth/backend/platform/process"
	"hearth/backend/service"
)

const (
	startMark = "<!-- figures -->"
	endMark   = "<!-- end of figures -->"
)

// figure is one row of the table.
type figure struct {
	what, value, target string
	met                 bool
}

// rig is a scratch home, and what ends with it.
type rig struct {
	*service.Hearth
	workspace string
	cleanups  []func()
}

func (r *rig) Cleanup(cleanup func()) { r.cleanups = append(r.cleanups, cleanup) }

func main() {
	process.AsWorker(service.Workers())
	page := flag.String("write", "", "the Markdown `file` whose figures to replace")
	only := flag.String("only", "", "run only the measure with this `name`")
	profile := flag.String("cpuprofile", "", "write a profile to this `file`")
	flag.Parse()
	if err := profiled(*profile, func() error { return run(*page, *only) }); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func profiled(path string, work func() error) error {
	if path == "" {
		return work()
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := pprof.StartCPUProfile(file); err != nil {
		return err
	}
	defer pprof.StopCPUProfile()
	return work()
}

func run(page, only string) error {
	table := machine() + "\n\n| What | Figure | Target | |\n|---|---|---|---|\n"
	for _, measure := range []struct {
		name string
		take func(context.Context, *rig) ([]figure, error)
	}{{"loop", loopOverhead}, {"stop", stopTime}, {"cache", cacheReuse}, {"undo", recordingTime}, {"grep", searchTime}} {
		if only != "" && only != measure.name {
			continue
		}
		fmt.Fprintln(os.Stderr, "Measuring:", measure.name)
		figures, err := inRig(measure.take)
		if err != nil {
			return fmt.Errorf("%s: %w", measure.name, err)
		}
		for _, f := range figures {
			table += fmt.Sprintf("| %s | %s | %s | %s |\n", f.what, f.value, f.target, map[bool]string{true: "met", false: "**missed**"}[f.met])
		}
	}
	fmt.Print(table)
	if page == "" || only != "" {
		return nil
	}
	text, err := os.ReadFile(page)
	if err != nil {
		return err
	}
	before, _, hasStart := strings.Cut(string(text), startMark)
	_, after, hasEnd := strings.Cut(string(text), endMark)
	if !hasStart || !hasEnd {
		return fmt.Errorf("%s needs the lines %s and %s", page, startMark, endMark)
	}
	return os.WriteFile(page, []byte(before+startMark+"\n"+table+endMark+after), 0o644)
}

func inRig(take func(context.Context, *rig) ([]figure, error)) ([]figure, error) {
	dirs, err := paths.Find()
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "hearth-bench-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	dirs.Home = scratch + "/home"
	r := &rig{workspace: scratch + "/workspace"}
	if err := os.Mkdir(r.workspace, 0o700); err != nil {
		return nil, err
	}
	if r.Hearth, err = service.Open(dirs); err != nil {
		return nil, err
	}
	defer func() {
		_ = r.Close()
		for _, cleanup := range r.cleanups {
			cleanup()
		}
	}()
	return take(context.Background(), r)
}

func machine() string {
	name := "an unknown processor"
	if info, err := cpu.Info(); err == nil && len(info) > 0 {
		name = info[0].ModelName
	}
	return fmt.Sprintf("Measured on %s, %d cores, %s/%s, %s.", name, runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version())
}

// percentile gives the time that the given share of samples stay within, in milliseconds.
func percentile(samples []time.Duration, share float64) float64 {
	slices.Sort(samples)
	return float64(samples[int(share*float64(len(samples)-1))]) / float64(time.Millisecond)
}
