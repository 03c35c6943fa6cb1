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
	mergeable := sync.OnceValue(func() forge.Mergeability { return v.repo.Mergeable(actual) })
	return graph.New("PullRequest", v.post(&p.Post), v.issueFields(p.Issue), fields{
		"isDraft":             p.Draft,
		"isCrossRepository":   p.Fork != nil,
		"headRepository":      graph.New("", fields{"pushedAt": v.repo.LastPush(p)}),
		"headRefName":         p.HeadRef,
		"headRefOid":          p.Head,
		"headRef":             graph.Lazy(v.headRef, p),
		"baseRefName":         p.BaseRef,
		"baseRef":             graph.Lazy(v.ref, p.BaseRef),
		"mergeable":           func() any { return mergeable() },
		"mergeStateStatus":    func() any { return v.repo.MergeState(p, mergeable()) },
		"stackEntry":          stackEntry(p),
		"isInMergeQueue":      p.Queued,
		"isMergeQueueEnabled": v.repo.RulesOf(p.BaseRef).MergeQueue,
		"commits":             func(a *args) any { return v.pullCommits(a, p) },
		"statusCheckRollup":   v.guarded(forge.Checks, graph.Lazy(v.rollup, p.Head)),
		"reviewDecision":      func() any { return graph.OrNull(v.repo.ReviewDecision(p)) },
		"reviews":             func(a *args) any { return v.reviews(a, p) },
		"reviewThreads":       graph.Connection(p.Threads, v.thread),
		"reviewRequests":      graph.Connection(p.Requested, reviewRequest),
	})
}

func (v view) pullCommits(a *args, p *forge.Pull) any {
	commits := v.repo.Commits(p)
	view := func(id string) *object { return graph.New("", fields{"commit": v.commit(id)}) }
	return graph.Page(a, commits[:min(len(commits), maxCommits)], view, fields{"totalCount": len(commits)})
}

func (v view) reviews(a *args, p *forge.Pull) any {
	states := a.Strings("states")
	return graph.Page(a, forge.Filter(forge.Shown(v.repo, p.Reviews), func(r *forge.Review) bool { return allows(states, string(r.Verdict)) }), v.review)
}

func reviewRequest(reviewer *forge.Account) *object {
	return graph.New("", fields{"requestedReviewer": actor(reviewer)})
}

func stackEntry(p *forge.Pull) *object {
	if p.StackPosition == 0 {
		return nil
	}
	return graph.New("", fields{"position": p.StackPosition})
}
