package github

import (
	"context"
	"slices"

	"github.com/shurcooL/githubv4"

	"github.com/org/pr-autopilot/internal/pull"
)

// subjectOutline is what pull requests and issues both have.
type subjectOutline struct {
	stampNode
	Number   int
	URL      string
	Title    string
	State    pull.Lifecycle
	Labels   page[labelNode]             `graphql:"labels(first: 100)"`
	Labelled struct{ FilteredCount int } `graphql:"labelled: timelineItems(last: 1, itemTypes: [LABELED_EVENT])"`
	Comments page[commentNode]           `graphql:"comments(first: 100)"`
}

func (n *subjectOutline) snapshot(repo pull.Repository) pull.Snapshot {
	return pull.Snapshot{
		Repository: repo, ID: n.ID, Number: n.Number, URL: n.URL, Title: n.Title, Description: n.value(), Lifecycle: n.State,
		Labels: values(n.Labels.Nodes), Labelled: n.Labelled.FilteredCount, Comments: values(n.Comments.Nodes),
	}
}

// pullNode is what an outline and a snapshot both hold, and so all that the
// fingerprint may use. They differ in how much they take of a review, a thread and a check.
type pullNode[R interface{ value() pull.Review }, T interface{ value() pull.Thread }, C interface{ value() pull.Check }] struct {
	subjectOutline
	Author            actorNode
	IsDraft           bool
	IsCrossRepository bool
	IsInMergeQueue    bool
	Mergeable         pull.Mergeable
	ReviewDecision    pull.Decision
	HeadRefName       string
	HeadRefOid        pull.Commit
	HeadRef           struct {
		ID    pull.NodeID
		Pulls page[siblingNode] `graphql:"associatedPullRequests(first: 100, states: [OPEN])"`
	}
	BaseRefName string
	// baseRefOid is where the base was at the last push, not where it is.
	BaseRef struct{ Target commitID }
	// The states leave out drafts, which only their author can see.
	Reviews       boundedPage[R] `graphql:"reviews(first: 100, states: [COMMENTED, APPROVED, CHANGES_REQUESTED, DISMISSED])"`
	ReviewThreads boundedPage[T] `graphql:"reviewThreads(first: 100)"`
	Tip           struct {
		Nodes []struct{ Commit tipNode[C] }
	} `graphql:"tip: commits(last: 1)"`
}

type pullOutline = pullNode[reviewOutline, threadOutline, checkOutline]

type tipNode[C any] struct {
	ID                pull.NodeID
	Oid               pull.Commit
	StatusCheckRollup rollupNode[C]
	Pulls             page[siblingNode] `graphql:"associatedPullRequests(first: 100)"`
}

// read pages every connection to its end, and converts the whole.
func (n *pullNode[R, T, C]) read(ctx context.Context, c *Client, repo pull.Repository) (pull.Snapshot, error) {
	tip, err := n.tip(ctx, c)
	if err != nil {
		return pull.Snapshot{}, err
	}
	rollup := &tip.StatusCheckRollup
	err = c.finish(ctx, parent{"PullRequest", n.ID, n}, parent{"Ref", n.HeadRef.ID, &n.HeadRef}, parent{"Commit", tip.ID, tip}, rollup.asParent())
	if err != nil {
		return pull.Snapshot{}, err
	}

	s := n.snapshot(repo)
	s.Description.Author, s.Description.URL = n.Author.value(), n.URL
	s.Draft, s.Fork, s.Queued, s.Mergeable, s.Decision = n.IsDraft, n.IsCrossRepository, n.IsInMergeQueue, n.Mergeable, n.ReviewDecision
	s.Head, s.Base = pull.Ref{Branch: n.HeadRefName, Commit: n.HeadRefOid}, pull.Ref{Branch: n.BaseRefName, Commit: n.BaseRef.Target.Oid}
	s.Reviews, s.Threads = values(n.Reviews.Nodes), values(n.ReviewThreads.Nodes)
	s.Gaps = slices.Concat(n.Reviews.excess("reviews"), n.ReviewThreads.excess("threads"), rollup.Contexts.excess("checks"))
	if tip.Oid != n.HeadRefOid {
		s.Gaps = append(s.Gaps, pull.Gap{What: "the checks of " + n.HeadRefOid.Short()})
		return s, nil
	}
	// A commit that is on the default branch lists no open pull request, so the head's branch is asked too.
	s.Siblings = siblings(s, slices.Concat(tip.Pulls.Nodes, n.HeadRef.Pulls.Nodes))
	for _, other := range n.HeadRef.Pulls.Nodes {
		if other.IsInMergeQueue && slices.Contains(s.Siblings, other.Number) {
			s.QueuedSibling = other.Number
		}
	}
	var status pull.Check
	s.Checks, status = c.sortChecks(values(rollup.Contexts.Nodes))
	s.Status, s.StatusAt = pull.Status{State: pull.StatusState(status.Conclusion), Description: status.Summary}, status.Started
	return s, nil
}

// tip is the head commit. It takes a request of its own if it is not the last one listed:
// GitHub lists only 250 commits of a pull request, and none of one whose head is all in its base.
func (n *pullNode[R, T, C]) tip(ctx context.Context, c *Client) (*tipNode[C], error) {
	if listed := n.Tip.Nodes; len(listed) > 0 && listed[0].Commit.Oid == n.HeadRefOid {
		return &listed[0].Commit, nil
	}
	return readCommit[tipNode[C]](ctx, c, n.HeadRefOid)
}

// readCommit selects from a commit. Nothing is filled if there is no such commit.
func readCommit[S any](ctx context.Context, c *Client, id pull.Commit) (*S, error) {
	var q inRepository[struct {
		Object struct {
			Commit S `graphql:"... on Commit"`
		} `graphql:"object(oid: $commit)"`
	}]
	err := c.query(ctx, &q, c.repositoryVariables(variables{"commit": githubv4.GitObjectID(id)}))
	return &q.Repository.Object.Commit, err
}
