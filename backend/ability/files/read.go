package files

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/text/unicode/norm"

	"hearth/backend/core"
	"hearth/backend/platform/paths"
	"hearth/backend/platform/rooted"
	"hearth/backend/platform/textfile"
	"hearth/backend/tool"
)

// maxFileBytes is the largest file that is read, searched or changed.
const maxFileBytes = 64_000_000

type readInput struct {
	Path string `json:"path"`
	From int    `json:"from_line,omitempty"`
	To   int    `json:"to_line,omitempty"`
}

func (s *sightings) prepareRead(_ context.Context, env tool.Env, in readInput) (tool.Action, error) {
	if in.From < 0 || in.To < 0 || in.To > 0 && in.To < in.From {
		return tool.Action{}, core.Fail(core.CodeInvalid, "Lines %d to %d are no range.", in.From, in.To).Try("Count from 1, and give the lower line first.")
	}
	path := paths.Resolve(env.Workspace, in.Path)
	action := reading(env, "Read", path, func(context.Context) (string, error) {
		file, err := load(env, path)
		if err != nil {
			return "", err
		}
		s.note(env, path, file.data)
		return lineRange(norm.NFC.String(file.plain()), in.From, in.To)
	})
	read := action.Run
	action.Run = func(ctx context.Context) (core.Result, error) {
		result, err := read(ctx)
		result.Files = []string{path}
		return result, err
	}
	return action, nil
}

func lineRange(text string, from, to int) (string, error) {
	if text == "" {
		return "(The file is empty.)", nil
	} else if from <= 1 && to == 0 {
		return text, nil
	}
	from = max(from, 1)
	var part strings.Builder
	total, last := 0, 0
	for line := range strings.Lines(text) {
		if total++; total >= from && (to == 0 || total <= to) {
			part.WriteString(line)
			last = total
		}
	}
	if last == 0 {
		return "", core.Fail(core.CodeInvalid, "The file has only %s.", counted(total, "line")).Try("Start at an earlier line.")
	}
	return fmt.Sprintf("[Lines %d to %d of %d]\n%s", from, last, total, part.String()), nil
}

// loaded is a text file as it was read.
type loaded struct {
	textfile.File
	data []byte
	mode fs.FileMode
}

func (l loaded) plain() string { return textfile.PlainLines(l.Text) }

func load(env tool.Env, path string) (file loaded, err error) {
	if err := refuseDenied(env, path); err != nil {
		return file, err
	}
	err = rooted.In(path, func(parent *os.Root, name string) error {
		file.data, file.mode, err = readBytes(parent, name)
		return err
	})
	if err != nil {
		return file, err
	}
	var isText bool
	if file.File, isText = textfile.Decode(file.data); isText && !strings.HasPrefix(file.Text, "%PDF-") {
		return file, nil
	} else if textfile.MayBeText(file.data) && !textfile.IsBinary(file.data) {
		return file, core.Fail(core.CodeUnsupported, "Hearth cannot make out the encoding of %s.", path).Try("Open it in a text editor, and save it as UTF-8.")
	}
	return file, core.Fail(core.CodeUnsupported, "%s is not a text file.", path).
		Try("If it is a document, the user can add it to Hearth; then search it with query_documents.")
}

func readBytes(parent *os.Root, name string) ([]byte, fs.FileMode, error) {
	file, info, err := rooted.File(parent, name)
	if err != nil {
		return nil, 0, err
	}
	defer file.Close()
	var data bytes.Buffer
	if info.Size() <= maxFileBytes {
		data.Grow(int(info.Size()) + bytes.MinRead)
		_, err = data.ReadFrom(io.LimitReader(file, maxFileBytes+1))
	}
	if size := max(info.Size(), int64(data.Len())); size > maxFileBytes {
		return nil, 0, core.Fail(core.CodeTooLarge, "%s has %s, and Hearth reads files of up to %s.", name, sized(size), sized(maxFileBytes)).
			Try("Split it, or save the part that matters.")
	}
	return data.Bytes(), info.Mode() & rooted.ModeBits, err
}
