package github

import (
	"context"
	"path"
	"strconv"

	rest "github.com/google/go-github/v66/github"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/text"
)

// SetStatus writes our status on a commit.
func (c *Client) SetStatus(ctx context.Context, commit pull.Commit, state pull.StatusState, description text.Safe, url string) error {
	status := &rest.RepoStatus{Context: new(pull.StatusContext), State: new(string(state)), Description: new(description.String())}
	if url != "" {
		status.TargetURL = &url
	}
	_, _, err := c.writes.Repositories.CreateStatus(ctx, c.owner, c.name, string(commit), status)
	return during("set the status", err)
}

// RequestReview asks people, or a bot, for a review. Those already asked stay asked.
func (c *Client) RequestReview(ctx context.Context, number int, logins ...string) error {
	_, _, err := c.writes.PullRequests.RequestReviewers(ctx, c.owner, c.name, number, rest.ReviewersRequest{Reviewers: logins})
	return during("request a review", err)
}

// Dispatch starts our own workflow on a branch, with a number as the named input.
func (c *Client) Dispatch(ctx context.Context, branch, input string, number int) error {
	event := rest.CreateWorkflowDispatchEventRequest{Ref: branch, Inputs: map[string]any{input: strconv.Itoa(number)}}
	_, err := c.writes.Actions.CreateWorkflowDispatchEventByFileName(ctx, c.owner, c.name, path.Base(c.opts.Workflow), event)
	return during("start "+c.opts.Workflow+", which needs `actions: write` and a `workflow_dispatch` input named `"+input+"`", err)
}
