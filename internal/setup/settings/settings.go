// Package settings writes a config file, key by key. It is pure, and may import config and reviewer.
package settings

import (
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/reviewer"
)

// Settings are keys such as limits.rounds with their values, in the order in which they were first set.
type Settings []Setting

// Setting is one key. Its value is plain data, as JSON decodes to, or a list of Settings.
type Setting struct {
	Key   string
	Value any
}

// Get returns a key's value, or nil.
func (s Settings) Get(key string) any {
	if i := s.index(key); i >= 0 {
		return s[i].Value
	}
	return nil
}

// With returns the settings with a key set.
func (s Settings) With(key string, value any) Settings {
	s = slices.Clone(s)
	if i := s.index(key); i >= 0 {
		s[i].Value = value
		return s
	}
	return append(s, Setting{key, value})
}

// Without returns the settings with a key taken out.
func (s Settings) Without(key string) Settings {
	return slices.DeleteFunc(slices.Clone(s), func(one Setting) bool { return one.Key == key })
}

func (s Settings) index(key string) int {
	return slices.IndexFunc(s, func(one Setting) bool { return one.Key == key })
}

// MarshalYAML nests the keys at their dots.
func (s Settings) MarshalYAML() (any, error) {
	section := &yaml.Node{Kind: yaml.MappingNode}
	for _, one := range s.nested() {
		var value yaml.Node
		if err := value.Encode(one.Value); err != nil {
			return nil, err
		}
		section.Content = append(section.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: one.Key}, &value)
	}
	return section, nil
}

func (s Settings) nested() Settings {
	var top Settings
	for _, one := range s {
		if name, rest, deeper := strings.Cut(one.Key, "."); deeper {
			section, _ := top.Get(name).(Settings)
			one = Setting{name, section.With(rest, one.Value)}
		}
		top = top.With(one.Key, one.Value)
	}
	return top
}

// File is the text of the config, and what it comes to. Its error says what the config's own parser refuses.
func (s Settings) File() (string, config.Config, error) {
	var file strings.Builder
	file.WriteString("# pr-autopilot's config. Every key is optional, and `pr-autopilot schema` describes them all.\n")
	if len(s) > 0 {
		encoder := yaml.NewEncoder(&file)
		encoder.SetIndent(2)
		if err := errors.Join(encoder.Encode(s), encoder.Close()); err != nil {
			return "", config.Config{}, err
		}
	}
	cfg, err := config.Parse(config.Path, []byte(file.String()), reviewer.Names())
	if problems, ok := errors.AsType[config.Problems](err); ok {
		// The lines are those of a file that nobody has seen.
		var messages []error
		for _, p := range problems {
			messages = append(messages, errors.New(p.Message))
		}
		err = errors.Join(messages...)
	}
	return file.String(), cfg, err
}
