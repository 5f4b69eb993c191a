// Package config keeps the user's settings in one JSON file, which holds only what differs from the defaults.
package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/gofrs/flock"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"hearth/backend/core"
	"hearth/backend/platform/atomicfile"
)

type object = map[string]any

// Store reads and changes the settings of one home.
type Store struct {
	path    string
	mu      sync.RWMutex
	current Settings
}

// Open reads the settings in home. A missing file means the defaults.
func Open(home string) (*Store, error) {
	store := &Store{path: filepath.Join(home, "settings.json")}
	stored, err := store.read()
	if err != nil {
		return nil, err
	}
	if store.current, err = decode(stored); err != nil {
		return nil, store.broken(err)
	}
	return store, nil
}

// Get gives the current settings. Callers must not change its slices.
func (s *Store) Get() Settings {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.current
}

// Lookup gives the value of one key, or of a whole section.
func (s *Store) Lookup(key string) (any, error) {
	var value any = asObject(s.Get())
	for name := range strings.SplitSeq(key, ".") {
		section, _ := value.(object)
		var found bool
		if value, found = section[name]; !found {
			return nil, unknownKey(key)
		}
	}
	return value, nil
}

// Set gives one key a JSON value.
func (s *Store) Set(key string, value json.RawMessage) error {
	if !slices.Contains(Keys(), key) {
		return unknownKey(key)
	}
	var parsed any
	if err := json.Unmarshal(value, &parsed); err != nil || parsed == nil {
		return core.Fail(core.CodeInvalid, "%s is not a JSON value for %s.", value, key).
			Try(`Put text in double quotes, as in '"dark"'.`)
	}
	return s.change(func(stored object, _ Settings) {
		put(stored, key, parsed)
	})
}

// Update changes the settings through edit, which gets a copy.
func (s *Store) Update(edit func(*Settings)) error {
	return s.change(func(stored object, settings Settings) {
		before := flatten("", asObject(settings))
		edit(&settings)
		for key, value := range flatten("", asObject(settings)) {
			if !reflect.DeepEqual(value, before[key]) {
				put(stored, key, value)
			}
		}
	})
}

// Keys lists every setting.
func Keys() []string {
	return slices.Sorted(maps.Keys(flatten("", asObject(defaults()))))
}

// change edits the file as it is now, so that another process's changes and a newer version's keys survive.
func (s *Store) change(edit func(stored object, settings Settings)) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	lock := flock.New(s.path + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()

	stored, err := s.read()
	if err != nil {
		return err
	}
	settings, err := decode(stored)
	if err != nil {
		return s.broken(err)
	}
	edit(stored, settings)
	if settings, err = decode(stored); err != nil {
		return core.Fail(core.CodeInvalid, "That setting was not saved: %v.", err).Try("Correct the value and try again.")
	}
	data, err := json.MarshalIndent(stored, "", "  ")
	if err != nil {
		return err
	}
	if err := atomicfile.Write(s.path, append(data, '\n'), 0o600); err != nil {
		return err
	}
	s.current = settings
	return nil
}

func (s *Store) read() (object, error) {
	data, err := os.ReadFile(s.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	// Notepad and PowerShell save with a byte-order mark, in UTF-8 or UTF-16.
	if data, _, err = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data); err != nil {
		return nil, s.broken(err)
	}
	var stored object
	if len(bytes.TrimSpace(data)) > 0 {
		if err := json.Unmarshal(data, &stored); err != nil {
			return nil, s.broken(err)
		}
	}
	if stored == nil {
		stored = object{}
	}
	return stored, nil
}

func (s *Store) broken(err error) error {
	return core.Fail(core.CodeInvalid, "The settings in %s cannot be read: %v.", s.path, err).
		Try("Correct the file, or delete it to go back to the defaults.").Because(err)
}

func unknownKey(key string) error {
	return core.Fail(core.CodeNotFound, "There is no setting %q.", key).Try("The settings are: %s.", strings.Join(Keys(), ", "))
}

func decode(stored object) (Settings, error) {
	// Merging as JSON keeps a stored list from being decoded over the items of a default one.
	merged := asObject(defaults())
	for key, value := range flatten("", stored) {
		if value != nil {
			put(merged, key, value)
		}
	}
	data, err := json.Marshal(merged)
	if err != nil {
		return Settings{}, err
	}
	var settings Settings
	if err := json.Unmarshal(data, &settings); err != nil {
		if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return Settings{}, errors.New(mismatch.Field + " cannot be a JSON " + mismatch.Value)
		}
		return Settings{}, err
	}
	return settings, settings.validate()
}

func asObject(settings Settings) object {
	// Settings holds only strings, numbers, booleans and lists, so neither step can fail.
	data, _ := json.Marshal(settings)
	var result object
	_ = json.Unmarshal(data, &result)
	return result
}

func flatten(prefix string, section object) object {
	flat := object{}
	for name, value := range section {
		if inner, ok := value.(object); ok {
			maps.Copy(flat, flatten(prefix+name+".", inner))
		} else {
			flat[prefix+name] = value
		}
	}
	return flat
}

func put(section object, key string, value any) {
	name, rest, nested := strings.Cut(key, ".")
	if !nested {
		section[name] = value
		return
	}
	inner, ok := section[name].(object)
	if !ok {
		inner = object{}
		section[name] = inner
	}
	put(inner, rest, value)
}
