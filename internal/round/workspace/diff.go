package workspace

import (
	"context"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/task"
)

// Diff is what the pull request changes.
func (w *Workspace) Diff(ctx context.Context) (string, error) {
	between := "..."
	if !w.related {
		between = ".."
	}
	return w.git(ctx, "diff", "--find-renames", baseBranch+between+headBranch, "--")
}

// Since gives the pull request's commits that one of them does not descend from, and what they change.
func (w *Workspace) Since(ctx context.Context, commit pull.Commit) (revisions []task.Revision, diff string, err error) {
	span := []string{headBranch, "^" + string(commit), "^" + baseBranch, "--"}
	ids, err := w.git(ctx, append([]string{"rev-list"}, span...)...)
	if err != nil {
		return nil, "", err
	}
	revisions = slices.DeleteFunc(slices.Clone(w.Revisions), func(r task.Revision) bool { return !strings.Contains(ids, string(r.Commit)) })
	args := []string{"diff", "--find-renames", string(commit), headBranch, "--"}
	// Across a merge, that would pass off the base's work as theirs.
	if slices.ContainsFunc(revisions, func(r task.Revision) bool { return len(r.Parents) > 1 }) {
		args = append([]string{"log", "--reverse", "--format=", "--patch", "--remerge-diff"}, span...)
	}
	diff, err = w.git(ctx, args...)
	return revisions, diff, err
}
