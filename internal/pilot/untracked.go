package pilot

import (
	"context"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/report"
	"github.com/org/pr-autopilot/internal/state"
)

// unmarked lists the heads of untracked pull requests that lack their status. A shared head is left to a visit.
func unmarked(outlines []pull.Snapshot, cfg config.Config) (heads []pull.Commit) {
	claimed := map[pull.Commit]bool{} // GitHub lists no siblings for a fork
	for _, o := range outlines {
		claimed[o.Head.Commit] = claimed[o.Head.Commit] || policy.MayBeTracked(o, cfg) || len(o.Siblings) > 0
	}
	for _, o := range outlines {
		if !claimed[o.Head.Commit] && !isMarked(o) {
			heads = append(heads, o.Head.Commit)
		}
	}
	return heads
}

func (b *batch) markUntracked(ctx context.Context, heads []pull.Commit) (all bool, err error) {
	for _, head := range heads {
		if b.GitHub.RateLimitLow() {
			return false, nil
		}
		if err := b.setStatus(ctx, head, report.NotTracked(), ""); err != nil {
			return false, err
		}
	}
	return true, nil
}

// isMarked reports whether an untracked pull request's head has the status that it should keep. GitHub does not
// say which pull requests share a fork's commit, so any verdict there may be that of a tracked one.
func isMarked(s pull.Snapshot) bool {
	return s.Status == report.NotTracked().Value() || s.Fork && s.Status.State != "" && state.RetryTime(s.Status.Description).IsZero()
}
