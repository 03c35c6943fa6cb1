package github

import (
	"context"
	"net/url"

	rest "github.com/google/go-github/v66/github"

	"github.com/org/pr-autopilot/internal/text"
)

// Label adds a label, which GitHub makes if the repository lacks it, or takes one off.
func (c *Client) Label(ctx context.Context, number int, name string, add bool) (err error) {
	if add {
		_, _, err = c.writes.Issues.AddLabelsToIssue(ctx, c.owner, c.name, number, []string{name})
	} else {
		_, err = c.writes.Issues.RemoveLabelForIssue(ctx, c.owner, c.name, number, url.PathEscape(name))
	}
	return during("change the label "+name, err)
}

// OpenIssue returns the number of an open issue with this label and body, and opens one if there is none.
func (c *Client) OpenIssue(ctx context.Context, title, body text.Safe, label string) (int, error) {
	recent, _, err := c.reads.Issues.ListByRepo(ctx, c.owner, c.name, &rest.IssueListByRepoOptions{
		Labels: []string{label}, ListOptions: rest.ListOptions{PerPage: 100},
	})
	if err != nil {
		return 0, during("list the issues", err)
	}
	for _, issue := range recent {
		if !issue.IsPullRequest() && issue.GetTitle() == title.String() && issue.GetBody() == body.String() && len(issue.Assignees) == 0 {
			return issue.GetNumber(), nil
		}
	}
	opened, _, err := c.writes.Issues.Create(ctx, c.owner, c.name, &rest.IssueRequest{
		Title: new(title.String()), Body: new(body.String()), Labels: &[]string{label},
	})
	return opened.GetNumber(), during("open an issue for the task", err)
}

// CloseIssue closes an issue as completed.
func (c *Client) CloseIssue(ctx context.Context, number int) error {
	_, _, err := c.writes.Issues.Edit(ctx, c.owner, c.name, number, &rest.IssueRequest{State: new("closed"), StateReason: new("completed")})
	return during("close the issue", err)
}
