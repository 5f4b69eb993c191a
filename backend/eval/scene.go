package eval

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"codeberg.org/go-pdf/fpdf"

	"hearth/backend/core"
)

// write puts files, by their names, in the workspace.
func (s *stage) write(files map[string]string) error {
	for name, content := range files {
		path := filepath.Join(s.workspace, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return cannotAsk{err}
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			return cannotAsk{err}
		}
	}
	return nil
}

// addPDFs writes PDFs, a text a page, and indexes the workspace.
func (s *stage) addPDFs(documents map[string][]string) error {
	files := map[string]string{}
	for name, pages := range documents {
		pdf := fpdf.New("P", "mm", "A4", "")
		pdf.SetFont("Helvetica", "", 12)
		for _, text := range pages {
			pdf.AddPage()
			pdf.MultiCell(0, 7, text, "", "L", false)
		}
		var data bytes.Buffer
		if err := pdf.Output(&data); err != nil {
			return cannotAsk{err}
		}
		files[name] = data.String()
	}
	if err := s.write(files); err != nil {
		return err
	}
	if _, err := s.hearth.IndexDocuments(s.ctx, []string{s.workspace}, func(core.Progress) {}); err != nil {
		return cannotAsk{err}
	}
	return nil
}

// git runs git in the workspace, as a made-up author.
func (s *stage) git(args ...string) error {
	command := exec.CommandContext(s.ctx, "git", append([]string{"-c", "user.name=Eval", "-c", "user.email=eval@example.org", "-c", "commit.gpgsign=false"}, args...)...)
	command.Dir = s.workspace
	if output, err := command.CombinedOutput(); err != nil {
		return cannotAsk{core.Fail(core.CodeUnsupported, "This case needs git, which failed: %v %s", err, output).Try("Install git.")}
	}
	return nil
}

// files reads the workspace's files, by their names.
func (s *stage) files() map[string]string {
	files, root := map[string]string{}, os.DirFS(s.workspace)
	// What cannot be read is missing from the result, and fails the comparison.
	_ = fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, _ error) error {
		if content, err := fs.ReadFile(root, name); err == nil {
			files[name] = string(content)
		}
		return nil
	})
	return files
}

// holds fails unless the workspace has exactly these files.
func (s *stage) holds(want map[string]string) error {
	if got := s.files(); !maps.Equal(got, want) {
		return fmt.Errorf("the workspace's files are not as they should be; it has %v", slices.Sorted(maps.Keys(got)))
	}
	return nil
}
