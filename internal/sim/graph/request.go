package graph

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/validator"
)

const (
	maxPage  = 100
	maxNodes = 500_000
)

// A Request is a valid operation, ready to execute.
type Request struct {
	// nodes is the most that the answer could hold, and fetches how many connections it could take.
	nodes, fetches int
	schema         *ast.Schema
	operation      *ast.OperationDefinition
	variables      map[string]any
}

// Parse reads the JSON body of a request, and checks it against the schema and GitHub's limits.
func Parse(schema *ast.Schema, body []byte) (*Request, error) {
	var sent struct {
		Query         string
		OperationName string
		Variables     map[string]any
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.UseNumber()
	if err := decoder.Decode(&sent); err != nil {
		return nil, fmt.Errorf("parse the request's JSON: %w", err)
	}
	document, problems := gqlparser.LoadQueryWithRules(schema, sent.Query, nil)
	if len(problems) > 0 {
		return nil, problems
	}
	r := &Request{schema: schema, operation: document.Operations.ForName(sent.OperationName)}
	if r.operation == nil {
		return nil, errors.New("the request does not say which operation to run")
	}
	var err error
	if r.variables, err = validator.VariableValues(schema, r.operation, sent.Variables); err != nil {
		return nil, err
	}
	if err := r.measure(r.operation.SelectionSet, 1); err != nil {
		return nil, err
	}
	if r.nodes > maxNodes {
		return nil, fmt.Errorf("this query requests up to %d possible nodes, which exceeds the maximum limit of %d", r.nodes, maxNodes)
	}
	return r, nil
}

// IsMutation reports whether the request writes.
func (r *Request) IsMutation() bool { return r.operation.Operation == ast.Mutation }

// Cost is the request's price in rate limit points.
func (r *Request) Cost() int { return max(1, (r.fetches+50)/100) }

// String names the operation by its top fields, as in "mutation addComment addReaction".
func (r *Request) String() string {
	words := []string{string(r.operation.Operation)}
	for _, name := range r.Fields() {
		if !slices.Contains(words, name) {
			words = append(words, name)
		}
	}
	return strings.Join(words, " ")
}

// Fields names the operation's top fields, each as often as it is asked for.
func (r *Request) Fields() []string {
	var names []string
	for _, field := range r.collect(r.operation.SelectionSet, nil) {
		names = append(names, field.Name)
	}
	return names
}

// measure counts nodes and fetches as GitHub does: before it runs anything, and as if every page were full.
func (r *Request) measure(set ast.SelectionSet, parents int) error {
	for _, field := range r.collect(set, nil) {
		children := parents
		if field.Definition.Arguments.ForName("first") != nil && strings.HasSuffix(field.Definition.Type.Name(), "Connection") {
			size, err := r.pageSize(field)
			if err != nil {
				return err
			}
			children *= size
			r.fetches += parents
			r.nodes += children
		}
		if err := r.measure(field.SelectionSet, children); err != nil {
			return err
		}
	}
	return nil
}

func (r *Request) pageSize(field *ast.Field) (int, error) {
	a := r.arguments(field)
	size := a.Int("first") + a.Int("last")
	listed := slices.ContainsFunc(r.collect(field.SelectionSet, nil), func(f *ast.Field) bool {
		return f.Name == "nodes" || f.Name == "edges" || f.Name == "pageInfo"
	})
	switch {
	case a.Has("first") && a.Has("last"):
		return 0, fmt.Errorf("passing both `first` and `last` to paginate the `%s` connection is not supported", field.Name)
	case !a.Has("first") && !a.Has("last") && !listed:
		return 0, nil
	case size < 1 || size > maxPage:
		return 0, fmt.Errorf("the `%s` connection needs a `first` or `last` value from 1 to %d", field.Name, maxPage)
	}
	return size, nil
}

func (r *Request) arguments(field *ast.Field) *Args {
	a := &Args{values: field.ArgumentMap(r.variables), unread: map[string]bool{}}
	for _, given := range field.Arguments {
		a.unread[given.Name] = true
	}
	return a
}

// collect flattens a selection for an object of the given type, or for any type if it is nil.
func (r *Request) collect(set ast.SelectionSet, on *ast.Definition) []*ast.Field {
	var fields []*ast.Field
	for _, selection := range set {
		switch s := selection.(type) {
		case *ast.Field:
			if r.included(s.Directives) {
				fields = append(fields, s)
			}
		case *ast.InlineFragment:
			if r.included(s.Directives) && r.isA(on, s.TypeCondition) {
				fields = append(fields, r.collect(s.SelectionSet, on)...)
			}
		case *ast.FragmentSpread:
			if r.included(s.Directives) && r.isA(on, s.Definition.TypeCondition) {
				fields = append(fields, r.collect(s.Definition.SelectionSet, on)...)
			}
		}
	}
	return fields
}

func (r *Request) included(directives ast.DirectiveList) bool {
	holds := func(d *ast.Directive) bool { return d.ArgumentMap(r.variables)["if"] == true }
	skip, include := directives.ForName("skip"), directives.ForName("include")
	return (skip == nil || !holds(skip)) && (include == nil || holds(include))
}

func (r *Request) isA(object *ast.Definition, name string) bool {
	return object == nil || name == "" || object.Name == name || slices.Contains(r.schema.PossibleTypes[name], object)
}
