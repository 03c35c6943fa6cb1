package github

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	rest "github.com/google/go-github/v66/github"
	"github.com/shurcooL/githubv4"
	"golang.org/x/sync/errgroup"

	"github.com/org/pr-autopilot/internal/pull"
)

// Merging reads how a pull request could be merged.
func (c *Client) Merging(ctx context.Context, number int) (pull.Merging, error) {
	var q inRepository[struct {
		SquashMergeAllowed bool
		MergeCommitAllowed bool
		RebaseMergeAllowed bool
		PullRequest        struct{ IsMergeQueueEnabled bool } `graphql:"pullRequest(number: $number)"`
	}]
	var position int
	var group errgroup.Group
	group.Go(func() error {
		return c.query(ctx, &q, c.repositoryVariables(variables{"number": githubv4.Int(number)}))
	})
	group.Go(func() (err error) { position, err = c.stackPosition(ctx, number); return err })
	err := group.Wait()

	repo := q.Repository
	m := pull.Merging{Queue: repo.PullRequest.IsMergeQueueEnabled, Stacked: position > 1}
	allowed := map[pull.MergeMethod]bool{
		pull.Squash: repo.SquashMergeAllowed, pull.MergeCommit: repo.MergeCommitAllowed, pull.Rebase: repo.RebaseMergeAllowed,
	}
	m.Methods = slices.DeleteFunc(pull.MergeMethods(), func(method pull.MergeMethod) bool { return !allowed[method] })
	return m, during("read the merge settings", err)
}

// stackPosition counts from 1 at the bottom of a stack, and is 0 outside one. It takes a request
// of its own, since an Enterprise server from before stacks refuses any query that asks about them.
func (c *Client) stackPosition(ctx context.Context, number int) (int, error) {
	var q inRepository[struct {
		PullRequest struct{ StackEntry struct{ Position int } } `graphql:"pullRequest(number: $number)"`
	}]
	err := c.query(ctx, &q, c.repositoryVariables(variables{"number": githubv4.Int(number)}))
	if err != nil && strings.Contains(err.Error(), "'stackEntry' doesn't exist") {
		return 0, nil
	}
	return q.Repository.PullRequest.StackEntry.Position, err
}

// Merge merges a pull request if its head is still the given one.
func (c *Client) Merge(ctx context.Context, number int, head pull.Commit, method pull.MergeMethod) error {
	_, _, err := c.writes.PullRequests.Merge(ctx, c.owner, c.name, number, "", &rest.PullRequestOptions{SHA: string(head), MergeMethod: string(method)})
	if err != nil && strings.Contains(err.Error(), "Base branch was modified") {
		return &Error{Kind: Transient, Message: "another merge into the base came first"}
	}
	if Is(err, Refused) {
		switch position, unread := c.stackPosition(ctx, number); {
		case unread != nil:
			return during("see whether it is in a stack", unread)
		case position == 1:
			err = c.mergeInBackground(ctx, number, head, method)
		}
	}
	if IsRefusal(err) {
		return during("GitHub refused the merge", err)
	}
	return during("merge", err)
}

// mergeInBackground is the only way to merge from a stack. It takes along every pull request
// below, and tells nothing of the outcome. The library is older than it.
func (c *Client) mergeInBackground(ctx context.Context, number int, head pull.Commit, method pull.MergeMethod) error {
	body := map[string]string{"sha": string(head), "merge_method": string(method), "merge_action": "direct_merge"}
	req, err := c.writes.NewRequest(http.MethodPut, fmt.Sprintf("repos/%s/%s/pulls/%d/merge-async", c.owner, c.name, number), body)
	if err != nil {
		return err
	}
	_, err = c.writes.Do(ctx, req, nil)
	if _, accepted := errors.AsType[*rest.AcceptedError](err); accepted {
		return nil
	}
	return err
}

// Enqueue puts a pull request in the merge queue if its head is still the given one.
func Enqueue(id pull.NodeID, head pull.Commit) Mutation {
	return Mutation{"enqueuePullRequest", githubv4.EnqueuePullRequestInput{PullRequestID: id, ExpectedHeadOid: new(githubv4.GitObjectID(head))}}
}

// Dequeue takes a pull request out of the merge queue.
func Dequeue(id pull.NodeID) Mutation {
	return Mutation{"dequeuePullRequest", githubv4.DequeuePullRequestInput{ID: id}}
}
