package github

import (
	"context"
	"errors"
	"fmt"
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
	MergeStateStatus string
	HeadRepository   struct{ PushedAt time.Time }
	Base             branchNode `graphql:"base: baseRef"`
	Head             branchNode `graphql:"head: headRef"`
	History          struct {
		Nodes []struct {
			Commit struct {
				Oid           pull.Commit
				Message       string
				CommittedDate time.Time
				Author        struct{ Name, Email string }
			}
		}
	} `graphql:"history: commits(last: 100)"`
	TimelineItems  page[eventNode] `graphql:"timelineItems(first: 100, itemTypes: [LABELED_EVENT, UNLABELED_EVENT, HEAD_REF_FORCE_PUSHED_EVENT, BASE_REF_CHANGED_EVENT])"`
	ReviewRequests page[struct {
		RequestedReviewer struct {
			Actor actorNode `graphql:"... on Actor"`
		}
	}] `graphql:"reviewRequests(first: 100)"`
}

const eventTypes = ", itemTypes: [LABELED_EVENT, UNLABELED_EVENT, HEAD_REF_FORCE_PUSHED_EVENT, BASE_REF_CHANGED_EVENT]"

type labelEventNode struct {
	Actor     actorNode
	CreatedAt time.Time
	Label     struct{ Name string }
}

// labelingNode takes two kinds of event. githubv4 fills a field of the same
// name in every fragment, so only the type tells them apart.
type labelingNode struct {
	Typename  string         `graphql:"__typename"`
	Labeled   labelEventNode `graphql:"... on LabeledEvent"`
	Unlabeled labelEventNode `graphql:"... on UnlabeledEvent"`
}

func (n labelingNode) value() pull.Labeling {
	return pull.Labeling{Label: n.Labeled.Label.Name, Added: n.Typename == "LabeledEvent", By: n.Labeled.Actor.value(), At: n.Labeled.CreatedAt}
}

type eventNode struct {
	labelingNode
	ForcePushed struct {
		Actor       actorNode
		CreatedAt   time.Time
		AfterCommit commitID
	} `graphql:"... on HeadRefForcePushedEvent"`
	Retargeted struct{ CreatedAt time.Time } `graphql:"... on BaseRefChangedEvent"`
}

// Snapshot reads a pull request whole: in one request, unless it has more than 100 of something.
func (c *Client) Snapshot(ctx context.Context, number int) (pull.Snapshot, error) {
	snap, err := c.snapshot(ctx, number)
	if Is(err, NotFound) {
		return snap, fmt.Errorf("%s has no pull request #%d that `%s` can see; check the number", c.opts.Repository, number, c.opts.Token.Name)
	}
	return snap, during(fmt.Sprintf("read #%d", number), err)
}

func (c *Client) snapshot(ctx context.Context, number int) (pull.Snapshot, error) {
	var q struct {
		Viewer     viewerNode
		Repository struct {
			repositoryNode
			Item struct {
				Typename string       `graphql:"__typename"`
				Pull     snapshotNode `graphql:"... on PullRequest"`
			} `graphql:"issueOrPullRequest(number: $number)"`
		} `graphql:"repository(owner: $owner, name: $name)"`
	}
	faults, err := c.queryPartly(ctx, &q, c.readingVariables(variables{"number": githubv4.Int(number)}))
	if err != nil {
		return pull.Snapshot{}, err
	}
	missing, err := gaps(faults)
	switch {
	case err != nil:
		return pull.Snapshot{}, err
	case q.Repository.Item.Typename == "Issue":
		return pull.Snapshot{}, ErrIssue
	case q.Repository.Item.Typename == "":
		return pull.Snapshot{}, &Error{Kind: Transient, Message: "GitHub could not give " + strings.Join(missing, "; ")}
	}
	snap, err := q.Repository.Item.Pull.read(ctx, c, q.Repository.value(q.Viewer))
	snap.Gaps = append(snap.Gaps, missing...)
	return snap, err
}

func (n *snapshotNode) read(ctx context.Context, c *Client, repo pull.Repository) (pull.Snapshot, error) {
	id := string(n.ID)
	if err := together(ctx, n.ReviewThreads.rest(c, id, "PullRequest", "reviewThreads", "")); err != nil {
		return pull.Snapshot{}, err
	}
	jobs := []job{
		n.TimelineItems.rest(c, id, "PullRequest", "timelineItems", eventTypes),
		n.ReviewRequests.rest(c, id, "PullRequest", "reviewRequests", ""),
		n.Base.Rules.rest(c, n.Base.ID, "Ref", "rules", ""),
		n.Head.Rules.rest(c, n.Head.ID, "Ref", "rules", ""),
	}
	for i := range n.ReviewThreads.Nodes {
		thread := &n.ReviewThreads.Nodes[i]
		jobs = append(jobs, thread.Comments.rest(c, string(thread.ID), "PullRequestReviewThread", "comments", ""))
	}
	if err := together(ctx, jobs...); err != nil {
		return pull.Snapshot{}, err
	}
	s, err := n.wholePull.read(ctx, c, repo)
	if err != nil {
		return pull.Snapshot{}, err
	}

	s.Description.Body, s.Description.Editor = n.Body, n.Editor.value()
	s.Rules, s.HeadRule, s.HeadRef = n.Base.demands(), n.Head.barrier(), pull.NodeID(n.Head.ID)
	if n.MergeStateStatus == "BLOCKED" && n.Base.RefUpdateRule == nil && len(n.Base.Rules.Nodes) == 0 {
		// Something protects the base, though GitHub shows this viewer no rule.
		if s.Rules.Checks, err = c.protectedChecks(ctx, s.Base.Branch); err != nil {
			return pull.Snapshot{}, err
		}
	}
	if s.Fork {
		s.ForkPushed = n.HeadRepository.PushedAt
	}
	s.Rules.Signatures = s.Rules.Signatures || n.Head.demands().Signatures
	// Classic protection shows only this way that it wants the head up to date.
	s.Rules.UpToDate = s.Rules.UpToDate || n.MergeStateStatus == "BEHIND"
	for _, node := range n.History.Nodes {
		commit := node.Commit
		info := pull.CommitInfo{ID: commit.Oid, Message: commit.Message, Date: commit.CommittedDate}
		if author := commit.Author; strings.Contains(author.Name+author.Email, "[bot]") {
			info.Bot = pull.Actor{Login: strings.TrimSuffix(author.Name, "[bot]"), Bot: true}
		}
		s.Commits = append(s.Commits, info)
	}
	for _, request := range n.ReviewRequests.Nodes {
		if actor := request.RequestedReviewer.Actor.value(); actor.Login != "" {
			s.Requested = append(s.Requested, actor)
		}
	}
	n.addEvents(&s)
	n.addReviewFacts(&s)
	return s, nil
}

func (n *snapshotNode) addEvents(s *pull.Snapshot) {
	for _, event := range n.TimelineItems.Nodes {
		switch event.Typename {
		case "HeadRefForcePushedEvent":
			if s.Rewritten = event.ForcePushed.CreatedAt; event.ForcePushed.AfterCommit.Oid == s.Head.Commit {
				s.Rewriter = event.ForcePushed.Actor.value()
			}
		case "BaseRefChangedEvent":
			s.Retargeted = event.Retargeted.CreatedAt
		default:
			s.Labelings = append(s.Labelings, event.value())
		}
	}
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
