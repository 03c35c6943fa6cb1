package forge

import (
	"fmt"
	"slices"

	"github.com/org/pr-autopilot/internal/sim/gitrepo"
)

// Conflicts reports whether the head cannot be merged into the base.
func (r *Repo) Conflicts(p *Pull) bool {
	_, clean := r.Git.Merge(r.BaseTip(p), p.Head)
	return !clean
}

// Mergeable answers as the GraphQL API does, and counts as one read.
func (r *Repo) Mergeable(p *Pull) string {
	switch {
	case p.UnknownReads != 0:
		p.UnknownReads--
		return "UNKNOWN"
	case p.State == Merged:
		return "UNKNOWN"
	case r.Conflicts(p):
		return "CONFLICTING"
	}
	return "MERGEABLE"
}

// MergeState answers as the GraphQL API's mergeStateStatus does. Every check counts, the autopilot's own too.
func (r *Repo) MergeState(p *Pull, mergeable string) string {
	rules, decision := r.Rules[p.BaseRef], r.ReviewDecision(p)
	switch {
	case mergeable == "UNKNOWN":
		return "UNKNOWN"
	case mergeable == "CONFLICTING":
		return "DIRTY"
	case rules.Strict && !r.Git.Contains(p.Head, r.BaseTip(p)):
		return "BEHIND"
	case rules.NoPushes, decision != "" && decision != string(Approved),
		slices.ContainsFunc(rules.Checks, func(name string) bool { return !r.passed(p.Head, name) }),
		rules.ResolveThreads && slices.ContainsFunc(p.Threads, func(t *Thread) bool { return t.ResolvedBy == nil }):
		return "BLOCKED"
	case r.RollupState(p.Head) != "SUCCESS":
		return "UNSTABLE"
	}
	return "CLEAN"
}

// Merge merges a pull request whatever the rules say. A rebase comes out as a squash.
func (r *Repo) Merge(by *Token, p *Pull, method string) error {
	base := r.BaseTip(p)
	tree, clean := r.Git.Merge(base, p.Head)
	if p.State != Open || !clean {
		return Unprocessable("Pull Request is not mergeable")
	}
	parents := []string{base}
	if p.MergedBy = method; method == "merge" {
		parents = append(parents, p.Head)
	}
	commit, err := r.Git.Create(gitrepo.Draft{
		Parents: parents, Tree: tree, Author: r.Sign(by.Account),
		Message: fmt.Sprintf("Merge pull request #%d from %s", p.Number, p.HeadRef),
	})
	if err != nil {
		return err
	}
	now := r.touch(p.Issue)
	p.State, p.Base, p.Queued, p.ClosedAt, p.MergedAt = Merged, base, false, now, now
	r.tell(p.Issue, by, "", "merged it into %s", p.BaseRef)
	r.moveBranch(by, p.BaseRef, commit)
	r.raiseOn(p.Issue, by, "closed", nil)
	for _, issue := range r.Issues {
		if issue.Pull == nil && issue.State == Open && p.Closes(issue) {
			r.CloseIssue(by, issue)
		}
	}
	return nil
}

// MergeGroup puts the commit that the merge queue would test on a branch of its own, and renders it for a payload.
func (r *Repo) MergeGroup(p *Pull) JSON {
	base := r.BaseTip(p)
	tree, _ := r.Git.Merge(base, p.Head)
	commit, err := r.Git.Create(gitrepo.Draft{Parents: []string{base, p.Head}, Tree: tree, Author: r.Sign(p.Author), Message: p.Title})
	if err != nil {
		r.Report(err)
	}
	branch := fmt.Sprintf("gh-readonly-queue/%s/pr-%d-%s", p.BaseRef, p.Number, base)
	r.Seed(branch, commit)
	r.Git.SetRef("refs/queue", commit) // So that a story can call it "queue".
	return JSON{"head_sha": commit, "head_ref": "refs/heads/" + branch, "base_sha": base, "base_ref": "refs/heads/" + p.BaseRef}
}
