package github

import (
	"context"
	"fmt"
	"reflect"
	"strings"

	rest "github.com/google/go-github/v66/github"
	"github.com/shurcooL/githubv4"
	"golang.org/x/sync/errgroup"

	"github.com/org/pr-autopilot/internal/pull"
)

// page is the part of a connection that has been read.
type page[N any] struct {
	PageInfo struct {
		HasNextPage bool
		EndCursor   string
	}
	Nodes []N
}

// maxItems is the most threads, reviews or checks that a pull request may have. Each read of so many takes fifty requests.
const maxItems = 5000

// boundedPage is the page of a connection that is read no further if it is too long.
type boundedPage[N any] struct {
	page[N]
	TotalCount int
}

func (p *boundedPage[N]) hasMore() bool { return p.TotalCount <= maxItems && p.page.hasMore() }

// excess is the gap that the bound leaves, if any.
func (p *boundedPage[N]) excess(items string) pull.Gaps {
	if p.TotalCount <= maxItems {
		return nil
	}
	return pull.Gaps{{What: fmt.Sprintf("its %d %s, as the limit is %d", p.TotalCount, items, maxItems), Remedy: "Open a new pull request in its place"}}
}

// values converts a connection's nodes.
func values[V any, N interface{ value() V }](nodes []N) []V {
	var converted []V
	for _, n := range nodes {
		converted = append(converted, n.value())
	}
	return converted
}

// connection is a page of any kind of node.
type connection interface {
	hasMore() bool
	readOn(ctx context.Context, c *Client, in parent, selection string) error
}

// parent is a node with connections.
type parent struct {
	typeName string
	id       pull.NodeID
	// selection points to the struct whose fields they are.
	selection any
}

// SideBySide stays well below GitHub's limit on concurrent requests.
const SideBySide = 4

// finish reads to its end each connection that is a field of one of the parents.
func (c *Client) finish(ctx context.Context, parents ...parent) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(SideBySide)
	for _, in := range parents {
		fields := reflect.ValueOf(in.selection).Elem()
		for _, field := range reflect.VisibleFields(fields.Type()) {
			if !field.IsExported() {
				continue
			}
			if conn, ok := reflect.TypeAssert[connection](fields.FieldByIndex(field.Index).Addr()); ok && conn.hasMore() {
				group.Go(func() error { return conn.readOn(ctx, c, in, field.Tag.Get("graphql")) })
			}
		}
	}
	return group.Wait()
}

func (p *page[N]) hasMore() bool { return p.PageInfo.HasNextPage }

// readOn asks for the later pages in the words that asked for the first.
func (p *page[N]) readOn(ctx context.Context, c *Client, in parent, selection string) error {
	field, arguments, _ := strings.Cut(selection, "(")
	query := reflect.TypeFor[page[N]]()
	for _, text := range []string{field + "(after: $after, " + arguments, "... on " + in.typeName, "node(id: $id)"} {
		query = reflect.StructOf([]reflect.StructField{selecting("In", text, query)})
	}
	for p.hasMore() {
		q, vars := reflect.New(query), variables{"id": githubv4.ID(string(in.id)), "after": githubv4.String(p.PageInfo.EndCursor)}
		if err := c.query(ctx, q.Interface(), vars); err != nil {
			return during("read more "+field, err)
		}
		next, _ := reflect.TypeAssert[page[N]](q.Elem().FieldByIndex([]int{0, 0, 0}))
		p.Nodes, p.PageInfo = append(p.Nodes, next.Nodes...), next.PageInfo
	}
	return nil
}

// everyPage reads a list of the REST API to its end.
func everyPage[T any](list func(rest.ListOptions) ([]T, *rest.Response, error)) ([]T, error) {
	var all []T
	for opts := (rest.ListOptions{PerPage: 100}); ; {
		items, resp, err := list(opts)
		if err != nil {
			return nil, err
		}
		all = append(all, items...)
		if opts.Page = resp.NextPage; opts.Page == 0 {
			return all, nil
		}
	}
}
