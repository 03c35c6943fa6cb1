package gate

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/task"
)

// checkAlreadyFixed returns the full id of a commit that the finding's author had not seen.
func (f Facts) checkAlreadyFixed(finding pull.Finding, named pull.Commit) (pull.Commit, error) {
	if named == "" {
		return "", errors.New("it names no commit")
	}
	fix, ok := f.revision(named)
	if !ok {
		return "", fmt.Errorf("%.40s is not one of this pull request's commits", named)
	}
	// After a force-push the reviewed commit is gone, and only dates are left to go by.
	reviewed, known := f.revision(finding.Commit)
	if known && f.ancestry(reviewed.Commit)[fix.Commit] || !known && fix.Time.Before(finding.Raised.Truncate(time.Second)) {
		return "", fmt.Errorf("%s is not newer than the finding", fix.Commit.Short())
	}
	return fix.Commit, nil
}

func (f Facts) revision(id pull.Commit) (task.Revision, bool) {
	id = pull.Commit(strings.ToLower(strings.TrimSpace(string(id))))
	i := slices.IndexFunc(f.Revisions, func(r task.Revision) bool { return id.Names(r.Commit) })
	if i < 0 {
		return task.Revision{}, false
	}
	return f.Revisions[i], true
}

// ancestry is a commit and all that it descends from within the pull request.
func (f Facts) ancestry(tip pull.Commit) map[pull.Commit]bool {
	parents := map[pull.Commit][]pull.Commit{}
	for _, r := range f.Revisions {
		parents[r.Commit] = r.Parents
	}
	seen := map[pull.Commit]bool{}
	for queue := []pull.Commit{tip}; len(queue) > 0; queue = queue[1:] {
		if !seen[queue[0]] {
			seen[queue[0]] = true
			queue = append(queue, parents[queue[0]]...)
		}
	}
	return seen
}
