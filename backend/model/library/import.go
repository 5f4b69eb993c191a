package library

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hearth/backend/core"
	"hearth/backend/model/catalogue"
	"hearth/backend/model/hub"
)

// Import is a model of the user's own.
type Import struct {
	// Source is the absolute path of a folder or a file, or else names a repository of the hub.
	Source string
	// Name is optional.
	Name string
	// Token opens private repositories.
	Token string
	// Reserved holds the ids that an import must not take.
	Reserved catalogue.Catalogue
}

// PlanImport finds out what a source holds. An import never replaces a model: it takes the next free name.
func (l Library) PlanImport(ctx context.Context, request Import) (plan Plan, err error) {
	if filepath.IsAbs(request.Source) {
		plan, err = planLocal(request.Source)
	} else {
		plan, err = l.planRemote(ctx, request)
	}
	if err != nil {
		return Plan{}, err
	}
	name := cmp.Or(strings.Join(strings.Fields(request.Name), " "), plan.Name)
	plan.Job, plan.Source, plan.Name = catalogue.JobChat, request.Source, name
	for count := 2; ; count++ {
		plan.ID = slug(plan.Name)
		_, reserved := request.Reserved.Find(plan.ID)
		if _, taken := l.Find(plan.ID); !taken && !reserved {
			return plan, nil
		}
		plan.Name = fmt.Sprintf("%s (%d)", name, count)
	}
}

var notInID = regexp.MustCompile(`[^\p{Ll}\p{Lo}\p{N}._]+`)

// slug keeps the end of a long name, where versions and counts are.
func slug(name string) string {
	letters := []rune(notInID.ReplaceAllString(strings.ToLower(name), "-"))
	return cmp.Or(strings.Trim(string(letters[max(0, len(letters)-56):]), "-._"), "model")
}

func planLocal(source string) (Plan, error) {
	info, err := os.Stat(source)
	if err != nil {
		return Plan{}, err
	}
	dir, chosen := source, ""
	if !info.IsDir() {
		dir, chosen = filepath.Dir(source), filepath.Base(source)
	}
	if !info.IsDir() && !info.Mode().IsRegular() {
		return Plan{}, core.Fail(core.CodeUnsupported, "%s is neither a file nor a folder.", source).Try("Choose a .gguf file or a model's folder.")
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return Plan{}, err
	}
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if standsForFolder(chosen) || (chosen == "" && slices.ContainsFunc(names, isSafetensors)) {
		return Plan{Name: folderName(dir), folder: dir}, nil
	}
	if chosen == "" {
		models := ggufModels(names)
		if len(models) == 0 {
			// The converter says best what is missing.
			return Plan{Name: folderName(dir), folder: dir}, nil
		}
		if len(models) > 1 {
			return Plan{}, core.Fail(core.CodeInvalid, "%s holds %d models.", dir, len(models)).Try("Choose one of its .gguf files, such as %s.", models[0])
		}
		chosen = models[0]
	}
	parts, err := partsOf(chosen, names)
	for i, part := range parts {
		parts[i] = filepath.Join(dir, part)
	}
	return Plan{Name: modelName(chosen), copies: parts}, err
}

// folderName gives the repository's name for a snapshot in Hugging Face's own cache.
func folderName(dir string) string {
	if parent := filepath.Dir(dir); filepath.Base(parent) == "snapshots" {
		pieces := strings.Split(filepath.Base(filepath.Dir(parent)), "--")
		return pieces[len(pieces)-1]
	}
	return filepath.Base(dir)
}

func (l Library) planRemote(ctx context.Context, request Import) (Plan, error) {
	reference, valid := l.hub.Parse(request.Source)
	if !valid {
		return Plan{}, core.Fail(core.CodeInvalid, "%q is neither a file or folder on this computer nor a model on Hugging Face.", request.Source).
			Try("Give a folder, a .gguf file, or a model's address or name, such as owner/name.")
	}
	from := l.hub
	from.Client.Token = request.Token
	files, err := from.List(ctx, reference.Repo)
	var plan Plan
	if err == nil {
		plan, err = choose(reference, files)
	}
	if err == nil {
		plan.client = from.Client
		largest := slices.MaxFunc(plan.remote, func(a, b hub.File) int { return cmp.Compare(a.Size, b.Size) })
		err = plan.client.Probe(ctx, largest.URL)
	}
	if core.HasCode(err, core.CodeRefused) {
		return Plan{}, core.AsProblem(naming(reference.Name, err)).
			Try("Check the name. For a private or gated model, start Hearth with HF_TOKEN set, or download its folder yourself and import that.")
	}
	return plan, err
}

// choose takes a ready GGUF where the repository has one, since that is the smaller download.
func choose(reference hub.Reference, files []hub.File) (Plan, error) {
	var paths []string
	for _, file := range files {
		paths = append(paths, file.Path)
	}
	dir, chosen := path.Clean(reference.Path), ""
	if slices.Contains(paths, dir) {
		dir, chosen = path.Dir(dir), dir
	}
	if chosen == "" {
		chosen = preferred(slices.DeleteFunc(ggufModels(paths), func(name string) bool {
			return (dir != "." && !strings.HasPrefix(name, dir+"/")) || !strings.Contains(strings.ToLower(name), strings.ToLower(reference.Variant))
		}))
	}
	plan := Plan{Name: path.Base(reference.Name)}
	keep := func(file hub.File) bool {
		return path.Dir(file.Path) == dir && !isGGUF(file.Path) && reference.Variant == ""
	}
	if isGGUF(chosen) {
		parts, err := partsOf(chosen, paths)
		if err != nil {
			return Plan{}, err
		}
		plan.Name, keep = modelName(path.Base(chosen)), func(file hub.File) bool { return slices.Contains(parts, file.Path) }
	}
	plan.remote = slices.DeleteFunc(slices.Clone(files), func(file hub.File) bool { return !keep(file) })
	if len(plan.remote) == 0 {
		return Plan{}, core.Fail(core.CodeNotFound, "%s has no such model file.", reference.Name).
			Try("Open its list of files in your browser, and paste the address of the one you want.")
	}
	return plan, nil
}
