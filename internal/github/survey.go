package github

import (
	"context"
	"time"

	"github.com/shurcooL/githubv4"

	"github.com/org/pr-autopilot/internal/pull"
)

// Filter narrows a survey. Its zero value takes every open pull request.
type Filter struct {
	Head, Base string // branch names
}

// Survey reads the outlines of open pull requests. It stops early rather than
// use up the rate limit, and reports whether it got to the end.
func (c *Client) Survey(ctx context.Context, filter Filter) (outlines []pull.Snapshot, whole bool, err error) {
	vars := c.readingVariables(variables{"head": optional(filter.Head), "base": optional(filter.Base), "after": optional("")})
	for {
		var q struct {
			Viewer     viewerNode
			Repository struct {
				repositoryNode
				// More to a page would risk GitHub's limit of ten seconds on a query.
				PullRequests page[pullNode[reviewOutline, threadOutline, checkOutline]] `graphql:"pullRequests(first: 25, after: $after, states: [OPEN], headRefName: $head, baseRefName: $base)"`
			} `graphql:"repository(owner: $owner, name: $name)"`
		}
		faults, err := c.queryPartly(ctx, &q, vars)
		var missing []string
		if err == nil {
			missing, err = gaps(faults)
		}
		if err != nil {
			return nil, false, during("list the pull requests", err)
		}
		found := q.Repository.PullRequests
		for _, node := range found.Nodes {
			if node.Number == 0 {
				continue // a fault took the whole node
			}
			outline, err := node.read(ctx, c, q.Repository.value(q.Viewer))
			if err != nil {
				return nil, false, during("list the pull requests", err)
			}
			outline.Gaps = append(outline.Gaps, missing...)
			outlines = append(outlines, outline)
		}
		if !found.PageInfo.HasNextPage || c.RateLimitLow() {
			return outlines, !found.PageInfo.HasNextPage, nil
		}
		vars["after"] = optional(found.PageInfo.EndCursor)
	}
}

// Touched reads the first comments of each pull request, open or not, that has changed since a time.
func (c *Client) Touched(ctx context.Context, since time.Time) (map[int][]pull.Comment, error) {
	comments := map[int][]pull.Comment{}
	vars := c.repositoryVariables(variables{"after": optional("")})
	for {
		var q struct {
			Repository struct {
				PullRequests page[struct {
					Number    int
					UpdatedAt time.Time
					Comments  page[commentNode] `graphql:"comments(first: 50)"`
				}] `graphql:"pullRequests(first: 50, after: $after, orderBy: {field: UPDATED_AT, direction: DESC})"`
			} `graphql:"repository(owner: $owner, name: $name)"`
		}
		if err := c.query(ctx, &q, vars); err != nil {
			return nil, during("list today's pull requests", err)
		}
		found := q.Repository.PullRequests
		for _, node := range found.Nodes {
			if node.UpdatedAt.Before(since) {
				return comments, nil
			}
			comments[node.Number] = values(node.Comments)
		}
		if !found.PageInfo.HasNextPage {
			return comments, nil
		}
		vars["after"] = optional(found.PageInfo.EndCursor)
	}
}

// optional is a nullable string variable.
func optional(s string) *githubv4.String {
	if s == "" {
		return nil
	}
	return new(githubv4.String(s))
}
