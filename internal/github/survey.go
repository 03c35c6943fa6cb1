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
	// Ended takes the latest to be closed or merged, in place of the open ones.
	Ended bool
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
	var survey Survey
	vars := c.readingVariables(variables{"head": optional(filter.Head), "base": optional(filter.Base), "after": optional("")})
	vars["size"] = fullPage
	vars["states"] = []githubv4.PullRequestState{githubv4.PullRequestStateOpen}
	vars["order"] = githubv4.IssueOrder{Field: githubv4.IssueOrderFieldCreatedAt, Direction: githubv4.OrderDirectionAsc}
	if filter.Ended {
		vars["states"] = []githubv4.PullRequestState{githubv4.PullRequestStateMerged, githubv4.PullRequestStateClosed}
		vars["order"] = githubv4.IssueOrder{Field: githubv4.IssueOrderFieldUpdatedAt, Direction: githubv4.OrderDirectionDesc}
	}
	for {
		var q struct {
			Viewer     viewerNode
			Repository struct {
				repositoryNode
				PullRequests page[pullNode[reviewOutline, threadOutline, checkOutline]] `graphql:"pullRequests(first: $size, after: $after, states: $states, orderBy: $order, headRefName: $head, baseRefName: $base)"`
			} `graphql:"repository(owner: $owner, name: $name)"`
		}
		faults, err := c.queryPartly(ctx, &q, vars)
		var missing []string
		if err == nil {
			missing, err = gaps(faults)
		}
		if Is(err, Transient) && vars["size"] == fullPage {
			vars["size"] = smallPage
			continue
		}
		if err != nil {
			return Survey{}, during("list the pull requests", err)
		}
		found := q.Repository.PullRequests
		survey.Repository, survey.Whole = q.Repository.value(q.Viewer), filter.Ended || !found.PageInfo.HasNextPage
		for _, node := range found.Nodes {
			if node.Number == 0 {
				continue // a fault took the whole node
			}
			outline, err := node.read(ctx, c, survey.Repository)
			if err != nil {
				return Survey{}, during("list the pull requests", err)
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

// Touched reads the first comments of each pull request and issue, open or not, that has changed since a time.
func (c *Client) Touched(ctx context.Context, since time.Time) (map[int][]pull.Comment, error) {
	type recent = page[struct {
		Number    int
		UpdatedAt time.Time
		Comments  page[commentNode] `graphql:"comments(first: 50)"`
	}]
	comments := map[int][]pull.Comment{}
	vars := c.repositoryVariables(variables{"pulls": optional(""), "issues": optional("")})
	for more := true; more; {
		var q struct {
			Repository struct {
				Pulls  recent `graphql:"pullRequests(first: 50, after: $pulls, orderBy: {field: UPDATED_AT, direction: DESC})"`
				Issues recent `graphql:"issues(first: 50, after: $issues, orderBy: {field: UPDATED_AT, direction: DESC})"`
			} `graphql:"repository(owner: $owner, name: $name)"`
		}
		if err := c.query(ctx, &q, vars); err != nil {
			return nil, during("list today's pull requests and issues", err)
		}
		more = false
		for cursor, found := range map[string]recent{"pulls": q.Repository.Pulls, "issues": q.Repository.Issues} {
			for _, node := range found.Nodes {
				comments[node.Number] = values(node.Comments)
			}
			if found.PageInfo.HasNextPage && !found.Nodes[len(found.Nodes)-1].UpdatedAt.Before(since) {
				vars[cursor], more = optional(found.PageInfo.EndCursor), true
			}
		}
	}
	return comments, nil
}

// optional is a nullable string variable.
func optional(s string) *githubv4.String {
	if s == "" {
		return nil
	}
	return new(githubv4.String(s))
}
