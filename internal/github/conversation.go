package github

import (
	"time"

	"github.com/org/pr-autopilot/internal/pull"
)

// The types in this file and its neighbours are selections: githubv4 asks for
// their fields. One called an outline is the part that a sweep reads.

type actorNode struct {
	Typename string `graphql:"__typename"`
	Login    string
}

func (n actorNode) value() pull.Actor {
	actor := pull.ParseActor(n.Login)
	actor.Bot = actor.Bot || n.Typename == "Bot"
	return actor
}

type commitID struct {
	Oid pull.Commit
}

type stampNode struct {
	ID           pull.NodeID
	CreatedAt    time.Time
	LastEditedAt *time.Time
}

func (n stampNode) value() pull.Comment {
	c := pull.Comment{ID: n.ID, Created: n.CreatedAt}
	if n.LastEditedAt != nil {
		c.Edited = *n.LastEditedAt
	}
	return c
}

type commentNode struct {
	stampNode
	URL    string
	Body   string
	Author actorNode
	Editor actorNode
}

func (n commentNode) value() pull.Comment {
	c := n.stampNode.value()
	c.URL, c.Body, c.Author, c.Editor = n.URL, n.Body, n.Author.value(), n.Editor.value()
	return c
}

// submitted leaves out drafts, which only their author can see.
const submitted = ", states: [COMMENTED, APPROVED, CHANGES_REQUESTED, DISMISSED]"

type reviewOutline struct {
	stampNode
	State pull.Opinion
}

func (n reviewOutline) value() pull.Review {
	return pull.Review{Comment: n.stampNode.value(), Opinion: n.State}
}

type reviewNode struct {
	commentNode
	State                     pull.Opinion
	Commit                    commitID
	AuthorCanPushToRepository bool
}

func (n reviewNode) value() pull.Review {
	return pull.Review{Comment: n.commentNode.value(), Opinion: n.State, Commit: n.Commit.Oid}
}

type threadOutline struct {
	ID         pull.NodeID
	IsResolved bool
}

func (n threadOutline) value() pull.Thread { return pull.Thread{ID: n.ID, Resolved: n.IsResolved} }

type threadNode struct {
	threadOutline
	IsOutdated   bool
	Path         string
	Line         int
	OriginalLine int
	Comments     page[threadCommentNode] `graphql:"comments(first: 100)"`
}

type threadCommentNode struct {
	commentNode
	State             string
	DiffHunk          string
	OriginalCommit    commitID
	PullRequestReview struct{ ID pull.NodeID }
}

func (n threadNode) value() pull.Thread {
	t := n.threadOutline.value()
	t.Outdated, t.At = n.IsOutdated, pull.Location{Path: n.Path, Line: n.Line}
	if n.Line == 0 {
		t.At.Line = n.OriginalLine // the line is gone from the diff
	}
	for i, c := range n.Comments.Nodes {
		if i == 0 {
			t.Hunk, t.Commit = c.DiffHunk, c.OriginalCommit.Oid
		}
		if c.State != "PENDING" {
			t.Comments = append(t.Comments, c.value())
		}
	}
	return t
}

// values converts a connection's nodes.
func values[V any, N interface{ value() V }](p page[N]) []V {
	if len(p.Nodes) == 0 {
		return nil
	}
	converted := make([]V, len(p.Nodes))
	for i, n := range p.Nodes {
		converted[i] = n.value()
	}
	return converted
}
