package download

import (
	"math"
	"time"

	"hearth/backend/core"
)

// The time left follows the speed of the last while, and is unknown until there has been a moment to measure it.
const (
	speedWindow = 20 * time.Second
	sampleEvery = time.Second
)

// Meter turns counts of bytes into reports with the time left.
func Meter(label string, total int64, report func(core.Progress)) func(done int64) {
	m := &meter{}
	return func(done int64) {
		report(core.Progress{Label: label, Done: done, Total: total, Unit: "bytes", SecondsLeft: m.secondsLeft(time.Now(), done, total)})
	}
}

type sample struct {
	at   time.Time
	done int64
}

type meter struct{ samples []sample }

func (m *meter) secondsLeft(now time.Time, done, total int64) int {
	if n := len(m.samples); n == 0 || done < m.samples[n-1].done {
		m.samples = []sample{{now, done}}
	} else if now.Sub(m.samples[n-1].at) >= sampleEvery {
		m.samples = append(m.samples, sample{now, done})
	}
	for len(m.samples) > 2 && now.Sub(m.samples[0].at) > speedWindow {
		m.samples = m.samples[1:]
	}
	elapsed, moved := now.Sub(m.samples[0].at), done-m.samples[0].done
	if elapsed < sampleEvery || moved <= 0 || done >= total {
		return 0
	}
	return int(math.Ceil(float64(total-done) / float64(moved) * elapsed.Seconds()))
}
