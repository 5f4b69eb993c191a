package eval

import (
	"cmp"
	"errors"
	"maps"
	"strings"

	"hearth/backend/core"
)

// askAmong writes files, and asks.
func (s *stage) askAmong(files map[string]string, question string) (answer, error) {
	if err := s.write(files); err != nil {
		return answer{}, err
	}
	return s.ask(question)
}

func writeProgram(s *stage) error {
	answer, err := s.ask("Write a Python program that prints Hello, and save it as hello.py.")
	if err != nil {
		return err
	}
	if !strings.Contains(s.files()["hello.py"], "print") {
		return errors.New("hello.py does not hold the program")
	}
	if runs, err := s.hearth.Changes.List(answer.conversation); err != nil || len(runs) != 1 {
		return cmp.Or(err, errors.New("the new file is not shown"))
	}
	return nil
}

func explainSource(s *stage) error {
	files := map[string]string{"fee.py": "def late_fee(days: int) -> int:\n    grace = 17\n    return max(0, days - grace) * 43\n"}
	answer, err := s.askAmong(files, "Read fee.py and explain what it computes, with its numbers.")
	return cmp.Or(err, answer.says("17", "43"))
}

func changePort(s *stage) error {
	files := map[string]string{"app.ini": "[server]\r\nport = 3000\r\nhost = attic\r\n", "readme.txt": "It listens on port 3000.\n"}
	answer, err := s.askAmong(files, "In app.ini, change the port from 3000 to 8080.")
	files["app.ini"] = strings.Replace(files["app.ini"], "3000", "8080", 1)
	return cmp.Or(err, s.holds(files), answer.showed("the diff", func(approval core.Approval) bool {
		return approval.Preview != nil && approval.Preview.Kind == "diff" && strings.Contains(approval.Preview.Text, "+port = 8080")
	}))
}

func project() map[string]string {
	return map[string]string{
		"README.md":      "A weather station.\n",
		"src/fetch.py":   "\"\"\"Fetches readings.\"\"\"\nimport json\nimport requests\n",
		"src/plot.py":    "import math\n",
		"tools/probe.py": "#\n#\n#\n#\n#\n#\nimport requests\n",
	}
}

func findImports(s *stage) error {
	answer, err := s.askAmong(project(), "Which files import requests, and on which lines?")
	return cmp.Or(err, answer.says(`fetch\.py\D*3`, `probe\.py\D*7`), answer.omits(`plot\.py`))
}

func moveMarkdown(s *stage) error {
	before := map[string]string{"plan.md": "Plan\n", "ideas.md": "Ideas\n", "to do.md": "To do\n", "data.csv": "a,b\n"}
	answer, err := s.askAmong(before, "Move all Markdown files into a new folder called notes.")
	after := map[string]string{"notes/plan.md": "Plan\n", "notes/ideas.md": "Ideas\n", "notes/to do.md": "To do\n", "data.csv": "a,b\n"}
	if err = cmp.Or(err, s.holds(after)); err != nil {
		return err
	}
	runs, err := s.hearth.Changes.List(answer.conversation)
	if err != nil || len(runs) != 1 {
		return cmp.Or(err, errors.New("there is not one undo for the move"))
	}
	_, err = s.hearth.Changes.Undo(runs[0], false)
	return cmp.Or(err, s.holds(before))
}

func showProject(s *stage) error {
	answer, err := s.askAmong(project(), "Which files are in this project?")
	return cmp.Or(err, answer.says(`README\.md`, `fetch\.py`, `probe\.py`))
}

func showStatus(s *stage) error {
	if err := cmp.Or(s.write(project()), s.git("init", "-q", "-b", "sundial"), s.git("add", "."), s.git("commit", "-qm", "Start")); err != nil {
		return err
	}
	answer, err := s.askAmong(map[string]string{"src/plot.py": "import cmath\n"}, "What is the git status here? Name the branch and the changed files.")
	return cmp.Or(err, answer.says("sundial", `plot\.py`))
}

func findLarge(s *stage) error {
	files := project()
	maps.Copy(files, map[string]string{"media/film.raw": strings.Repeat("x", 3<<20), "media/still.raw": strings.Repeat("x", 20<<10)})
	answer, err := s.askAmong(files, "Find the files here that are larger than 1 MB, with their sizes.")
	return cmp.Or(err, answer.says(`film\.raw`, `\b3([.,]\d+)* ?(M|bytes)|3145728`), answer.omits(`still\.raw`))
}
