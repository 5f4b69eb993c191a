package tool

import (
	"slices"

	"hearth/backend/core"
)

// Registry is every tool, in a fixed order, so that a prompt's list never reshuffles.
type Registry struct{ tools []*Tool }

// Add registers tools. Names must be unique.
func (r *Registry) Add(tools ...*Tool) {
	for _, tool := range tools {
		if r.find(tool.Name) != nil {
			panic("two tools are named " + tool.Name)
		}
		r.tools = append(r.tools, tool)
	}
}

// All lists every tool, usable or not.
func (r *Registry) All() []*Tool { return r.tools }

// Usable lists the tools that may be offered where the given categories are switched off.
func (r *Registry) Usable(off []string) []*Tool {
	return slices.DeleteFunc(slices.Clone(r.tools), func(tool *Tool) bool { return r.Obstacle(tool, off) != "" })
}

// Get gives a usable tool, or says why there is none by that name.
func (r *Registry) Get(name string, off []string) (*Tool, error) {
	tool := r.find(name)
	if tool == nil {
		return nil, core.Fail(core.CodeNotFound, "There is no tool named %q.", name)
	}
	if obstacle := r.Obstacle(tool, off); obstacle != "" {
		return nil, core.Fail(core.CodeUnsupported, "%s cannot be used. %s", name, obstacle)
	}
	return tool, nil
}

// Obstacle says why a tool is not offered, or gives "".
func (r *Registry) Obstacle(tool *Tool, off []string) string {
	if obstacle := ownObstacle(tool, off); obstacle != "" || tool.Job == "" {
		return obstacle
	}
	for _, rival := range r.tools[:slices.Index(r.tools, tool)] {
		if rival.Job == tool.Job && ownObstacle(rival, off) == "" {
			return rival.Name + " does the same job."
		}
	}
	return ""
}

func ownObstacle(tool *Tool, off []string) string {
	switch {
	case slices.Contains(off, tool.Category):
		return tool.Category + " is switched off."
	case tool.Unavailable != nil:
		return tool.Unavailable()
	}
	return ""
}

func (r *Registry) find(name string) *Tool {
	if i := slices.IndexFunc(r.tools, func(tool *Tool) bool { return tool.Name == name }); i >= 0 {
		return r.tools[i]
	}
	return nil
}
