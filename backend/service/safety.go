package service

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/adrg/xdg"

	"hearth/backend/chat"
	"hearth/backend/core"
	"hearth/backend/guard"
	"hearth/backend/platform/config"
	"hearth/backend/platform/paths"
)

// Safety shows and changes what Hearth may do without asking.
type Safety struct {
	base          *base
	guard         *guard.Guard
	conversations *chat.Store
}

// Places are the folders that matter to the guard.
type Places struct {
	// Workspace is where a new conversation works.
	Workspace string `json:"workspace"`
	// Folders are free to read.
	Folders []string `json:"folders"`
	// Usual are the user's Documents, Desktop and Downloads, where they exist.
	Usual []string `json:"usual"`
}

// Permission is a grant, with the title of its conversation where it is for one.
type Permission struct {
	Grant guard.Grant `json:"grant"`
	Title string      `json:"title"`
}

// Places lists the default workspace, and the folders that are or could be free to read.
func (s *Safety) Places() (Places, error) {
	workspace, err := defaultWorkspace()
	places := Places{Workspace: workspace, Folders: append([]string{}, s.base.config.Get().Safety.Folders...), Usual: []string{}}
	for _, folder := range []string{xdg.UserDirs.Documents, xdg.UserDirs.Desktop, xdg.UserDirs.Download} {
		if folder, err := s.CheckFolder(folder); err == nil && !slices.Contains(places.Usual, folder) {
			places.Usual = append(places.Usual, folder)
		}
	}
	return places, err
}

// CheckFolder says whether a folder can be a workspace or free to read, and gives it as Hearth would keep it.
func (s *Safety) CheckFolder(folder string) (string, error) {
	folder = filepath.Clean(folder)
	if err := requireFolder(folder); err != nil {
		return "", err
	}
	if guard.TooBroad(paths.Real(folder)) {
		return "", core.Fail(core.CodeInvalid, "%s holds everything of yours, private settings included.", folder).Try("Choose a folder inside it.")
	}
	if reason := s.guard.Denial(folder); reason != "" {
		return "", core.Fail(core.CodeInvalid, "%s", reason).Try("Choose another folder.")
	}
	return folder, nil
}

// AddFolder makes a folder free to read.
func (s *Safety) AddFolder(folder string) error {
	folder, err := s.CheckFolder(folder)
	if err != nil {
		return err
	}
	return s.changeFolders(folder, folder)
}

// RemoveFolder makes reading in a folder ask again.
func (s *Safety) RemoveFolder(folder string) error { return s.changeFolders(folder) }

func (s *Safety) changeFolders(remove string, add ...string) error {
	defer s.base.feed.changed(TopicSettings)
	return s.base.config.Update(func(settings *config.Settings) {
		settings.Safety.Folders = append(slices.DeleteFunc(settings.Safety.Folders, func(folder string) bool { return folder == remove }), add...)
	})
}

// Permissions lists the standing grants, the newest first.
func (s *Safety) Permissions() ([]Permission, error) {
	grants, err := s.guard.Grants(s.base.life)
	if err != nil {
		return nil, err
	}
	titles, err := s.conversations.Titles(s.base.life)
	permissions := make([]Permission, len(grants))
	for i, grant := range grants {
		permissions[i] = Permission{grant, titles[grant.Conversation]}
	}
	return permissions, err
}

// Revoke takes a grant back.
func (s *Safety) Revoke(id int64) error { return s.guard.Revoke(s.base.life, id) }

func defaultWorkspace() (string, error) {
	home, err := os.UserHomeDir()
	return filepath.Join(home, "Hearth"), err
}

func requireFolder(folder string) error {
	if info, err := os.Stat(folder); err != nil || !info.IsDir() || !filepath.IsAbs(folder) {
		return core.Fail(core.CodeNotFound, "%s is not a folder.", folder).Try("Choose a folder that exists.")
	}
	return nil
}
