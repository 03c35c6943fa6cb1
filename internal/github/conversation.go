package github

import (
	"slices"
	"strings"
	"time"

	"github.com/shurcooL/githubv4"

	"github.com/org/pr-autopilot/internal/pull"
)

type actorNode struct {
	Typename string `graphql:"__typename"`
	Login    string
}

func (n actorNode) value() pull.Actor {
	// It stands in for the author of something imported, and anyone may have its login.
	if n.Typename == "Mannequin" {
		return pull.Actor{}
	}
	actor := pull.ParseActor(n.Login)
	actor.Bot = actor.Bot || n.Typename == "Bot"
	return actor
}

type stampNode struct {
	ID           pull.NodeID
	CreatedAt    time.Time
	LastEditedAt time.Time
}

func (n stampNode) value() pull.Comment {
	return pull.Comment{ID: n.ID, Created: n.CreatedAt, Edited: n.LastEditedAt}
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
	State             githubv4.PullRequestReviewCommentState
	DiffHunk          string
	OriginalCommit    commitID
	PullRequestReview struct{ ID pull.NodeID }
}

func (n threadCommentNode) isDraft() bool {
	return n.State == githubv4.PullRequestReviewCommentStatePending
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
		if !c.isDraft() {
			t.Comments = append(t.Comments, c.value())
		}
	}
	return t
}

// withholdsOurReply reports whether a reply of ours has joined a review that the token's owner is still writing.
// Nobody else can see it, and another would only join it.
func (n threadNode) withholdsOurReply() bool {
	return slices.ContainsFunc(n.Comments.Nodes, func(c threadCommentNode) bool {
		return c.isDraft() && strings.HasPrefix(c.Body, "<!-- "+pull.StatusContext+":")
	})
}
