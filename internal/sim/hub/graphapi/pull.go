package graphapi

import (
	"sync"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/graph"
)

// A pull request lists no more commits than this.
const maxCommits = 250

func (v view) pull(actual *forge.Pull) *object {
	p := v.repo.AsShown(actual)
	mergeable := sync.OnceValue(func() string { return v.repo.Mergeable(actual) })
	return graph.New("PullRequest", v.post(&p.Post), v.issueFields(p.Issue), fields{
		"isDraft":                  p.Draft,
		"merged":                   p.State == forge.Merged,
		"mergedAt":                 p.MergedAt,
		"isCrossRepository":        p.Fork != nil,
		"headRepository":           graph.Lazy(v.headRepository, p),
		"headRefName":              p.HeadRef,
		"headRefOid":               p.Head,
		"headRef":                  graph.Lazy(v.headRef, p),
		"baseRepository":           graph.Lazy(v.repository, forge.Owner),
		"baseRefName":              p.BaseRef,
		"baseRefOid":               p.Base,
		"baseRef":                  graph.Lazy(v.ref, p.BaseRef),
		"mergeable":                func() any { return mergeable() },
		"mergeStateStatus":         func() any { return v.repo.MergeState(p, mergeable()) },
		"stackEntry":               stackEntry(p),
		"isInMergeQueue":           p.Queued,
		"isMergeQueueEnabled":      v.repo.Rules[p.BaseRef].MergeQueue,
		"commits":                  func(a *args) any { return v.pullCommits(a, p) },
		"statusCheckRollup":        v.guarded(forge.Checks, graph.Lazy(v.rollup, p.Head)),
		"reviewDecision":           func() any { return graph.OrNull(v.repo.ReviewDecision(p)) },
		"reviews":                  func(a *args) any { return v.reviews(a, p) },
		"latestOpinionatedReviews": func(a *args) any { return graph.Page(a, p.Opinions(), v.review) },
		"reviewThreads":            graph.Connection(p.Threads, v.thread),
		"reviewRequests":           graph.Connection(p.Requested, v.reviewRequest),
	})
}

func (v view) headRepository(p *forge.Pull) *object {
	repository := v.repository(p.HeadOwner())
	repository.Fields["pushedAt"] = p.PushedAt
	return repository
}

func (v view) pullCommits(a *args, p *forge.Pull) any {
	commits := v.repo.Commits(p)
	view := func(id string) *object { return graph.New("", fields{"commit": v.commit(id)}) }
	return graph.Page(a, commits[:min(len(commits), maxCommits)], view, fields{"totalCount": len(commits)})
}

func (v view) reviewRequest(reviewer *forge.Account) *object {
	return graph.New("", fields{"requestedReviewer": v.actor(reviewer), "asCodeOwner": false})
}

func (v view) reviews(a *args, p *forge.Pull) any {
	states, author := a.Strings("states"), a.Strings("author")
	return graph.Page(a, forge.Filter(forge.Shown(v.repo, p.Reviews), func(r *forge.Review) bool {
		return allows(states, string(r.Verdict)) && allows(author, r.Author.Login)
	}), v.review)
}

func (v view) review(r *forge.Review) *object {
	return graph.New("PullRequestReview", v.post(&r.Post), fields{
		"state":                     r.Verdict,
		"submittedAt":               r.CreatedAt,
		"commit":                    graph.Lazy(v.commit, r.Commit),
		"authorCanPushToRepository": r.Author.Role.CanPush(),
		"isCopilotCodeReview":       isCopilot(r.Author),
		"comments":                  graph.Connection(r.Comments, v.threadComment),
		"pullRequest":               graph.Lazy(v.pull, r.On.Pull),
	})
}

func isCopilot(a *forge.Account) bool { return a.Login == "copilot-pull-request-reviewer[bot]" }

// anchor holds the fields that say which line a thread and its comments are about.
func (v view) anchor(t *forge.Thread) fields {
	outdated := func() any { return v.repo.Line(t) == 0 }
	return fields{
		"path":              t.Path,
		"line":              func() any { return graph.OrNull(v.repo.Line(t)) },
		"originalLine":      t.OriginalLine,
		"startLine":         nil,
		"originalStartLine": nil,
		"subjectType":       "LINE",
		"isOutdated":        outdated,
		"outdated":          outdated,
		"pullRequest":       graph.Lazy(v.pull, t.Pull),
	}
}

func (v view) thread(t *forge.Thread) *object {
	resolved, may := t.ResolvedBy != nil, t.MayResolve(v.viewer) == nil
	return graph.New("PullRequestReviewThread", v.anchor(t), fields{
		"id":                 t.NodeID,
		"diffSide":           "RIGHT",
		"isResolved":         resolved,
		"isCollapsed":        resolved,
		"resolvedBy":         v.user(t.ResolvedBy),
		"resolutionReason":   graph.OrNull(t.Reason),
		"viewerCanResolve":   may && !resolved,
		"viewerCanUnresolve": may && resolved,
		"comments":           graph.Connection(forge.Shown(v.repo, t.Comments), v.threadComment),
	})
}

func (v view) threadComment(c *forge.ThreadComment) *object {
	t := c.Thread
	var replyTo any
	if c != t.Comments[0] {
		replyTo = graph.Lazy(v.threadComment, t.Comments[0])
	}
	return graph.New("PullRequestReviewComment", v.post(&c.Post), v.anchor(t), fields{
		"state":               "SUBMITTED",
		"diffHunk":            t.Hunk,
		"originalCommit":      graph.Lazy(v.commit, t.Commit),
		"commit":              func() any { return v.commit(v.latestCommitWithLine(t)) },
		"replyTo":             replyTo,
		"isCopilotCodeReview": isCopilot(c.Author),
		"pullRequestReview":   graph.Lazy(v.review, c.Review),
	})
}

// latestCommitWithLine follows the head for as long as the thread is not outdated. It is not the reviewed commit.
func (v view) latestCommitWithLine(t *forge.Thread) string {
	if v.repo.Line(t) == 0 {
		return t.Commit
	}
	return t.Pull.Head
}
