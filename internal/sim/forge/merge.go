package forge

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/org/pr-autopilot/internal/sim/gitrepo"
)

// Allows reports whether the repository's settings allow a merge method: "merge", "squash" or "rebase".
func (r *Repo) Allows(method string) bool {
	return r.Methods == nil || slices.Contains(r.Methods, method)
}

func notAllowed(format string, args ...any) error {
	return &Refusal{Status: http.StatusMethodNotAllowed, Message: fmt.Sprintf(format, args...)}
}

// MergeAtOnce merges as the API's synchronous request does. That knows nothing of stacks, and fails once if the base
// has moved since the mergeability was worked out.
func (r *Repo) MergeAtOnce(by *Token, p *Pull, head, method string) error {
	if err := r.mayMerge(by, p, head, method); err != nil {
		return err
	}
	tried := p.triedBase
	p.triedBase = r.BaseTip(p)
	switch {
	case p.StackPosition > 0:
		return notAllowed("Stacked pull requests must be merged asynchronously.")
	case tried != "" && tried != p.triedBase:
		return notAllowed("Base branch was modified. Review and try the merge again.")
	}
	return r.Merge(by, p, method)
}

// MergeInBackground merges as the API's asynchronous request does. That is accepted whatever the rules will say.
func (r *Repo) MergeInBackground(by *Token, p *Pull, head, method string) error {
	if err := by.needWriter(Contents); err != nil {
		return err
	}
	if p.StackPosition > 1 {
		return fmt.Errorf("the simulator does not implement merging the pull requests below #%d", p.Number)
	}
	if r.mayMerge(by, p, head, method) == nil {
		return r.Merge(by, p, method)
	}
	return nil
}

// mayMerge holds a merge to the branch's rules, and to the head that the caller names.
func (r *Repo) mayMerge(by *Token, p *Pull, head, method string) error {
	if err := by.needWriter(Contents); err != nil {
		return err
	}
	switch {
	case head != "" && head != p.Head:
		return &Refusal{Status: http.StatusConflict, Message: "Head branch was modified. Review and try the merge again."}
	case !r.Allows(method):
		return notAllowed("The merge method %s is not allowed on this repository.", method)
	case r.RulesOf(p.BaseRef).MergeQueue:
		return notAllowed("Changes must be made through the merge queue")
	case !r.meetsRules(p):
		return notAllowed("Pull Request is not mergeable")
	}
	return nil
}

// Merge merges a pull request whatever the rules say. A rebase comes out as a squash.
func (r *Repo) Merge(by *Token, p *Pull, method string) error {
	base := r.BaseTip(p)
	tree, clean := r.Git.Merge(base, p.Head)
	if p.State != Open || !clean {
		return Unprocessable("Pull Request is not mergeable")
	}
	parents := []string{base}
	if p.MergeMethod = method; method == "merge" {
		parents = append(parents, p.Head)
	}
	commit, err := r.Git.Create(gitrepo.Draft{
		Parents: parents, Tree: tree, Author: r.AuthorLine(by.Account),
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
	if by.IsClient() && r.Quirks[LingeringIssues] {
		return nil
	}
	for _, issue := range r.Issues {
		if issue.Pull == nil && issue.State == Open && p.Closes(issue) {
			r.CloseIssue(by, issue)
		}
	}
	return nil
}
