// Package graph executes GraphQL requests against tables of fields, with the limits and error shapes of GitHub's API.
// It may import the GraphQL parser, and knows nothing of repositories.
package graph

import (
	"fmt"
	"maps"
)

// An Object is a value of a GraphQL object type. A nil *Object is null.
type Object struct {
	// Type may be empty where the schema allows only one.
	Type   string
	Fields Fields
}

// Fields maps a field's name to its value, or to a func() any or func(*Args) any that works the value out.
//
// A value is a scalar, a time.Time (null when zero), an *Object, a slice of values, nil, or an error. An *Error is
// sent to the client beside the partial data; any other error is a fault of the request or of the tables.
type Fields map[string]any

// New returns an object with the fields of all the tables.
func New(typeName string, tables ...Fields) *Object {
	object := &Object{Type: typeName, Fields: Fields{}}
	for _, table := range tables {
		maps.Copy(object.Fields, table)
	}
	return object
}

// Lazy puts off view(value) until the field is asked for, so that objects can refer to each other.
func Lazy[T any](view func(T) *Object, value T) func() any {
	return func() any { return view(value) }
}

// List returns the view of each item.
func List[T any](items []T, view func(T) *Object) []*Object {
	objects := make([]*Object, len(items))
	for i, item := range items {
		objects[i] = view(item)
	}
	return objects
}

// OrNull returns value, or null if it is its type's zero value.
func OrNull[T comparable](value T) any {
	var zero T
	if value == zero {
		return nil
	}
	return value
}

// An Error is one entry of a response's "errors".
type Error struct {
	Type    string `json:"type,omitempty"`
	Path    []any  `json:"path,omitempty"`
	Message string `json:"message"`
}

func (e *Error) Error() string { return e.Message }

// NotFound is the error for something that does not exist.
func NotFound(format string, args ...any) *Error {
	return &Error{Type: "NOT_FOUND", Message: fmt.Sprintf(format, args...)}
}
