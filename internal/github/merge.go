package github

import (
	"context"
	"strings"

	rest "github.com/google/go-github/v66/github"
	"github.com/shurcooL/githubv4"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/pull"
)

// Merging reads how a pull request could be merged.
func (c *Client) Merging(ctx context.Context, number int) (pull.Merging, error) {
	var settings struct {
		Repository struct {
			SquashMergeAllowed, MergeCommitAllowed, RebaseMergeAllowed bool
			PullRequest                                                struct{ IsMergeQueueEnabled bool } `graphql:"pullRequest(number: $number)"`
		} `graphql:"repository(owner: $owner, name: $name)"`
	}
	// An Enterprise server from before stacks refuses any query that asks about them.
	var stack struct {
		Repository struct {
			PullRequest struct{ StackEntry struct{ Position int } } `graphql:"pullRequest(number: $number)"`
		} `graphql:"repository(owner: $owner, name: $name)"`
	}
	vars := c.repositoryVariables(variables{"number": githubv4.Int(number)})
	err := together(ctx,
		func(ctx context.Context) error { return c.query(ctx, &settings, vars) },
		func(ctx context.Context) error {
			if err := c.query(ctx, &stack, vars); err != nil && !strings.Contains(err.Error(), "'stackEntry' doesn't exist") {
				return err
			}
			return nil
		})
	repo := settings.Repository
	m := pull.Merging{Queue: repo.PullRequest.IsMergeQueueEnabled, Stacked: stack.Repository.PullRequest.StackEntry.Position > 1}
	for method, allowed := range map[config.MergeMethod]bool{
		config.Squash: repo.SquashMergeAllowed, config.MergeCommit: repo.MergeCommitAllowed, config.Rebase: repo.RebaseMergeAllowed,
	} {
		if allowed {
			m.Methods = append(m.Methods, string(method))
		}
	}
	return m, during("read the merge settings", err)
}

// Merge merges a pull request if its head is still the given one.
func (c *Client) Merge(ctx context.Context, number int, head pull.Commit, method config.MergeMethod) error {
	_, _, err := c.writes.PullRequests.Merge(ctx, c.owner, c.name, number, "", &rest.PullRequestOptions{SHA: string(head), MergeMethod: string(method)})
	if err != nil && strings.Contains(err.Error(), "Base branch was modified") {
		return &Error{Kind: Transient, Message: "another merge into the base came first"}
	}
	return during("GitHub refused the merge", err)
}

// Enqueue puts a pull request in the merge queue if its head is still the given one.
func Enqueue(id pull.NodeID, head pull.Commit) Mutation {
	return Mutation{"enqueuePullRequest", githubv4.EnqueuePullRequestInput{PullRequestID: id, ExpectedHeadOid: new(githubv4.GitObjectID(head))}}
}

// Dequeue takes a pull request out of the merge queue.
func Dequeue(id pull.NodeID) Mutation {
	return Mutation{"dequeuePullRequest", githubv4.DequeuePullRequestInput{ID: id}}
}
