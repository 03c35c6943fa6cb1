package graph

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/vektah/gqlparser/v2/ast"
)

// A Response is the body of an answer.
type Response struct {
	Data   any      `json:"data,omitempty"`
	Errors []*Error `json:"errors,omitempty"`
}

// Execute runs the request from root, one field after another. A field that is named in broken answers with that
// error. The returned error lists what the tables do not implement or got wrong; the response says so too.
func (r *Request) Execute(root *Object, broken map[string]*Error) (Response, error) {
	rootType := r.schema.Query
	if r.IsMutation() {
		rootType = r.schema.Mutation
	}
	e := &execution{Request: r, broken: broken}
	data := e.object(root, rootType, r.operation.SelectionSet, nil)
	return Response{Data: data, Errors: e.errors}, errors.Join(e.faults...)
}

type execution struct {
	*Request
	broken map[string]*Error
	errors []*Error
	faults []error
}

// object returns nil if a field that may not be null failed, so that the null moves up to the nearest place for it.
func (e *execution) object(o *Object, of *ast.Definition, set ast.SelectionSet, path []any) any {
	fields := e.collect(set, of)
	result := map[string]any{}
	for _, field := range fields {
		if _, done := result[field.Alias]; done {
			continue
		}
		var merged ast.SelectionSet
		for _, other := range fields {
			if other.Alias == field.Alias {
				merged = append(merged, other.SelectionSet...)
			}
		}
		if field.Name == "__typename" {
			result[field.Alias] = of.Name
			continue
		}
		fieldType := field.Definition.Type
		value := e.complete(e.resolve(o, of, field), fieldType, merged, append(path, field.Alias))
		if value == nil && fieldType.NonNull {
			return nil
		}
		result[field.Alias] = value
	}
	return result
}

func (e *execution) resolve(o *Object, of *ast.Definition, field *ast.Field) any {
	if err := e.broken[field.Name]; err != nil {
		return err
	}
	value, ok := o.Fields[field.Name]
	if !ok {
		return fmt.Errorf("the simulator does not implement %s.%s", of.Name, field.Name)
	}
	args := e.arguments(field)
	switch resolver := value.(type) {
	case func() any:
		value = resolver()
	case func(*Args) any:
		value = resolver(args)
	}
	if _, failed := value.(error); !failed {
		if ignored := args.ignored(); len(ignored) > 0 {
			slices.Sort(ignored)
			return fmt.Errorf("the simulator does not implement the arguments %v of %s.%s", ignored, of.Name, field.Name)
		}
	}
	return value
}

func (e *execution) complete(value any, t *ast.Type, set ast.SelectionSet, path []any) any {
	if err, failed := value.(error); failed {
		return e.fail(err, path)
	}
	if value == nil || value == (*Object)(nil) || value == (time.Time{}) {
		if t.NonNull {
			return e.fail(fmt.Errorf("the simulator has no value for %v, which may not be null", path), path)
		}
		return nil
	}
	if t.Elem != nil {
		return e.list(reflect.ValueOf(value), t.Elem, set, path)
	}

	of := e.schema.Types[t.NamedType]
	switch value := value.(type) {
	case *Object:
		if value.Type != "" {
			of = e.schema.Types[value.Type]
		}
		if of == nil || of.Kind != ast.Object || !e.isA(of, t.NamedType) {
			return e.fail(fmt.Errorf("the simulator has a %q where the schema has a %s", value.Type, t.NamedType), path)
		}
		return e.object(value, of, set, path)
	case time.Time:
		return value.UTC().Format(time.RFC3339)
	}
	if of.Kind == ast.Enum && of.EnumValues.ForName(fmt.Sprint(value)) == nil {
		return e.fail(fmt.Errorf("the simulator has %q, which is no %s", value, of.Name), path)
	}
	if of.Name == "BigInt" {
		return fmt.Sprint(value)
	}
	return value
}

func (e *execution) list(items reflect.Value, t *ast.Type, set ast.SelectionSet, path []any) any {
	result := make([]any, items.Len())
	for i := range result {
		result[i] = e.complete(items.Index(i).Interface(), t, set, append(path, i))
		if result[i] == nil && t.NonNull {
			return nil
		}
	}
	return result
}

// fail records err and returns the null that takes the value's place.
func (e *execution) fail(err error, path []any) any {
	entry := &Error{Message: err.Error(), Path: slices.Clone(path)}
	if expected, ok := errors.AsType[*Error](err); ok {
		entry.Type = expected.Type
	} else if !slices.ContainsFunc(e.faults, func(seen error) bool { return seen.Error() == err.Error() }) {
		e.faults = append(e.faults, err)
	}
	e.errors = append(e.errors, entry)
	return nil
}
