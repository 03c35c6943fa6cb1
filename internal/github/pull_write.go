package github

import (
	"context"

	rest "github.com/google/go-github/v66/github"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/text"
)

// OpenPull opens a pull request, and returns its number.
func (c *Client) OpenPull(ctx context.Context, head, base string, title, body text.Safe) (int, error) {
	opened, _, err := c.writes.PullRequests.Create(ctx, c.owner, c.name, &rest.NewPullRequest{
		Head: &head, Base: &base, Title: new(title.String()), Body: new(body.String()),
	})
	return opened.GetNumber(), during("open a pull request with `"+c.opts.Token.Name+"`", err)
}

// RequestReview asks people, or a bot, for a review. Those already asked stay asked.
func (c *Client) RequestReview(ctx context.Context, number int, logins ...string) error {
	_, _, err := c.writes.PullRequests.RequestReviewers(ctx, c.owner, c.name, number, rest.ReviewersRequest{Reviewers: logins})
	return during("request a review", err)
}

// SetStatus writes our status on a commit.
func (c *Client) SetStatus(ctx context.Context, commit pull.Commit, state pull.StatusState, description text.Safe, url string) error {
	status := &rest.RepoStatus{Context: new(pull.StatusContext), State: new(string(state)), Description: new(description.String())}
	if url != "" {
		status.TargetURL = &url
	}
	_, _, err := c.writes.Repositories.CreateStatus(ctx, c.owner, c.name, string(commit), status)
	return during("set the status", err)
}
