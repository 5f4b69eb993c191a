package eval

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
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

// says fails unless the answer matches each pattern, in any case.
func (a answer) says(patterns ...string) error {
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?i)" + pattern).MatchString(a.text) {
			return fmt.Errorf("the answer lacks %s", core.OneLine(pattern, 40))
		}
	}
	return nil
}

func (a answer) cites(name string, page int) error {
	if !slices.ContainsFunc(a.cited, func(source core.Source) bool { return filepath.Base(source.Path) == name && source.Page == page }) {
		return fmt.Errorf("the answer does not cite page %d of %s", page, name)
	}
	return nil
}
