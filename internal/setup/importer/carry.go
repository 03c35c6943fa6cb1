package importer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/setup/settings"
)

// carry moves a value as it is.
func (s *section) carry(key, to string) { s.carryNoting(key, to, "") }

func (s *section) carryNoting(key, to, remark string) {
	if value, ok := s.take(key, to, remark); ok {
		s.set(key, to, value)
	}
}

// set checks the value by itself, so that a complaint can name the old key.
func (s *section) set(key, to string, value any) {
	// One key of the freshness policy is invalid without another.
	if err := refusal(to, value); err != nil && !strings.HasPrefix(to, "readiness.baseFreshness.") {
		s.refuse(key, "%v", err)
	}
	s.Settings = s.Settings.With(to, value)
}

// refusal is what our config would say against a key with that value.
func refusal(key string, value any) error {
	_, _, err := settings.Settings{}.With(key, value).File()
	return err
}

func (s *section) refuse(key, format string, args ...any) {
	s.problems = append(s.problems, fmt.Errorf("%s%s: %s", s.prefix, key, fmt.Sprintf(format, args...)))
}

// carryFiles moves a path or a list of them, less those that a runner would not have.
func (s *section) carryFiles(key, to string) {
	if value, ok := s.files(key, to); ok {
		s.set(key, to, value)
	}
}

// files takes a path or a list of them, and notes each that it leaves out.
func (s *section) files(key, to string) (any, bool) {
	all := asList(s.fields[key])
	inside := slices.DeleteFunc(slices.Clone(all), func(item any) bool {
		path, _ := item.(string)
		outside := strings.HasPrefix(path, "~") || strings.ContainsAny(path, ":\n") || path != "" && refusal("agent.rubric", path) != nil
		if outside {
			s.Notes = append(s.Notes, Note{Key: s.prefix + key, Remark: fmt.Sprintf("%.80q is no file of the repository; commit it as one, and name that in %s", path, to)})
		}
		return outside
	})
	switch {
	case len(inside) == len(all):
	case len(inside) == 0:
		delete(s.fields, key)
	default:
		s.fields[key] = inside
	}
	return s.take(key, to, "")
}

// carryAlike moves keys that have the same name here.
func (s *section) carryAlike(keys ...string) {
	for _, key := range keys {
		s.carry(key, s.prefix+key)
	}
}
