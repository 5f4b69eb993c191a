package service

import (
	"slices"
	"strings"

	"hearth/backend/ability/memory"
	"hearth/backend/agent"
	"hearth/backend/core"
	"hearth/backend/platform/config"
)

const documentsCategory = "Documents"

// categoryPurposes tells the user what each category is for.
var categoryPurposes = map[string]string{
	documentsCategory: "Searches the documents that you have added, and cites them.",
	"Files":           "Reads, finds, writes, moves and deletes files. Changes ask first, and can be undone.",
	"Commands":        "Runs commands, scripts and tests in a sandbox. Anything but looking asks first.",
	memory.Category:   "Remembers facts about you from one conversation to the next.",
	agent.Essentials:  "Lets the model read long results and ask for other tools.",
}

// Tools shows what the model can do, and switches it on and off.
type Tools struct {
	base *base
	box  *agent.Toolbox
}

// Category is a group of tools with one switch.
type Category struct {
	Name    string `json:"name"`
	Purpose string `json:"purpose"`
	// On is the global switch. Fixed marks a category that has none.
	On    bool       `json:"on"`
	Fixed bool       `json:"fixed"`
	Tools []ToolInfo `json:"tools"`
}

// ToolInfo describes one tool.
type ToolInfo struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Category    string `json:"category"`
	// Core tools are in every prompt.
	Core bool `json:"core"`
	// Unavailable says why the tool is not offered, or is empty.
	Unavailable string `json:"unavailable,omitempty"`
}

// Categories lists every tool, usable or not.
func (t *Tools) Categories() []Category {
	off := t.off(nil)
	var categories []Category
	for _, tool := range t.box.Registry.All() {
		i := slices.IndexFunc(categories, func(category Category) bool { return category.Name == tool.Category })
		if i < 0 {
			i = len(categories)
			categories = append(categories, Category{
				Name: tool.Category, Purpose: categoryPurposes[tool.Category],
				On: !slices.Contains(off, tool.Category), Fixed: tool.Category == agent.Essentials,
			})
		}
		categories[i].Tools = append(categories[i].Tools, ToolInfo{tool.Name, tool.Description, tool.Category, tool.Core, t.box.Registry.Obstacle(tool, off)})
	}
	return categories
}

// Switch turns a category on or off everywhere.
func (t *Tools) Switch(category string, on bool) error {
	var names []string
	for _, known := range t.Categories() {
		if !known.Fixed {
			names = append(names, known.Name)
		}
	}
	i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, category) })
	if i < 0 {
		return core.Fail(core.CodeNotFound, "There is no switch for %q.", category).Try("The categories are: %s.", strings.Join(names, ", "))
	}
	defer t.base.feed.changed(TopicSettings)
	return t.base.config.Update(func(settings *config.Settings) {
		settings.Tools.Off = slices.DeleteFunc(settings.Tools.Off, func(name string) bool { return name == names[i] })
		if !on {
			settings.Tools.Off = append(settings.Tools.Off, names[i])
		}
	})
}

// Search ranks the usable tools for a request, as a prompt's are chosen.
func (t *Tools) Search(request string, limit int) ([]ToolInfo, error) {
	fits, err := t.box.Rank(t.base.life, request, t.off(nil))
	found := []ToolInfo{}
	for _, fit := range fits[:min(len(fits), limit)] {
		found = append(found, ToolInfo{Name: fit.Tool.Name, Description: fit.Tool.Description, Category: fit.Tool.Category, Core: fit.Tool.Core})
	}
	return found, err
}

// off adds the categories that are off everywhere to those of one conversation.
func (t *Tools) off(inConversation []string) []string {
	return slices.Concat(t.base.config.Get().Tools.Off, inConversation)
}
