package config

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// maxExpanded bounds the bytes that are read, with each alias counted as what it stands for.
const maxExpanded = 4 * maxFileSize

// reader walks the YAML, and notes each problem in place of stopping at it.
type reader struct {
	file      string
	top       section
	allowance int // the bytes that may still be read
	problems  Problems
}

// place is a node with the keys that lead to it, such as limits.rounds.
type place struct {
	path string
	node *yaml.Node
}

func (p place) isEmpty() bool { return p.node.Tag == "!!null" }

func (r *reader) reportLine(line int, format string, args ...any) {
	r.problems = append(r.problems, Problem{r.file, max(line, 1), fmt.Sprintf(format, args...)})
}

func (r *reader) report(at place, format string, args ...any) {
	r.reportLine(at.node.Line, format, args...)
}

// enter follows an alias, and refuses what should not be read.
func (r *reader) enter(path string, node *yaml.Node) (place, bool) {
	if r.allowance < 0 {
		return place{}, false
	}
	at := place{path, cmp.Or(node.Alias, node)}
	if r.allowance -= len(at.node.Value) + 1; r.allowance < 0 {
		r.reportLine(node.Line, "the aliases expand to more than %d KiB; write out what is needed", maxExpanded>>10)
		return at, false
	}
	if tag := at.node.Tag; strings.HasPrefix(tag, "!") && !strings.HasPrefix(tag, "!!") {
		r.report(at, "YAML takes %.40q for a tag; put the value in quotes", tag)
		return at, false
	}
	return at, true
}

// items takes one value for a list of one, and passes over empty items.
func (r *reader) items(at place) []place {
	if at.node.Kind != yaml.SequenceNode {
		return []place{at}
	}
	var items []place
	for _, node := range at.node.Content {
		if item, ok := r.enter(at.path, node); ok && !item.isEmpty() {
			items = append(items, item)
		}
	}
	return items
}

// pairs yields a mapping's keys and values, each key once.
func (r *reader) pairs(at place) iter.Seq2[place, place] {
	return func(yield func(place, place) bool) {
		if at.node.Kind != yaml.MappingNode {
			r.report(at, "%s takes lines of the form `key: value`, with a space after the colon", cmp.Or(at.path, "the file"))
			return
		}
		seen := map[string]int{}
		for pair := range slices.Chunk(at.node.Content, 2) {
			name, ok := r.enter(at.path, pair[0])
			if !ok {
				continue
			}
			path := below(at.path, name.node.Value)
			if first, repeated := seen[path]; repeated {
				r.report(name, "%.60q is repeated; merge it with the one on line %d", path, first)
				continue
			}
			seen[path] = name.node.Line
			if value, ok := r.enter(path, pair[1]); ok && !yield(name, value) {
				return
			}
		}
	}
}

func below(path, name string) string { return strings.TrimPrefix(path+"."+name, ".") }

func (s section) read(r *reader, at place) {
	if strings.Contains(at.node.Value, ":"+noBreakSpace) {
		r.report(at, spaceAfterColon)
		return
	}
	if at.node.Kind != yaml.MappingNode && at.path != "" {
		r.report(at, "%s is a section; indent `key: value` lines below it, with the keys: %s", at.path, strings.Join(s.names(), ", "))
		return
	}
	before := len(r.problems)
	for name, value := range r.pairs(at) {
		switch i := slices.Index(s.names(), name.node.Value); {
		case i < 0:
			r.report(name, "unknown key %.60q; %s", value.path, s.advise(name.node.Value, at.path, r.top))
		case !value.isEmpty():
			s.keys[i].read(r, value)
		}
	}
	if s.check != nil && len(r.problems) == before {
		if err := s.check(); err != nil {
			r.report(at, "%s", strings.TrimPrefix(at.path+": "+err.Error(), ": ")) // the top section has no path
		}
	}
}

func (s section) names() []string {
	names := make([]string, len(s.keys))
	for i, k := range s.keys {
		names[i] = k.name
	}
	return names
}

func (k kind[T]) read(r *reader, at place) (value T, ok bool) {
	switch at.node.Kind {
	case yaml.SequenceNode:
		r.report(at, "%s has a list where one value goes; if the brackets are part of the value, put it in quotes", at.path)
	case yaml.MappingNode:
		r.report(at, "%s has keys where one value goes; if the braces or the colon are part of the value, put it in quotes", at.path)
	default:
		value, err := k.parse(at.node.Value)
		if err == nil {
			return value, true
		}
		r.report(at, "%s cannot be %.60q; %v", at.path, at.node.Value, err)
	}
	return value, false
}
