package workspace

import (
	"context"
	"strings"

	"github.com/org/pr-autopilot/internal/pull"
)

// Author is who a commit is by.
type Author struct {
	Name, Email string
}

// Parents are those of the next commit: the head, and the base too in a merge.
func (w *Workspace) Parents() []pull.Commit {
	if w.merging {
		return []pull.Commit{w.Head, w.Base}
	}
	return []pull.Commit{w.Head}
}

// Commit makes a commit of a tree.
func (w *Workspace) Commit(ctx context.Context, tree Tree, author Author, message string) (pull.Commit, error) {
	args := []string{"commit-tree", string(tree)}
	for _, parent := range w.Parents() {
		args = append(args, "-p", string(parent))
	}
	id, err := w.run(ctx, invocation{args: args, stdin: message, env: []string{
		"GIT_AUTHOR_NAME=" + author.Name, "GIT_AUTHOR_EMAIL=" + author.Email,
		"GIT_COMMITTER_NAME=" + author.Name, "GIT_COMMITTER_EMAIL=" + author.Email,
	}})
	return pull.Commit(strings.TrimSpace(id)), err
}
