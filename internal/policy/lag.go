package policy

import (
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

// githubLags waits while the pull request does not show our own push, since
// the old head's checks and reviews say nothing about the new one.
func (d *decider) githubLags() bool {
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
