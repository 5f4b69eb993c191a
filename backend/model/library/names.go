package library

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hearth/backend/core"
)

// splitSuffix ends the name of each file of a model that comes in several. The engine finds the rest by it.
var splitSuffix = regexp.MustCompile(`-(\d{5})-of-(\d{5})\.gguf$`)

func isGGUF(name string) bool        { return strings.EqualFold(path.Ext(name), ".gguf") }
func isSafetensors(name string) bool { return path.Ext(name) == ".safetensors" }

// standsForFolder is true of the files that someone may pick to mean the folder around them.
func standsForFolder(name string) bool { return isSafetensors(name) || path.Ext(name) == ".json" }

// ggufModels keeps one name for each language model: the first of a split, and no picture or macOS side files.
func ggufModels(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		base, split := strings.ToLower(path.Base(name)), splitSuffix.FindStringSubmatch(name)
		return !isGGUF(name) || strings.HasPrefix(base, ".") || strings.Contains(base, "mmproj") ||
			strings.Contains(base, "imatrix.gguf") || (split != nil && split[1] != "00001")
	})
}

// preferred picks the usual balance of size and quality among a repository's variants, or gives "" for none.
func preferred(names []string) string {
	for _, variant := range []string{"q4_k_m", "q4_k", "q5_k", "q4_", "q6_k", "q8_0", ""} {
		if at := slices.IndexFunc(names, func(name string) bool { return strings.Contains(strings.ToLower(name), variant) }); at >= 0 {
			return names[at]
		}
	}
	return ""
}

// partsOf gives, in order, all the files of the model that chosen belongs to.
func partsOf(chosen string, names []string) ([]string, error) {
	split := splitSuffix.FindStringSubmatch(chosen)
	if split == nil {
		return []string{chosen}, nil
	}
	count, _ := strconv.Atoi(split[2])
	var parts []string
	for number := 1; number <= max(count, 1); number++ {
		part := fmt.Sprintf("%s-%05d-of-%s.gguf", strings.TrimSuffix(chosen, split[0]), number, split[2])
		if !slices.Contains(names, part) {
			return nil, core.Fail(core.CodeNotFound, "This model comes in %d files, and %s is missing.", count, part).
				Try("Put all of them in one folder, then import it again.")
		}
		parts = append(parts, part)
	}
	return parts, nil
}

func modelName(file string) string {
	if isGGUF(file) {
		return strings.TrimSuffix(splitSuffix.ReplaceAllString(file, ""), path.Ext(file))
	}
	return file
}
