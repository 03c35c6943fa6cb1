package policy

import (
	"slices"
	"strings"
	"time"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/policy/finding"
	"github.com/org/pr-autopilot/internal/policy/readiness"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/reviewer"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/text"
)

// Decide says where a pull request stands and what to do next.
func Decide(snap pull.Snapshot, st state.State, cfg config.Config, now time.Time) Plan {
	d := decider{Inquiry: &pull.Inquiry{Snapshot: snap}, cfg: withRoles(cfg), now: now, next: st.Clone()}
	d.next.Number, d.next.WakeAt = snap.Number, time.Time{}
	phase := d.decide()
	if len(d.Needs) > 0 {
		return Plan{Needs: d.Needs}
	}
	return d.conclude(phase)
}

type decider struct {
	*pull.Inquiry
	cfg  config.Config
	now  time.Time
	next state.State
	plan Plan
	// stuck is set when only a person can get us going again.
	stuck bool
	// announced is set when a note of its own has called on that person.
	announced bool
}

func (d *decider) decide() pull.Phase {
	switch {
	case d.Lifecycle != pull.StillOpen:
		return d.ended()
	case len(d.Gaps) > 0 && (d.next.Tracking.On || Concerns(d.Snapshot, d.cfg)):
		return d.incomplete()
	case d.Issue != nil && d.Issue.Locked:
		d.plan.Write = WriteNothing // no comment can be made, and it has no status to say so in
		d.block(passedOver("Its conversation is locked", "Unlock it"))
		return pull.Untracked
	case d.othersAtWork():
		d.plan.Write = WriteNothing
		return pull.Working
	}

	d.recoverRound()
	d.followHead()
	d.followLabel()
	d.followMergeLabels()
	d.obeyCommands()
	d.followDispatch()
	d.followFilter()
	d.followQueue()
	switch {
	case len(d.Needs) > 0 || !d.next.Tracking.On:
		return d.untracked()
	case d.Run.ConfigError != "":
		d.block(pull.Blocker{
			Code: pull.CannotRun, Who: pull.Person,
			Reason: d.Run.ConfigError, Next: "Correct the config on the default branch",
		})
		return pull.NeedsHuman
	case d.held():
		return pull.Held
	case d.Issue != nil:
		return d.driveIssue()
	case d.Queued:
		return pull.Queued
	case d.next.Lease.Holder != "":
		return pull.Working
	}
	return d.drive()
}

// drive moves a tracked pull request towards ready.
func (d *decider) drive() pull.Phase {
	d.adoptOwnReviews()
	bots := reviewer.Roster(d.cfg.Reviewers)
	findings := finding.Gather(d.Inquiry, bots)
	if answering, reviewing := d.deliverAnswers(findings), d.deliverReview(); answering || reviewing {
		return pull.Working
	}
	if d.githubLags() {
		return pull.Waiting
	}

	j := readiness.Judge(readiness.Case{
		Inquiry: d.Inquiry, Memory: d.next.Head, Config: d.cfg, Bots: bots, Findings: findings, Now: d.now,
	})
	d.remember(j)
	d.plan.Blockers, d.plan.Unreviewed = j.Blockers, j.Unreviewed
	if d.work(j, findings) {
		return pull.Working
	}
	d.stoppedBy(d.fixDropped)
	d.queueFailed()
	pull.SortBlockers(d.plan.Blockers)
	phase := d.idlePhase()
	if phase != pull.Ready || !d.merge(j.Passed) {
		d.tell(phase)
	}
	return phase
}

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

func (d *decider) ended() pull.Phase {
	phase := endPhase(d.Snapshot)
	if Concluded(d.Snapshot, d.next) || len(d.Gaps) > 0 || d.othersAtWork() {
		d.plan.Write = WriteNothing
	} else {
		d.afterClose(phase)
	}
	return phase
}

func endPhase(s pull.Snapshot) pull.Phase {
	if s.Lifecycle == pull.WasMerged {
		return pull.Merged
	}
	return pull.Closed
}

// Concluded reports whether nothing is left to do about a pull request or issue that has ended.
func Concluded(s pull.Snapshot, st state.State) bool {
	return !st.Tracking.On || st.Phase == endPhase(s) && st.Fingerprint != ""
}

func (d *decider) incomplete() pull.Phase {
	d.plan.Write = WriteStatus
	d.block(pull.Blocker{
		Code: pull.ReadIncomplete, Who: pull.Machine,
		Reason: "Could not read " + strings.Join(d.Gaps, "; "),
		Next:   "The autopilot reads again. If this lasts, check the workflow's `permissions`",
	})
	return pull.Waiting
}

func (d *decider) untracked() pull.Phase {
	if b, is := d.unvouched(); is {
		d.block(b)
	} else if d.next.Serial == 0 && len(d.plan.Steps) == 0 {
		d.plan.Write = WriteStatus
	}
	return pull.Untracked
}

func (d *decider) held() bool {
	if !d.now.Before(d.next.Hold.Until) {
		d.next.Hold = state.Hold{}
		return false
	}
	d.wake(d.next.Hold.Until)
	return true
}

// maxReason keeps the state small whatever a blocker quotes.
const maxReason = 600

func (d *decider) conclude(phase pull.Phase) Plan {
	pull.SortBlockers(d.plan.Blockers)
	for i, b := range d.plan.Blockers {
		d.plan.Blockers[i].Reason = text.Cut(b.Reason, maxReason)
		// While we are stuck, a machine's deadline would change nothing.
		if !d.stuck || b.Who == pull.Person {
			d.wake(b.Until)
		}
	}
	d.next.Phase, d.next.Blockers = phase, d.plan.Blockers
	// With steps to take, the conclusion must not let the next run off, in case this one dies.
	d.next.Fingerprint = ""
	if len(d.plan.Steps) == 0 && (phase != pull.Untracked || d.Issue != nil) {
		d.next.Fingerprint = Fingerprint(d.Snapshot)
	}
	d.plan.Phase, d.plan.Next = phase, d.next
	return d.plan
}

func (d *decider) block(b pull.Blocker) { d.plan.Blockers = append(d.plan.Blockers, b) }

func (d *decider) do(s Step) { d.plan.Steps = append(d.plan.Steps, s) }

// once plans a step unless it was taken before, and reports whether it did.
func (d *decider) once(key string, s Step) bool {
	if slices.Contains(d.next.Told, key) {
		return false
	}
	d.do(Once{Key: key, Step: s})
	return true
}

// wake asks for another look at the given time, unless one is due sooner.
func (d *decider) wake(at time.Time) {
	if at.After(d.now) && (d.next.WakeAt.IsZero() || at.Before(d.next.WakeAt)) {
		d.next.WakeAt = at
	}
}
