package github

import (
	"context"
	"fmt"
	"reflect"

	"github.com/shurcooL/githubv4"
)

// githubv4 makes a query from a struct, which is here called a selection, and fills that struct with the answer.
// A selection's type ends in Node, or in Outline if it is the part that a sweep reads.

// variables is githubv4's own type for them.
type variables = map[string]any

// repositoryVariables names the repository, beside the given variables.
func (c *Client) repositoryVariables(vars variables) variables {
	vars["owner"], vars["name"] = githubv4.String(c.owner), githubv4.String(c.name)
	return vars
}

// optional is a nullable string variable.
func optional(s string) *githubv4.String {
	if s == "" {
		return nil
	}
	return new(githubv4.String(s))
}

// inRepository selects from the repository that repositoryVariables names.
type inRepository[S any] struct {
	Repository S `graphql:"repository(owner: $owner, name: $name)"`
}

// query fills all of a selection, or fails.
func (c *Client) query(ctx context.Context, selection any, vars variables) error {
	return whole(c.queryPartly(ctx, selection, vars))
}

// queryPartly fills what it can of a selection.
func (c *Client) queryPartly(ctx context.Context, selection any, vars variables) ([]fault, error) {
	return collecting(ctx, func(ctx context.Context) error { return c.queries.Query(ctx, selection, vars) })
}

// mutate sends writes once. The first takes its input as $input.
func (c *Client) mutate(ctx context.Context, selection any, input githubv4.Input, vars variables) ([]fault, error) {
	return collecting(ctx, func(ctx context.Context) error { return c.mutations.Mutate(ctx, selection, input, vars) })
}

// selecting is a field for a selection whose type has to be made at run time, since a query's text comes from struct tags.
func selecting(name, text string, of reflect.Type) reflect.StructField {
	return reflect.StructField{Name: name, Type: of, Tag: reflect.StructTag(fmt.Sprintf("graphql:%q", text))}
}
