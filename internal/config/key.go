package config

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

// section is a mapping with fixed keys.
type section struct {
	keys []key
	// check judges the keys together, once each has been read without a problem.
	check func() error
}

// key ties a name in the file to a field of the Config.
type key struct {
	name     string
	doc      string
	takes    string // what kind of value, for people
	fallback any    // the default
	inner    []key  // of a section, or of each item in a list of sections
	read     func(*reader, place)
	schema   func() object
}

// one is a key with a single value.
func one[T any](name string, field *T, k kind[T], fallback T, doc string) key {
	*field = fallback
	return key{
		name: name, doc: doc, takes: k.name, fallback: fallback, schema: k.schema,
		read: func(r *reader, at place) {
			if value, ok := k.read(r, at); ok {
				*field = value
			}
		},
	}
}

// list is a key with any number of values, which replace the default.
func list[T any](name string, field *[]T, k kind[T], fallback []T, doc string) key {
	*field = fallback
	return key{
		name: name, doc: doc, takes: "list of " + k.name + "s", fallback: fallback,
		schema: func() object { return oneOrMore(k.schema()) },
		read: func(r *reader, at place) {
			*field = []T{}
			for _, item := range r.items(at) {
				if value, ok := k.read(r, item); ok {
					*field = append(*field, value)
				}
			}
		},
	}
}

// nested is a key with keys below it.
func nested(name string, s section, doc string) key {
	return key{name: name, doc: doc, takes: "section", inner: s.keys, read: s.read, schema: s.schema}
}

// script is a key with one command or a list of them.
func script(name string, field *Script, doc string) key {
	var lines []string
	k := list(name, &lines, command, nil, doc)
	readLines := k.read
	k.takes = "shell command, or a list of them"
	k.read = func(r *reader, at place) {
		if at.node.Kind == yaml.ScalarNode && at.node.Style == 0 && isSwitchedOff(at.node.Value) {
			r.report(at, `%s cannot be %s; to run nothing, write %[1]s: "true"`, at.path, at.node.Value)
			return
		}
		readLines(r, at)
		*field = Script(strings.Join(lines, "\n"))
	}
	return k
}

// isSwitchedOff knows the words that a shell would run, and fail on, where a person means "none".
func isSwitchedOff(word string) bool {
	return slices.Contains([]string{"false", "no", "off", "none"}, strings.ToLower(word))
}

// variables is a key with environment variables below it.
func variables(name string, field *map[string]string, doc string) key {
	return key{
		name: name, doc: doc, takes: "`NAME: value` pairs",
		schema: func() object {
			return object{
				"type":                 "object",
				"propertyNames":        object{"pattern": variableName},
				"additionalProperties": object{"type": []string{"string", "number", "boolean", "null"}},
			}
		},
		read: func(r *reader, at place) {
			*field = map[string]string{}
			for name, value := range r.pairs(at) {
				if !variableForm.In(name.node.Value) {
					r.report(name, "%s cannot set %.40q; a variable's name has only letters, digits and _", at.path, name.node.Value)
				} else if text, ok := anyText.read(r, value); ok {
					(*field)[name.node.Value] = text
				}
			}
		},
	}
}

const variableName = `^[A-Za-z_][A-Za-z0-9_]*$`

var variableForm = lazy.Compile(variableName)
