package forge

import (
	"fmt"

	"github.com/org/pr-autopilot/internal/sim/gitrepo"
)

// Enqueue puts a pull request into the merge queue as the API does.
func (r *Repo) Enqueue(by *Token, p *Pull, head string) error {
	if err := by.needWriter(Contents); err != nil {
		return err
	}
	switch {
	case !r.RulesOf(p.BaseRef).MergeQueue:
		return Unprocessable("No merge queue found for branch '%s'", p.BaseRef)
	case head != "" && head != p.Head:
		return Unprocessable("Expected head oid does not match the current head of the pull request")
	case p.Queued:
		return Unprocessable("Pull request is already in the queue")
	case !r.meetsRules(p):
		return Unprocessable("Pull request is not mergeable")
	}
	r.SetQueued(by, p, true)
	return nil
}

// Dequeue takes a pull request out of the merge queue as the API does.
func (r *Repo) Dequeue(by *Token, p *Pull) error {
	if err := by.needWriter(Contents, PullRequests); err != nil {
		return err
	}
	if !p.Queued {
		return Unprocessable("Pull request is not in the queue")
	}
	r.SetQueued(by, p, false)
	return nil
}

// SetQueued puts a pull request into the merge queue, or takes it out.
func (r *Repo) SetQueued(by *Token, p *Pull, queued bool) {
	p.Queued = queued
	r.touch(p.Issue)
	action := either(queued, "enqueued", "dequeued")
	r.tell(p.Issue, by, "", "%s it", action)
	r.raiseOn(p.Issue, by, action, nil)
}

// MergeGroup puts the commit that the merge queue would test on a branch of its own, and renders it for a payload.
func (r *Repo) MergeGroup(p *Pull) JSON {
	base := r.BaseTip(p)
	tree, _ := r.Git.Merge(base, p.Head)
	commit, err := r.Git.Create(gitrepo.Draft{Parents: []string{base, p.Head}, Tree: tree, Author: r.AuthorLine(p.Author), Message: p.Title})
	if err != nil {
		r.Report(err)
	}
	branch := fmt.Sprintf("gh-readonly-queue/%s/pr-%d-%s", p.BaseRef, p.Number, base)
	r.Seed(branch, commit)
	p.mergeGroup = commit
	r.Git.SetRef("refs/queue", commit) // So that a story can call it "queue".
	return JSON{"head_sha": commit, "head_ref": "refs/heads/" + branch, "base_sha": base, "base_ref": "refs/heads/" + p.BaseRef}
}
