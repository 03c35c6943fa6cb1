package github

import (
	"context"
	"slices"
	"time"

	"github.com/shurcooL/githubv4"

	"github.com/org/pr-autopilot/internal/pull"
)

// Filter narrows a survey. Its zero value takes every open pull request.
type Filter struct {
	Head, Base string // branch names
	// Ended takes the latest to be closed or merged, in place of the open ones.
	Ended bool
}

func (f Filter) variables() variables {
	vars := variables{
		"head": optional(f.Head), "base": optional(f.Base),
		"states": []githubv4.PullRequestState{githubv4.PullRequestStateOpen},
		"order":  githubv4.IssueOrder{Field: githubv4.IssueOrderFieldCreatedAt, Direction: githubv4.OrderDirectionAsc},
	}
	if f.Ended {
		vars["states"] = []githubv4.PullRequestState{githubv4.PullRequestStateMerged, githubv4.PullRequestStateClosed}
		vars["order"] = githubv4.IssueOrder{Field: githubv4.IssueOrderFieldUpdatedAt, Direction: githubv4.OrderDirectionDesc}
	}
	return vars
}

// Survey is the outlines of pull requests.
type Survey struct {
	Repository pull.Repository
	Outlines   []pull.Snapshot
	// Whole is false if it stopped early, rather than use up the rate limit.
	Whole bool
}

// GitHub gives a query ten seconds, which on a busy repository is too little for a full page.
const fullPage, smallPage = githubv4.Int(25), githubv4.Int(5)

// Survey looks over pull requests.
func (c *Client) Survey(ctx context.Context, filter Filter) (Survey, error) {
	const doing = "list the pull requests"
	var survey Survey
	heads := openHeads{client: c}
	vars := c.readingVariables(filter.variables())
	vars["size"], vars["after"] = fullPage, optional("")
	for {
		var q reading[struct {
			Pulls page[pullOutline] `graphql:"pullRequests(first: $size, after: $after, states: $states, orderBy: $order, headRefName: $head, baseRefName: $base)"`
		}]
		missing, err := gaps(c.queryPartly(ctx, &q, vars))
		if Is(err, Transient) && vars["size"] == fullPage {
			vars["size"] = smallPage
			continue
		}
		if err != nil {
			return Survey{}, during(doing, err)
		}
		found := q.Repository.Selected.Pulls
		survey.Repository, survey.Whole = q.repository(), filter.Ended || !found.hasMore()
		for _, node := range found.Nodes {
			if node.Number == 0 {
				continue // a fault took the whole node
			}
			outline, err := node.read(ctx, c, survey.Repository)
			if err == nil {
				err = heads.complete(ctx, &outline)
			}
			if err != nil {
				return Survey{}, during(doing, err)
			}
			outline.Gaps = append(outline.Gaps, missing...)
			survey.Outlines = append(survey.Outlines, outline)
		}
		if survey.Whole || c.RateLimitLow() {
			return survey, nil
		}
		vars["after"] = optional(found.PageInfo.EndCursor)
	}
}

// SurveyIssues reads the outlines of the open issues with a label, oldest first, and if asked the ten closed ones that changed last.
func (c *Client) SurveyIssues(ctx context.Context, label string, closed bool) ([]pull.Snapshot, error) {
	const doing = "list the labelled issues"
	var outlines []pull.Snapshot
	vars := c.readingVariables(variables{"label": githubv4.String(label), "closed": githubv4.Boolean(closed), "after": optional("")})
	for {
		var q reading[struct {
			Issues page[issueOutline]             `graphql:"issues(first: 25, after: $after, states: [OPEN], labels: [$label], orderBy: {field: CREATED_AT, direction: ASC})"`
			Closed struct{ Nodes []issueOutline } `graphql:"closed: issues(first: 10, states: [CLOSED], labels: [$label], orderBy: {field: UPDATED_AT, direction: DESC}) @include(if: $closed)"`
		}]
		if err := c.query(ctx, &q, vars); err != nil {
			return nil, during(doing, err)
		}
		found := q.Repository.Selected.Issues
		for _, node := range slices.Concat(q.Repository.Selected.Closed.Nodes, found.Nodes) {
			if err := c.finish(ctx, parent{"Issue", node.ID, &node}); err != nil {
				return nil, during(doing, err)
			}
			outlines = append(outlines, node.snapshot(q.repository()))
		}
		if !found.hasMore() {
			return outlines, nil
		}
		vars["after"], vars["closed"] = optional(found.PageInfo.EndCursor), githubv4.Boolean(false)
	}
}

type touchedNode struct {
	Typename  string `graphql:"__typename"`
	ID        pull.NodeID
	Number    int
	UpdatedAt time.Time
	Comments  page[commentNode] `graphql:"comments(first: 100)"`
}

// Touched reads the comments of each pull request and issue, open or not, that has changed since a time.
func (c *Client) Touched(ctx context.Context, since time.Time) (map[int][]pull.Comment, error) {
	const doing = "list today's pull requests and issues"
	comments := map[int][]pull.Comment{}
	vars := c.repositoryVariables(variables{"pulls": optional(""), "issues": optional("")})
	for more := true; more; {
		var q inRepository[struct {
			Pulls  page[touchedNode] `graphql:"pullRequests(first: 50, after: $pulls, orderBy: {field: UPDATED_AT, direction: DESC})"`
			Issues page[touchedNode] `graphql:"issues(first: 50, after: $issues, orderBy: {field: UPDATED_AT, direction: DESC})"`
		}]
		if err := c.query(ctx, &q, vars); err != nil {
			return nil, during(doing, err)
		}
		more = false
		for cursor, found := range map[string]page[touchedNode]{"pulls": q.Repository.Pulls, "issues": q.Repository.Issues} {
			var oldest time.Time
			for _, node := range found.Nodes {
				if oldest = node.UpdatedAt; !oldest.Before(since) {
					if err := c.finish(ctx, parent{node.Typename, node.ID, &node}); err != nil {
						return nil, during(doing, err)
					}
				}
				comments[node.Number] = values(node.Comments.Nodes)
			}
			if found.hasMore() && !oldest.Before(since) {
				vars[cursor], more = optional(found.PageInfo.EndCursor), true
			}
		}
	}
	return comments, nil
}
