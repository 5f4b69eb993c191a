// Package catalogue lists the models that Hearth offers, and chooses among them for a machine.
package catalogue

import (
	"encoding/json"
	"slices"

	"hearth/assets"
	"hearth/backend/platform/hardware"
)

// The jobs that a model can have.
const (
	JobChat   = "chat"
	JobSearch = "search"
)

// Model is a row of assets/models.json.
type Model struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Job     string `json:"job"`
	GoodFor string `json:"good_for"`
	// MemoryGB and GPUMemoryGB are what a machine is sold with, for the model to be recommended on it.
	MemoryGB    int `json:"memory_gb"`
	GPUMemoryGB int `json:"gpu_memory_gb"`
	// Template names a file of assets/templates that replaces the model's chat template.
	Template string `json:"template"`
	Repo     string `json:"repo"`
	Revision string `json:"revision"`
	// Files start with the weights.
	Files []File `json:"files"`
}

// File is one file of a model's repository. Without SHA256, Size is an estimate and the hub is asked for both.
type File struct {
	Path   string `json:"path"`
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`
}

// Size is the model's download in bytes.
func (m Model) Size() (total int64) {
	for _, file := range m.Files {
		total += file.Size
	}
	return total
}

// ChatTemplate is the text that replaces the model's own template, or "".
func (m Model) ChatTemplate() string {
	text, _ := assets.Templates.ReadFile("templates/" + m.Template)
	return string(text)
}

// Fit is how well a model suits a machine.
type Fit string

// The values of Fit.
const (
	FitGood     Fit = "good"
	FitSlow     Fit = "slow"
	FitTooLarge Fit = "too_large"
)

// Fit judges the model for a machine.
func (m Model) Fit(machine hardware.Machine) Fit {
	// The system reports less than was sold, since firmware and built-in graphics keep some.
	const bytesPerSoldGB = 900e6
	switch {
	case machine.Memory < int64(m.MemoryGB)*bytesPerSoldGB:
		return FitTooLarge
	case machine.GPUMemory < int64(m.GPUMemoryGB)*bytesPerSoldGB:
		return FitSlow
	}
	return FitGood
}

// Catalogue holds chat models from the most capable down, and one search model.
type Catalogue []Model

// Builtin is the catalogue that Hearth ships with.
func Builtin() Catalogue {
	var models Catalogue
	if err := json.Unmarshal(assets.Models, &models); err != nil {
		panic("assets/models.json: " + err.Error())
	}
	return models
}

// Find looks a model up by its id.
func (c Catalogue) Find(id string) (Model, bool) {
	if at := slices.IndexFunc(c, func(m Model) bool { return m.ID == id }); at >= 0 {
		return c[at], true
	}
	return Model{}, false
}

// For gives the models that do a job.
func (c Catalogue) For(job string) Catalogue {
	return slices.DeleteFunc(slices.Clone(c), func(m Model) bool { return m.Job != job })
}

// Search is the embedding model.
func (c Catalogue) Search() Model { return c.For(JobSearch)[0] }

// Recommend gives the most capable chat model that runs well on a machine. The last one runs anywhere.
func (c Catalogue) Recommend(machine hardware.Machine) Model { return c.suiting(machine)[0] }

// Below gives the chat models after id that run well on a machine, the next smaller first.
func (c Catalogue) Below(id string, machine hardware.Machine) Catalogue {
	return c[slices.IndexFunc(c, func(m Model) bool { return m.ID == id })+1:].suiting(machine)
}

func (c Catalogue) suiting(machine hardware.Machine) Catalogue {
	return slices.DeleteFunc(c.For(JobChat), func(m Model) bool { return m.Fit(machine) != FitGood })
}
