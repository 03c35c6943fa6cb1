package graph

import (
	"fmt"
	"strconv"
)

// Args holds a field's arguments, or an input object's fields. It notes which were read: one that a resolver ignores
// would give an answer that GitHub does not.
type Args struct {
	values map[string]any
	unread map[string]bool
	inputs []*Args
}

func (a *Args) read(name string) any {
	delete(a.unread, name)
	return a.values[name]
}

// Has reports whether the argument has a value other than null.
func (a *Args) Has(name string) bool { return a.values[name] != nil }

// String returns a string, ID or enum argument, or "".
func (a *Args) String(name string) string {
	if value := a.read(name); value != nil {
		return fmt.Sprint(value)
	}
	return ""
}

// Int returns an integer argument, or 0.
func (a *Args) Int(name string) int {
	n, _ := strconv.Atoi(a.String(name))
	return n
}

// Strings returns a list of strings, IDs or enums. GraphQL lets one value stand for a list of one.
func (a *Args) Strings(name string) []string {
	switch value := a.read(name).(type) {
	case nil:
		return nil
	case []string:
		return value
	case []any:
		list := make([]string, len(value))
		for i, item := range value {
			list[i] = fmt.Sprint(item)
		}
		return list
	default:
		return []string{fmt.Sprint(value)}
	}
}

// Input returns the fields of an input object. They are all absent if it is.
func (a *Args) Input(name string) *Args {
	return a.input(a.read(name))
}

// Inputs returns a list of input objects.
func (a *Args) Inputs(name string) []*Args {
	list, _ := a.read(name).([]any)
	inputs := make([]*Args, len(list))
	for i, item := range list {
		inputs[i] = a.input(item)
	}
	return inputs
}

func (a *Args) input(object any) *Args {
	values, _ := object.(map[string]any)
	input := &Args{values: values, unread: map[string]bool{}}
	for field := range values {
		input.unread[field] = true
	}
	a.inputs = append(a.inputs, input)
	return input
}

// ignored lists the arguments that were given and never read.
func (a *Args) ignored() []string {
	var names []string
	for name := range a.unread {
		if a.Has(name) {
			names = append(names, name)
		}
	}
	for _, input := range a.inputs {
		names = append(names, input.ignored()...)
	}
	return names
}
