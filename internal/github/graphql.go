package github

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/shurcooL/githubv4"
	"golang.org/x/sync/errgroup"
)

// variables is githubv4's own type for them.
type variables = map[string]any

// fault is one entry of a GraphQL answer's errors.
type fault struct {
	Type    string
	Message string
	Path    []json.RawMessage // names and indexes
}

type faultsKey struct{}

func (f fault) isRateLimit() bool { return strings.HasPrefix(f.Type, "RATE_LIMIT") }

// fields is the fault's path without the indexes.
func (f fault) fields() []string {
	var names []string
	for _, step := range f.Path {
		var name string
		if json.Unmarshal(step, &name) == nil {
			names = append(names, name)
		}
	}
	return names
}

func (f fault) err() *Error {
	switch f.Type {
	case "NOT_FOUND":
		return &Error{Kind: NotFound, Message: f.Message}
	case "FORBIDDEN", "INSUFFICIENT_SCOPES", "UNPROCESSABLE":
		return &Error{Kind: Refused, Message: f.Message}
	default:
		return &Error{Kind: Transient, Message: f.Message}
	}
}

// collecting runs a GraphQL call. Data can come with faults beside it, and it
// is for the caller to say whether what is left will do.
func collecting(ctx context.Context, call func(context.Context) error) ([]fault, error) {
	var faults []fault
	err := call(context.WithValue(ctx, faultsKey{}, &faults))
	if i := slices.IndexFunc(faults, func(f fault) bool { return len(f.Path) == 0 }); i >= 0 && !Is(err, RateLimited) {
		return nil, faults[i].err()
	}
	if len(faults) > 0 && err != nil && err.Error() == faults[0].Message {
		return faults, nil
	}
	return nil, err
}

// queryPartly fills what it can of q.
func (c *Client) queryPartly(ctx context.Context, q any, vars variables) ([]fault, error) {
	return collecting(ctx, func(ctx context.Context) error { return c.queries.Query(ctx, q, vars) })
}

// query fills all of q, or fails.
func (c *Client) query(ctx context.Context, q any, vars variables) error {
	faults, err := c.queryPartly(ctx, q, vars)
	if len(faults) > 0 {
		return faults[0].err()
	}
	return err
}

// repositoryVariables names the repository, beside the given variables.
func (c *Client) repositoryVariables(vars variables) variables {
	vars["owner"], vars["name"] = githubv4.String(c.owner), githubv4.String(c.name)
	return vars
}

// page is the part of a connection that has been read.
type page[T any] struct {
	PageInfo struct {
		HasNextPage bool
		EndCursor   string
	}
	Nodes []T
}

// job is a part of a reading that can run beside the others. It is nil if there is nothing to do.
type job func(context.Context) error

// SideBySide stays well below GitHub's limit on concurrent requests.
const SideBySide = 4

func together(ctx context.Context, jobs ...job) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(SideBySide)
	for _, do := range jobs {
		if do != nil {
			group.Go(func() error { return do(ctx) })
		}
	}
	return group.Wait()
}

// rest reads a connection to its end. It is the field of the given node, which
// is of the given type, and args are its arguments other than for paging.
func (p *page[T]) rest(c *Client, node, typeName, field, args string) job {
	if !p.PageInfo.HasNextPage {
		return nil
	}
	// githubv4 takes a query's text from struct tags, so this one's type is made to measure.
	query := reflect.TypeFor[page[T]]()
	for _, tag := range []string{field + "(first: 100, after: $after" + args + ")", "... on " + typeName, "node(id: $id)"} {
		query = reflect.StructOf([]reflect.StructField{{Name: "In", Type: query, Tag: graphqlTag(tag)}})
	}
	return func(ctx context.Context) error {
		for p.PageInfo.HasNextPage {
			q, vars := reflect.New(query), variables{"id": githubv4.ID(node), "after": githubv4.String(p.PageInfo.EndCursor)}
			if err := c.query(ctx, q.Interface(), vars); err != nil {
				return fmt.Errorf("read more %s: %w", field, err)
			}
			next, _ := reflect.TypeAssert[page[T]](q.Elem().FieldByIndex([]int{0, 0, 0}))
			p.Nodes, p.PageInfo = append(p.Nodes, next.Nodes...), next.PageInfo
		}
		return nil
	}
}

func graphqlTag(selection string) reflect.StructTag {
	return reflect.StructTag(fmt.Sprintf("graphql:%q", selection))
}
