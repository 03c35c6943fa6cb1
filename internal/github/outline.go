package github

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/shurcooL/githubv4"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/pull"
)

type refNode struct {
	Name   string
	Target commitID
}

type repositoryNode struct {
	ID               pull.NodeID
	NameWithOwner    string
	URL              string
	DefaultBranchRef refNode
	Config           struct {
		Blob struct {
			Text        string
			IsBinary    bool
			IsTruncated bool
		} `graphql:"... on Blob"`
	} `graphql:"config: object(expression: $config)"`
}

type viewerNode struct{ Login string }

func (n repositoryNode) value(viewer viewerNode) pull.Repository {
	blob := n.Config.Blob
	return pull.Repository{
		ID: n.ID, Name: n.NameWithOwner, URL: n.URL, Viewer: pull.ParseActor(viewer.Login),
		Default: pull.Ref{Branch: n.DefaultBranchRef.Name, Commit: n.DefaultBranchRef.Target.Oid},
		Config:  blob.Text, ConfigUnread: blob.IsBinary || blob.IsTruncated,
	}
}

// Repository reads the repository alone.
func (c *Client) Repository(ctx context.Context) (pull.Repository, error) {
	var q struct {
		Viewer     viewerNode
		Repository repositoryNode `graphql:"repository(owner: $owner, name: $name)"`
	}
	err := c.query(ctx, &q, c.readingVariables(variables{}))
	return q.Repository.value(q.Viewer), during("read "+c.opts.Repository, err)
}

func (c *Client) readingVariables(vars variables) variables {
	vars["config"] = githubv4.String("HEAD:" + cmp.Or(c.opts.Config, config.Path))
	return c.repositoryVariables(vars)
}

// pullNode is what an outline and a snapshot both hold, and so all that the
// fingerprint may use. They differ in how much they take of a review, a thread and a check.
type pullNode[R interface{ value() pull.Review }, T interface{ value() pull.Thread }, C interface{ value() pull.Check }] struct {
	stampNode
	Number            int
	URL               string
	Title             string
	Author            actorNode
	State             pull.Lifecycle
	IsDraft           bool
	IsCrossRepository bool
	IsInMergeQueue    bool
	Mergeable         pull.Mergeable
	ReviewDecision    pull.Decision
	HeadRefName       string
	HeadRefOid        pull.Commit
	BaseRefName       string
	// baseRefOid is where the base was at the last push, not where it is.
	BaseRef       struct{ Target commitID }
	Labels        page[struct{ Name string }] `graphql:"labels(first: 100)"`
	Labelled      struct{ FilteredCount int } `graphql:"labelled: timelineItems(last: 1, itemTypes: [LABELED_EVENT])"`
	Comments      page[commentNode]           `graphql:"comments(first: 100)"`
	Reviews       page[R]                     `graphql:"reviews(first: 100, states: [COMMENTED, APPROVED, CHANGES_REQUESTED, DISMISSED])"`
	ReviewThreads page[T]                     `graphql:"reviewThreads(first: 100)"`
	Tip           struct {
		Nodes []struct{ Commit tipNode[C] }
	} `graphql:"tip: commits(last: 1)"`
}

type tipNode[C any] struct {
	ID                     string
	Oid                    pull.Commit
	StatusCheckRollup      rollupNode[C]
	AssociatedPullRequests page[struct {
		Number     int
		State      pull.Lifecycle
		HeadRefOid pull.Commit
		Repository struct{ ID pull.NodeID } // the list spans the network of forks
	}] `graphql:"associatedPullRequests(first: 100)"`
}

// read pages every connection to its end, and converts the whole.
func (n *pullNode[R, T, C]) read(ctx context.Context, c *Client, repo pull.Repository) (pull.Snapshot, error) {
	tip := &tipNode[C]{}
	if len(n.Tip.Nodes) > 0 {
		tip = &n.Tip.Nodes[0].Commit
	}
	// GitHub lists only 250 commits of a pull request, and none of one whose head is all in its base.
	if tip.Oid != n.HeadRefOid {
		var q struct {
			Repository struct {
				Object struct {
					Commit tipNode[C] `graphql:"... on Commit"`
				} `graphql:"object(oid: $commit)"`
			} `graphql:"repository(owner: $owner, name: $name)"`
		}
		if err := c.query(ctx, &q, c.repositoryVariables(variables{"commit": githubv4.GitObjectID(n.HeadRefOid)})); err != nil {
			return pull.Snapshot{}, err
		}
		tip = &q.Repository.Object.Commit
	}
	id, rollup := string(n.ID), &tip.StatusCheckRollup
	err := together(ctx,
		n.Labels.rest(c, id, "PullRequest", "labels", ""),
		n.Comments.rest(c, id, "PullRequest", "comments", ""),
		n.Reviews.rest(c, id, "PullRequest", "reviews", submitted),
		n.ReviewThreads.rest(c, id, "PullRequest", "reviewThreads", ""),
		rollup.Contexts.rest(c, rollup.ID, "StatusCheckRollup", "contexts", ""),
		tip.AssociatedPullRequests.rest(c, tip.ID, "Commit", "associatedPullRequests", ""),
	)
	if err != nil {
		return pull.Snapshot{}, err
	}

	s := pull.Snapshot{
		Repository: repo, ID: n.ID, Number: n.Number, URL: n.URL, Title: n.Title, Description: n.value(),
		Lifecycle: n.State, Draft: n.IsDraft, Fork: n.IsCrossRepository, Queued: n.IsInMergeQueue,
		Head:      pull.Ref{Branch: n.HeadRefName, Commit: n.HeadRefOid},
		Base:      pull.Ref{Branch: n.BaseRefName, Commit: n.BaseRef.Target.Oid},
		Mergeable: n.Mergeable, Decision: n.ReviewDecision,
		Labels: labelNames(n.Labels), Labelled: n.Labelled.FilteredCount,
		Comments: values(n.Comments), Reviews: values(n.Reviews), Threads: values(n.ReviewThreads),
	}
	s.Description.Author, s.Description.URL = n.Author.value(), n.URL
	if tip.Oid != n.HeadRefOid {
		s.Gaps = append(s.Gaps, "the checks of "+n.HeadRefOid.Short())
		return s, nil
	}
	for _, other := range tip.AssociatedPullRequests.Nodes {
		if other.Repository.ID == repo.ID && other.Number != n.Number && other.State == pull.StillOpen && other.HeadRefOid == n.HeadRefOid {
			s.Siblings = append(s.Siblings, other.Number)
		}
	}
	var status pull.Check
	s.Checks, status = c.sortChecks(values(rollup.Contexts))
	s.Status, s.StatusAt = pull.Status{State: pull.StatusState(status.Conclusion), Description: status.Summary}, status.Started
	return s, nil
}

func labelNames(labels page[struct{ Name string }]) []string {
	var names []string
	for _, label := range labels.Nodes {
		names = append(names, label.Name)
	}
	return names
}

// gaps words what a partial answer lacks. Without the parts that say whether a
// pull request is tracked, nothing at all can be said of it.
func gaps(faults []fault) ([]string, error) {
	var missing []string
	for _, f := range faults {
		fields := f.fields()
		has := func(names ...string) bool {
			return slices.ContainsFunc(fields, func(field string) bool { return slices.Contains(names, field) })
		}
		switch {
		case has("rules") && strings.Contains(f.Message, "Upgrade to GitHub"):
			// On a plan without rulesets there are none.
		case has("requestedReviewer"):
			// A workflow's token may not see teams, and only people and bots matter here.
		case has("tip", "reviews", "reviewThreads", "base", "head", "history", "reviewRequests", "mergeable", "reviewDecision"):
			if gap := fmt.Sprintf("%s (%s)", fields[len(fields)-1], f.Message); !slices.Contains(missing, gap) {
				missing = append(missing, gap)
			}
		default:
			return nil, f.err()
		}
	}
	return missing, nil
}
