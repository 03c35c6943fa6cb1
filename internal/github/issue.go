package github

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/shurcooL/githubv4"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/text"
)

type issueOutline struct {
	subjectOutline
	Locked    bool
	Assignees struct {
		Nodes []actorNode // there are ten at most
	} `graphql:"assignees(first: 10)"`
	References page[struct {
		Event struct {
			WillCloseTarget bool
			Source          struct {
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
	Body              string
	State             pull.Lifecycle
	CreatedAt         time.Time
	HeadRefName       string
	IsCrossRepository bool
	Repository        struct{ ID pull.NodeID }
}

func (n mentionNode) value(closes bool) pull.Mention {
	m := pull.Mention{Number: n.Number, URL: n.URL, Lifecycle: n.State, Created: n.CreatedAt, Closes: closes}
	if !n.IsCrossRepository {
		m.Branch = n.HeadRefName
	}
	return m
}

// pulls leaves out those of other repositories, whose numbers and branches could pass for ours.
func (n *issueOutline) pulls(repo pull.NodeID) []pull.Mention {
	var pulls []pull.Mention
	add := func(m mentionNode, closes bool) {
		if m.Repository.ID == repo && !slices.ContainsFunc(pulls, func(listed pull.Mention) bool { return listed.Number == m.Number }) {
			pulls = append(pulls, m.value(closes))
		}
	}
	for _, linked := range n.Linked.Nodes {
		add(linked, true)
	}
	for _, reference := range n.References.Nodes {
		// GitHub heeds a closing keyword only on the way into the default branch.
		source := reference.Event.Source.Pull
		add(source, reference.Event.WillCloseTarget || text.Closes(source.Body, "#"+strconv.Itoa(n.Number), n.URL))
	}
	slices.SortFunc(pulls, func(a, b pull.Mention) int { return a.Number - b.Number })
	return pulls
}

func (n *issueOutline) snapshot(repo pull.Repository) pull.Snapshot {
	s := n.subjectOutline.snapshot(repo)
	s.Issue = &pull.Issue{Locked: n.Locked, Pulls: n.pulls(repo.ID), Assignees: values(n.Assignees.Nodes)}
	return s
}

type issueNode struct {
	issueOutline
	Body   string
	Author actorNode
	Editor actorNode
	Events page[issueEventNode] `graphql:"timelineItems(first: 100, itemTypes: [LABELED_EVENT, UNLABELED_EVENT, RENAMED_TITLE_EVENT])"`
}

func (n *issueNode) snapshot(repo pull.Repository) pull.Snapshot {
	s := n.issueOutline.snapshot(repo)
	s.Description.Body, s.Description.Author, s.Description.Editor = n.Body, n.Author.value(), n.Editor.value()
	s.Facts.Known = map[pull.Need]bool{}
	for _, event := range n.Events.Nodes {
		event.addTo(&s)
	}
	return s
}

type issueBranchNode struct {
	refNode
	Pulls struct {
		Nodes []struct{ Number int }
	} `graphql:"associatedPullRequests(first: 1, states: [OPEN])"`
}

func (n issueBranchNode) value() pull.Branch {
	branch := pull.Branch{Ref: n.refNode.value()}
	if len(n.Pulls.Nodes) > 0 {
		branch.Pull = n.Pulls.Nodes[0].Number
	}
	return branch
}

// Issue reads an issue whole.
func (c *Client) Issue(ctx context.Context, number int) (pull.Snapshot, error) {
	var q reading[struct {
		Issue issueNode                         `graphql:"issue(number: $number)"`
		Refs  struct{ Nodes []issueBranchNode } `graphql:"refs(refPrefix: \"refs/heads/\", query: $branch, first: 100)"`
	}]
	found := &q.Repository.Selected
	err := c.query(ctx, &q, c.readingVariables(variables{"number": githubv4.Int(number), "branch": githubv4.String(pull.IssueBranch(number, 1))}))
	if err = c.orUnknown("issue", number, err); err == nil {
		err = c.finish(ctx, parent{"Issue", found.Issue.ID, &found.Issue})
	}
	if err != nil {
		return pull.Snapshot{}, during(fmt.Sprintf("read #%d", number), err)
	}
	s := found.Issue.snapshot(q.repository())
	// The query matches any part of a name, so that of issue 1 finds those of issue 12 too.
	s.Issue.Branches = slices.DeleteFunc(values(found.Refs.Nodes), func(b pull.Branch) bool { return pull.IssueOf(b.Branch) != number })
	return s, nil
}
