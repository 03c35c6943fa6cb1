package graphapi

import (
	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/graph"
)

// post holds the fields of anything that someone wrote.
func (v view) post(p *forge.Post) fields {
	return fields{
		"id":           p.NodeID,
		"url":          p.URL,
		"body":         p.Body,
		"author":       graph.Lazy(actor, p.Author),
		"editor":       graph.Lazy(actor, p.Editor),
		"createdAt":    p.CreatedAt,
		"updatedAt":    p.UpdatedAt,
		"lastEditedAt": p.EditedAt,
		"isMinimized":  p.Minimized,
		"repository":   func() any { return v.repository() },
	}
}

func (v view) comment(c *forge.Comment) *object { return graph.New("IssueComment", v.post(&c.Post)) }

func (v view) review(r *forge.Review) *object {
	if r == nil {
		return nil
	}
	return graph.New("PullRequestReview", v.post(&r.Post), fields{
		"state":                     r.Verdict,
		"commit":                    graph.Lazy(v.commit, r.Commit),
		"authorCanPushToRepository": r.Author.Role.CanPush(),
	})
}

func (v view) thread(t *forge.Thread) *object {
	drafts := forge.Filter(t.Drafts, func(c *forge.ThreadComment) bool { return c.Author == v.viewer.Account })
	return graph.New("PullRequestReviewThread", fields{
		"id":           t.NodeID,
		"path":         t.Path,
		"line":         func() any { return graph.OrNull(v.repo.Line(t)) },
		"originalLine": t.OriginalLine,
		"isOutdated":   func() any { return v.repo.Line(t) == 0 },
		"isResolved":   t.ResolvedBy != nil,
		"comments":     graph.Connection(append(forge.Shown(v.repo, t.Comments), drafts...), v.threadComment),
	})
}

func (v view) threadComment(c *forge.ThreadComment) *object {
	state := "SUBMITTED"
	if c.Review == nil {
		state = "PENDING"
	}
	return graph.New("PullRequestReviewComment", v.post(&c.Post), fields{
		"state":             state,
		"diffHunk":          c.Thread.Hunk,
		"originalCommit":    graph.Lazy(v.commit, c.Thread.Commit),
		"pullRequestReview": graph.Lazy(v.review, c.Review),
	})
}
