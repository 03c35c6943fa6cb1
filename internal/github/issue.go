package github

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/shurcooL/githubv4"

	"github.com/org/pr-autopilot/internal/pull"
)

const referenceTypes = ", itemTypes: [CROSS_REFERENCED_EVENT]"

type issueOutline struct {
	stampNode
	Number    int
	URL       string
	Title     string
	State     pull.Lifecycle
	Locked    bool
	Labels    page[struct{ Name string }] `graphql:"labels(first: 100)"`
	Labelled  struct{ FilteredCount int } `graphql:"labelled: timelineItems(last: 1, itemTypes: [LABELED_EVENT])"`
	Comments  page[commentNode]           `graphql:"comments(first: 100)"`
	Assignees struct {
		Nodes []actorNode // there are ten at most
	} `graphql:"assignees(first: 10)"`
	References page[struct {
		Event struct {
			IsCrossRepository bool
			WillCloseTarget   bool
			Source            struct {
				Pull mentionNode `graphql:"... on PullRequest"`
			}
		} `graphql:"... on CrossReferencedEvent"`
	}] `graphql:"references: timelineItems(first: 100, itemTypes: [CROSS_REFERENCED_EVENT])"`
	// Linked has those that were linked by hand too, which leaves no mention.
	Linked page[mentionNode] `graphql:"closedByPullRequestsReferences(first: 100)"`
}

type mentionNode struct {
	Number            int
	URL               string
	State             pull.Lifecycle
	CreatedAt         time.Time
	HeadRefName       string
	IsCrossRepository bool
}

func (n mentionNode) value() pull.Mention {
	m := pull.Mention{Number: n.Number, URL: n.URL, Lifecycle: n.State, Created: n.CreatedAt, Closes: true}
	if !n.IsCrossRepository {
		m.Branch = n.HeadRefName
	}
	return m
}

func (n *issueOutline) read(ctx context.Context, c *Client, repo pull.Repository) (pull.Snapshot, error) {
	id := string(n.ID)
	err := together(ctx,
		n.Labels.rest(c, id, "Issue", "labels", ""),
		n.Comments.rest(c, id, "Issue", "comments", ""),
		n.References.rest(c, id, "Issue", "timelineItems", referenceTypes),
		n.Linked.rest(c, id, "Issue", "closedByPullRequestsReferences", ""),
	)
	issue := &pull.Issue{Locked: n.Locked, Pulls: values(n.Linked), Assignees: values(page[actorNode]{Nodes: n.Assignees.Nodes})}
	for _, node := range n.References.Nodes {
		m := node.Event.Source.Pull.value()
		m.Closes = node.Event.WillCloseTarget
		listed := slices.ContainsFunc(issue.Pulls, func(other pull.Mention) bool { return other.URL == m.URL })
		if m.Number != 0 && !node.Event.IsCrossRepository && !listed {
			issue.Pulls = append(issue.Pulls, m)
		}
	}
	slices.SortFunc(issue.Pulls, func(a, b pull.Mention) int { return a.Number - b.Number })
	return pull.Snapshot{
		Repository: repo, ID: n.ID, Number: n.Number, URL: n.URL, Title: n.Title, Description: n.value(),
		Lifecycle: n.State, Issue: issue, Labels: labelNames(n.Labels), Labelled: n.Labelled.FilteredCount,
		Comments: values(n.Comments),
	}, err
}

const issueEventTypes = ", itemTypes: [LABELED_EVENT, UNLABELED_EVENT, RENAMED_TITLE_EVENT]"

type issueNode struct {
	issueOutline
	Body   string
	Author actorNode
	Editor actorNode
	Events page[struct {
		labelingNode
		Renamed struct {
			CreatedAt time.Time
			Actor     actorNode
		} `graphql:"... on RenamedTitleEvent"`
	}] `graphql:"events: timelineItems(first: 100, itemTypes: [LABELED_EVENT, UNLABELED_EVENT, RENAMED_TITLE_EVENT])"`
}

// Issue reads an issue whole.
func (c *Client) Issue(ctx context.Context, number int) (pull.Snapshot, error) {
	var q struct {
		Viewer     viewerNode
		Repository struct {
			repositoryNode
			Issue issueNode `graphql:"issue(number: $number)"`
			Refs  struct {
				Nodes []struct {
					refNode
					Pulls struct {
						Nodes []struct{ Number int }
					} `graphql:"associatedPullRequests(first: 1, states: [OPEN])"`
				}
			} `graphql:"refs(refPrefix: $prefix, query: $branch, first: 100)"`
		} `graphql:"repository(owner: $owner, name: $name)"`
	}
	err := c.query(ctx, &q, c.readingVariables(variables{
		"number": githubv4.Int(number), "prefix": githubv4.String("refs/heads/"), "branch": githubv4.String(pull.IssueBranch(number, 1)),
	}))
	if Is(err, NotFound) {
		return pull.Snapshot{}, fmt.Errorf("%s has no issue #%d that `%s` can see; check the number", c.opts.Repository, number, c.opts.Token.Name)
	}
	n := &q.Repository.Issue
	var s pull.Snapshot
	if err == nil {
		err = together(ctx, n.Events.rest(c, string(n.ID), "Issue", "timelineItems", issueEventTypes))
	}
	if err == nil {
		s, err = n.read(ctx, c, q.Repository.value(q.Viewer))
	}
	if err != nil {
		return pull.Snapshot{}, during(fmt.Sprintf("read #%d", number), err)
	}

	s.Description.Body, s.Description.Author, s.Description.Editor = n.Body, n.Author.value(), n.Editor.value()
	s.Facts.Known = map[pull.Need]bool{}
	for _, event := range n.Events.Nodes {
		if event.Typename == "RenamedTitleEvent" {
			s.Issue.Retitler, s.Issue.Retitled = event.Renamed.Actor.value(), event.Renamed.CreatedAt
		} else {
			s.Labelings = append(s.Labelings, event.value())
		}
	}
	for _, ref := range q.Repository.Refs.Nodes {
		branch := pull.Branch{Ref: pull.Ref{Branch: ref.Name, Commit: ref.Target.Oid}}
		if len(ref.Pulls.Nodes) > 0 {
			branch.Pull = ref.Pulls.Nodes[0].Number
		}
		if pull.IssueOf(ref.Name) == number {
			s.Issue.Branches = append(s.Issue.Branches, branch)
		}
	}
	return s, nil
}

// SurveyIssues reads the outlines of the open issues with a label, oldest first.
func (c *Client) SurveyIssues(ctx context.Context, label string) ([]pull.Snapshot, error) {
	var outlines []pull.Snapshot
	vars := c.readingVariables(variables{"label": githubv4.String(label), "after": optional("")})
	for {
		var q struct {
			Viewer     viewerNode
			Repository struct {
				repositoryNode
				Issues page[issueOutline] `graphql:"issues(first: 25, after: $after, states: [OPEN], labels: [$label], orderBy: {field: CREATED_AT, direction: ASC})"`
			} `graphql:"repository(owner: $owner, name: $name)"`
		}
		if err := c.query(ctx, &q, vars); err != nil {
			return nil, during("list the labelled issues", err)
		}
		found := q.Repository.Issues
		for _, node := range found.Nodes {
			outline, err := node.read(ctx, c, q.Repository.value(q.Viewer))
			if err != nil {
				return nil, during("list the labelled issues", err)
			}
			outlines = append(outlines, outline)
		}
		if !found.PageInfo.HasNextPage {
			return outlines, nil
		}
		vars["after"] = optional(found.PageInfo.EndCursor)
	}
}
