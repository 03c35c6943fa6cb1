package policy

import (
	"slices"

	"github.com/org/pr-autopilot/internal/pull"
)

// idlePhase is the phase when we have nothing to do ourselves. People are
// called on at once for what no machine can get past, and otherwise only when
// the machines are done.
func (d *decider) idlePhase() pull.Phase {
	has := func(match func(pull.Blocker) bool) bool { return slices.ContainsFunc(d.plan.Blockers, match) }
	switch {
	case len(d.plan.Blockers) == 0:
		return pull.Ready
	case has(isStandby):
		return pull.Waiting
	case d.stuck, has(isUrgent), !has(isMechanical):
		return pull.NeedsHuman
	default:
		return pull.Waiting
	}
}

func isMechanical(b pull.Blocker) bool { return b.Who != pull.Person }

// isStandby reports whether a person chose this wait, and so needs no reminding of it.
func isStandby(b pull.Blocker) bool {
	return slices.Contains([]pull.Code{pull.Draft, pull.Paused, pull.MaxOpen, pull.PullRequestOpen}, b.Code)
}

func isUrgent(b pull.Blocker) bool {
	urgent := []pull.Code{pull.AwaitingAuthor, pull.ChecksNeedApproval, pull.QueueFailed, pull.CannotRun, pull.ModelUnavailable}
	return b.Who == pull.Person && (b.Code.IsGuard() || slices.Contains(urgent, b.Code))
}
