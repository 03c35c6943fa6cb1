package policy

import (
	"cmp"
	"slices"
	"time"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
)

const (
	// incompleteLimit is how long reads may fail before a person is called on.
	incompleteLimit = time.Hour
	// incompleteKey starts the key of the note that calls on them.
	incompleteKey = "unread-"
)

// incomplete concludes nothing from a reading with gaps. It leaves the state
// comment alone, since a gap may hide whether that can be believed.
func (d *decider) incomplete() pull.Phase {
	d.plan.Write = WriteStatus
	b := pull.Blocker{
		Code: pull.ReadIncomplete, Who: pull.Machine, Until: NextTry(d.Snapshot, d.now),
		Reason: "Could not read " + d.Gaps.String(), Next: "The autopilot reads again",
	}
	wasOverdue := d.Status.State == pull.StatusFailure && !state.RetryTime(d.Status.Description).IsZero()
	if d.Gaps.Remedy() == "" && !wasOverdue && d.now.Before(d.incompleteSince().Add(incompleteLimit)) {
		d.block(b)
		return pull.Waiting
	}
	b.Who, b.Next = pull.Person, cmp.Or(d.Gaps.Remedy(),
		"Check the workflow's `permissions`, and whether GitHub has an outage, then comment `/autopilot status`")
	d.block(b)

	d.followLabel() // with no state yet, the label says whom to tell
	if stopped := !d.next.Tracking.On && !d.next.Tracking.At.IsZero(); !stopped {
		key := incompleteKey + d.Head.Commit.Short() + "-" + d.news()
		told := d.tellOnce(Tell{Key: key, Occasion: OnNeedsHuman, People: d.awaited()})
		// Only the status, as it turns to failure, records that the webhook was called.
		if told && d.Issue == nil && !wasOverdue && d.cfg.Notify.NeedsHuman {
			d.notify(key)
		}
	}
	return pull.NeedsHuman
}

// incompleteSince is when reads began to fail. An issue has no status to remember
// that, so there it is the latest thing that can have woken us.
func (d *decider) incompleteSince() time.Time {
	if d.Issue == nil {
		return faultBegan(d.Snapshot, d.now)
	}
	times := []time.Time{d.Description.Changed()}
	if d.next.WakeAt.Before(d.now) {
		times = append(times, d.next.WakeAt)
	}
	for _, l := range d.Labelings {
		times = append(times, l.At)
	}
	for _, c := range d.Comments {
		if state.NoteKey(c.Body) == "" {
			times = append(times, c.Changed())
		}
	}
	return slices.MaxFunc(times, time.Time.Compare)
}
