package cli

import (
	"fmt"
	"io"
	"time"

	"github.com/dustin/go-humanize"

	"hearth/backend/core"
)

// A log gets a line this often; a terminal redraws one line.
const logEvery = 5 * time.Second

type progressLine struct {
	drawn    bool
	label    string
	loggedAt time.Time
}

// showProgress reports long work on standard error.
func (s *session) showProgress(progress core.Progress) {
	text := describeProgress(progress)
	if s.CanDraw {
		// Wrapping is off while the line is written, since only one row can be erased.
		_, _ = io.WriteString(s.Stderr, "\r\x1b[K\x1b[?7l")
		fmt.Fprint(s.screen(s.Stderr), text)
		_, _ = io.WriteString(s.Stderr, "\x1b[?7h")
		s.progress.drawn = true
	} else if progress.Label != s.progress.label || time.Since(s.progress.loggedAt) >= logEvery {
		s.note("%s", text)
		s.progress.label, s.progress.loggedAt = progress.Label, time.Now()
	}
}

func (s *session) clearProgress() {
	if s.progress.drawn {
		_, _ = io.WriteString(s.Stderr, "\r\x1b[K")
		s.progress.drawn = false
	}
}

func describeProgress(progress core.Progress) string {
	text := progress.Label
	switch {
	case progress.Total <= 0:
		text += "…"
	case progress.Unit == "bytes":
		text += fmt.Sprintf(": %s of %s", humanize.Bytes(uint64(progress.Done)), humanize.Bytes(uint64(progress.Total)))
	default:
		text += fmt.Sprintf(": %d of %d %s", progress.Done, progress.Total, progress.Unit)
	}
	if progress.SecondsLeft > 0 {
		text += fmt.Sprintf(", about %s left", time.Duration(progress.SecondsLeft)*time.Second)
	}
	return text
}
