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

// MergeChecked merges as the API does: under the branch's rules, and only the head that the caller names.
func (r *Repo) MergeChecked(by *Token, p *Pull, head, method string) error {
	notAllowed := func(message string) error { return &Refusal{Status: http.StatusMethodNotAllowed, Message: message} }
	if err := by.needWriter(Contents); err != nil {
		return err
	}
	switch {
	case head != "" && head != p.Head:
		return &Refusal{Status: http.StatusConflict, Message: "Head branch was modified. Review and try the merge again."}
	case !r.Allows(method):
		return notAllowed(fmt.Sprintf("The merge method %s is not allowed on this repository.", method))
	case r.Rules[p.BaseRef].MergeQueue:
		return notAllowed("Changes must be made through the merge queue")
	case !r.meetsRules(p):
		return notAllowed("Pull Request is not mergeable")
	}
	return r.Merge(by, p, method)
}

func (r *Repo) meetsRules(p *Pull) bool {
	return p.State == Open && !p.Draft && !r.Conflicts(p) && slices.Contains([]string{"CLEAN", "UNSTABLE"}, r.MergeState(p, "MERGEABLE"))
}

// Enqueue puts a pull request into the merge queue as the API does.
func (r *Repo) Enqueue(by *Token, p *Pull, head string) error {
	if err := by.needWriter(Contents); err != nil {
		return err
	}
	switch {
	case !r.Rules[p.BaseRef].MergeQueue:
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

// CreateCommit makes a commit as the Git Data API does. It is signed only for a bot, and moves no ref.
func (r *Repo) CreateCommit(by *Token, tree, message string, parents []string) (id string, signed bool, err error) {
	if err := by.needWriter(Contents); err != nil {
		return "", false, err
	}
	if object, ok := r.Git.Object(tree); !ok || object.Type != "tree" {
		return "", false, Unprocessable("Tree SHA does not exist")
	}
	if id, err = r.Git.Create(gitrepo.Draft{Parents: parents, Tree: tree, Author: r.Sign(by.Account), Message: message}); err != nil {
		return "", false, Unprocessable("Parent SHA does not exist or is not a commit object")
	}
	if by.IsBot() {
		r.Signed = append(r.Signed, id)
	}
	return id, by.IsBot(), nil
}
