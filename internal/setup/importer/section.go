package importer

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/setup/settings"
)

// importing is an import under way.
type importing struct {
	Result
	project  Project
	sections []*section
	problems []error
}

// section is an object of the old file. A key is taken out of it once it is
// accounted for, so none that is left can go unnamed.
type section struct {
	*importing
	prefix string
	fields map[string]any
}

func (im *importing) open(path string, value any) *section {
	fields, ok := value.(map[string]any)
	if word, _ := value.(string); strings.Contains(word, ":\u00a0") {
		im.problems = append(im.problems, fmt.Errorf("%s: a no-break space follows the colon in %.40q; type an ordinary one", path, word))
	} else if !ok && value != nil {
		im.problems = append(im.problems, fmt.Errorf("%s should hold keys and values", path))
	}
	s := &section{importing: im, prefix: strings.TrimPrefix(path+".", "."), fields: fields}
	im.sections = append(im.sections, s)
	return s
}

func (im *importing) nameTheRest(tool string) {
	for _, s := range im.sections {
		for _, key := range s.keys() {
			s.drop(key, "it is no key of "+tool+" that is known here")
		}
	}
}

func (s *section) keys() []string { return slices.Sorted(maps.Keys(s.fields)) }

func (s *section) in(key string) *section {
	value := s.fields[key]
	delete(s.fields, key)
	return s.open(s.prefix+key, value)
}

// list opens each object of a list, or a lone one. A bare word stands for an object with only the key named by bare.
func (s *section) list(key, bare string) []*section {
	value := s.fields[key]
	delete(s.fields, key)
	var items []*section
	for i, item := range asList(value) {
		if word, isWord := item.(string); isWord {
			item = map[string]any{bare: word}
		}
		items = append(items, s.open(fmt.Sprintf("%s%s[%d]", s.prefix, key, i), item))
	}
	return items
}

func asList(value any) []any {
	if list, ok := value.([]any); ok || value == nil {
		return list
	}
	return []any{value}
}

// take returns a value and notes where it goes. A key with no value is as good as absent.
func (s *section) take(key, to, remark string) (any, bool) {
	value, present := s.fields[key]
	if !present {
		return nil, false
	}
	if value == nil || value == "" {
		to, remark = "", "it has no value, so the default applies"
	}
	delete(s.fields, key)
	s.Notes = append(s.Notes, Note{Key: s.prefix + key, To: to, Remark: remark})
	return value, to != ""
}

// drop leaves a key out. It names those below it too, but never a value, which may be a secret.
func (s *section) drop(key, why string) {
	if below, ok := s.fields[key].(map[string]any); ok && len(below) > 0 {
		why += " (with " + strings.Join(slices.Sorted(maps.Keys(below)), ", ") + ")"
	}
	s.take(key, "", why)
}

// choose reads a key that has one of a few values. It is empty if the key is absent or wrong.
func (s *section) choose(key string, choices ...string) string {
	value := s.fields[key]
	if value == nil || value == "" {
		return ""
	}
	if i := slices.IndexFunc(choices, func(c string) bool { return strings.EqualFold(c, strings.TrimSpace(fmt.Sprint(value))) }); i >= 0 {
		return choices[i]
	}
	s.refuse(key, "it cannot be %.40q; use one of: %s", fmt.Sprint(value), strings.Join(choices, ", "))
	return ""
}

// advise says something about a key of ours that no old key led to.
func (im *importing) advise(key, remark string) {
	im.Notes = append(im.Notes, Note{To: key, Remark: remark})
}

func (im *importing) addReviewer(reviewer settings.Settings) {
	listed, _ := im.Settings.Get("reviewers").([]settings.Settings)
	im.Settings = im.Settings.With("reviewers", append(listed, reviewer))
}
