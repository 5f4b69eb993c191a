package service

import (
	"encoding/json"

	"hearth/backend/platform/config"
	"hearth/backend/platform/paths"
)

// Settings reads and changes the user's settings.
type Settings struct{ base *base }

// Get gives all settings.
func (s *Settings) Get() config.Settings { return s.base.config.Get() }

// Lookup gives one setting by its dotted key.
func (s *Settings) Lookup(key string) (any, error) { return s.base.config.Lookup(key) }

// Set gives a key a value written as JSON.
func (s *Settings) Set(key, value string) error {
	if err := s.base.config.Set(key, json.RawMessage(value)); err != nil {
		return err
	}
	s.base.feed.changed(TopicSettings)
	return nil
}

// Folders says where Hearth keeps its data and its models.
func (s *Settings) Folders() paths.Dirs { return s.base.dirs }
