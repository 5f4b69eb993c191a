package extract

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestContentDecidesTheFormat(t *testing.T) {
	for _, c := range []struct {
		name, start string
		want        Format
	}{
		{"letter.doc", `{\rtf1 Hello}`, richText},
		{"statement.xls", "<!-- saved -->\n<HTML><table>", html},
		{"statement.xls", "day\tsum\n", Text},
		{"report.pdf.txt", "PK\x03\x04", container},
		{"saved", "Return-Path: <a@example.org>\nReceived: by x\n", mail},
		{"notes.txt", "Subject: a talk\nPlace: here\n", Text},
		{"cut.csv", strings.Repeat("\x90\xac\x90\x6c\x82\xcc\x93\xfa,1\n", 50) + "\x90", Text},
		{"readme.md", "<table><tr>", Markdown},
		{"Table.svelte", "<table><tr>", Text},
	} {
		format, err := detect(c.name, []byte(c.start))
		require.NoError(t, err, c.name)
		require.Equal(t, c.want, format, c.name)
	}
}
