package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/shurcooL/githubv4"

	"github.com/org/pr-autopilot/internal/pull"
)

// ErrIssue is a number that belongs to an issue.
var ErrIssue = errors.New("it is an issue, not a pull request")

type wholePull = pullNode[reviewNode, threadNode, checkNode]

type snapshotNode struct {
	wholePull
	Body             string
	Editor           actorNode
	MergeStateStatus githubv4.MergeStateStatus
	HeadRepository   struct{ PushedAt time.Time }
	Base             branchNode `graphql:"base: baseRef"`
	Head             branchNode `graphql:"head: headRef"`
	History          struct {
		Nodes []pullCommitNode
	} `graphql:"history: commits(last: 100)"`
	Events         page[pullEventNode] `graphql:"timelineItems(first: 100, itemTypes: [LABELED_EVENT, UNLABELED_EVENT, HEAD_REF_FORCE_PUSHED_EVENT, BASE_REF_CHANGED_EVENT])"`
	ReviewRequests page[struct {
		RequestedReviewer struct {
			Actor actorNode `graphql:"... on Actor"`
		}
	}] `graphql:"reviewRequests(first: 100)"`
}

type pullCommitNode struct {
	Commit struct {
		Oid       pull.Commit
		Message   string
		Author    signatureNode
		Committer signatureNode
	}
}

type signatureNode struct{ Name, Email string }

// bot is zero for a person, and for GitHub itself, which commits what people do on its pages.
func (n signatureNode) bot() pull.Actor {
	if !strings.Contains(n.Name+n.Email, "[bot]") {
		return pull.Actor{}
	}
	return pull.Actor{Login: strings.TrimSuffix(n.Name, "[bot]"), Bot: true}
}

func (n pullCommitNode) value() pull.CommitInfo {
	// A workflow often commits in the name of whoever set it off.
	return pull.CommitInfo{ID: n.Commit.Oid, Message: n.Commit.Message, Bot: cmp.Or(n.Commit.Author.bot(), n.Commit.Committer.bot())}
}

// Snapshot reads a pull request whole: in one request, unless it has more than 100 of something.
func (c *Client) Snapshot(ctx context.Context, number int) (pull.Snapshot, error) {
	s, err := c.snapshot(ctx, number)
	return s, during(fmt.Sprintf("read #%d", number), err)
}

// orUnknown words the failure of the first query for a pull request or an issue, if there is no such thing.
func (c *Client) orUnknown(kind string, number int, err error) error {
	if Is(err, NotFound) {
		return fmt.Errorf("%s has no %s #%d that `%s` can see; check the number", c.opts.Repository, kind, number, c.opts.Token.Name)
	}
	return err
}

func (c *Client) snapshot(ctx context.Context, number int) (pull.Snapshot, error) {
	var q reading[struct {
		Item struct {
			Typename string       `graphql:"__typename"`
			Pull     snapshotNode `graphql:"... on PullRequest"`
		} `graphql:"issueOrPullRequest(number: $number)"`
	}]
	missing, err := gaps(c.queryPartly(ctx, &q, c.readingVariables(variables{"number": githubv4.Int(number)})))
	item := &q.Repository.Selected.Item
	switch {
	case err != nil:
		return pull.Snapshot{}, c.orUnknown("pull request", number, err)
	case item.Typename == "Issue":
		return pull.Snapshot{}, ErrIssue
	case item.Typename == "":
		return pull.Snapshot{}, &Error{Kind: Transient, Message: "GitHub could not give " + missing.String()}
	}
	s, err := item.Pull.read(ctx, c, q.repository())
	s.Gaps = append(s.Gaps, missing...)
	if err == nil {
		err = (&openHeads{client: c}).complete(ctx, &s)
	}
	return s, err
}

func (n *snapshotNode) read(ctx context.Context, c *Client, repo pull.Repository) (pull.Snapshot, error) {
	if err := n.finish(ctx, c); err != nil {
		return pull.Snapshot{}, err
	}
	s, err := n.wholePull.read(ctx, c, repo)
	if err != nil {
		return pull.Snapshot{}, err
	}
	s.Description.Body, s.Description.Editor = n.Body, n.Editor.value()
	s.Rules, s.HeadRule = n.rules(), n.Head.barrier()
	s.BranchTip, s.Commits = n.Head.Target.Oid, values(n.History.Nodes)
	s.LastPush = n.HeadRepository.PushedAt
	for _, request := range n.ReviewRequests.Nodes {
		if actor := request.RequestedReviewer.Actor.value(); actor.Login != "" {
			s.Requested = append(s.Requested, actor)
		}
	}
	for _, event := range n.Events.Nodes {
		event.addTo(&s)
	}
	n.addReviewFacts(&s)
	if slices.ContainsFunc(n.ReviewThreads.Nodes, threadNode.withholdsOurReply) {
		s.Gaps = append(s.Gaps, pull.Gap{What: "our replies, which stay in " + repo.Viewer.Login + "'s pending review", Remedy: "Submit that review"})
	}
	return s, nil
}

// finish reads the threads to their end, and only then can read each one's comments to theirs.
func (n *snapshotNode) finish(ctx context.Context, c *Client) error {
	if err := c.finish(ctx, parent{"PullRequest", n.ID, n}, n.Base.asParent(), n.Head.asParent()); err != nil {
		return err
	}
	threads := make([]parent, len(n.ReviewThreads.Nodes))
	for i := range threads {
		thread := &n.ReviewThreads.Nodes[i]
		threads[i] = parent{"PullRequestReviewThread", thread.ID, thread}
	}
	return c.finish(ctx, threads...)
}

func (n *snapshotNode) rules() pull.Rules {
	rules := n.Base.demands()
	rules.MayHideChecks = n.MergeStateStatus == githubv4.MergeStateStatusBlocked && n.Base.RefUpdateRule == nil
	rules.Signatures = rules.Signatures || n.Head.demands().Signatures
	// Classic protection shows only this way that it wants the head up to date.
	rules.UpToDate = rules.UpToDate || n.MergeStateStatus == githubv4.MergeStateStatusBehind
	return rules
}

// addReviewFacts counts each review's threads, and notes who may write: a
// review says so of its author, which spares a request for each reviewer.
func (n *snapshotNode) addReviewFacts(s *pull.Snapshot) {
	opened := map[pull.NodeID]int{}
	for _, thread := range n.ReviewThreads.Nodes {
		if comments := thread.Comments.Nodes; len(comments) > 0 {
			opened[comments[0].PullRequestReview.ID]++
		}
	}
	s.Facts.Known = map[pull.Need]bool{}
	for i, review := range n.Reviews.Nodes {
		s.Reviews[i].Threads = opened[review.ID]
		if author := review.Author.value(); !author.Bot {
			s.Facts.Known[pull.Permission(author)] = review.AuthorCanPushToRepository
		}
	}
}
