package pilot

import (
	"context"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/report"
)

// unmarked lists the heads of untracked pull requests that lack their status. A shared head is left to a visit.
func unmarked(outlines []pull.Snapshot, cfg config.Config) (heads []pull.Commit) {
	claimed := map[pull.Commit]bool{} // a fork's siblings are not looked for until it has a verdict
	for _, o := range outlines {
		claimed[o.Head.Commit] = claimed[o.Head.Commit] || policy.MayBeTracked(o, cfg) || len(o.Siblings) > 0
	}
	for _, o := range outlines {
		if !claimed[o.Head.Commit] && o.Status != report.NotTracked().Value() {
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
