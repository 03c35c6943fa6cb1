package policy

import (
	"cmp"
	"time"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
)

// GitHub's reads can trail its writes. We give them this long, looking again at this pace.
const (
	lagLimit = time.Minute
	lagPoll  = 3 * time.Second
)

// shouldShow reports whether a write was made at the given time, and has had long enough to show in a read.
func (d *decider) shouldShow(written time.Time) bool {
	return !written.IsZero() && !d.now.Before(written.Add(lagLimit))
}

// githubLags waits while the pull request does not show a push to its branch, since
// the old head's checks and reviews say nothing about the new one.
func (d *decider) githubLags() bool {
	behind := &d.next.Head.BehindSince
	if d.BranchTip != "" && d.BranchTip != d.Head.Commit {
		*behind = cmp.Or(*behind, d.now)
		d.block(pull.Blocker{
			Code: pull.ReadIncomplete, Until: d.now.Add(max(lagPoll, d.now.Sub(*behind)/2)),
			Reason: "GitHub does not show " + d.BranchTip.Short() + " in the pull request yet", Next: "The autopilot reads again",
		}.Await(d.now, behind.Add(incompleteLimit), "Push to the branch again, or close and reopen the pull request"))
		return true
	}
	*behind = time.Time{}
	// For a moment, a read of the branch can trail too.
	last := d.next.Ledger.Last()
	if last == nil || last.Ending != state.Pushed || last.From != d.Head.Commit || d.shouldShow(last.At) {
		return false
	}
	d.awaitGitHub("GitHub does not show " + last.Commit.Short() + " yet")
	return true
}

func (d *decider) awaitGitHub(reason string) {
	d.block(pull.Blocker{
		Code: pull.ReadIncomplete, Who: pull.Machine, Until: d.now.Add(lagPoll),
		Reason: reason, Next: "The autopilot reads again",
	})
}
