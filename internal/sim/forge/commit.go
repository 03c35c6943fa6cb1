package forge

import (
	"github.com/org/pr-autopilot/internal/sim/gitrepo"
)

// CreateCommit makes a commit as the Git Data API does. It is signed only for a bot, and moves no ref.
func (r *Repo) CreateCommit(by *Token, tree, message string, parents []string) (id string, signed bool, err error) {
	if err := by.needWriter(Contents); err != nil {
		return "", false, err
	}
	if object, ok := r.Git.Object(tree); !ok || object.Type != "tree" {
		return "", false, Unprocessable("Tree SHA does not exist")
	}
	if id, err = r.Git.Create(gitrepo.Draft{Parents: parents, Tree: tree, Author: r.AuthorLine(by.Account), Message: message}); err != nil {
		return "", false, Unprocessable("Parent SHA does not exist or is not a commit object")
	}
	if signed = by.IsBot() && !r.Quirks[UnsignedCommits]; signed {
		r.Signed = append(r.Signed, id)
	}
	return id, signed, nil
}
