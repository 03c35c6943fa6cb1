package policy

import (
	"slices"
	"time"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/policy/finding"
	"github.com/org/pr-autopilot/internal/policy/readiness"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/task"
	"github.com/org/pr-autopilot/internal/text"
)

// Decide says where a pull request stands and what to do next.
func Decide(snap pull.Snapshot, st state.State, cfg config.Config, now time.Time) Plan {
	d := newDecider(snap, st, cfg, now)
	phase := d.decide()
	if len(d.Needs) > 0 {
		return Plan{Needs: d.Needs}
	}
	return d.conclude(phase)
}

// StillWanted says whether the result of this run's round may be delivered: that
// nobody has closed, held, stopped or taken over the pull request meanwhile.
// While there are needs, fetch them and ask again.
func StillWanted(snap pull.Snapshot, st state.State, cfg config.Config, now time.Time, round RunRound, result task.Result) (bool, []pull.Need) {
	mergedAnotherBase := result.Merged && snap.Base.Branch != round.Task.Base.Branch
	if st.Lease.Holder != snap.Run.Holder || mergedAnotherBase {
		return false, nil
	}
	d := newDecider(snap, st, cfg, now)
	d.inRound = true
	phase := d.decide()
	return phase == pull.Working && len(d.Needs) == 0, d.Needs
}

// decider is one decision in the making.
type decider struct {
	*pull.Inquiry
	cfg config.Config
	now time.Time
	// inRound is set when the lease is ours, and its round is still under way.
	inRound bool

	// What a tracked pull request was found to have, and to lack.
	findings finding.Set
	judged   readiness.Judgement

	next state.State
	plan Plan
	// stuck is set when only a person can get us going again.
	stuck bool
	// announced is set when a note of its own has called on that person.
	announced bool
}

func newDecider(snap pull.Snapshot, st state.State, cfg config.Config, now time.Time) *decider {
	d := &decider{Inquiry: &pull.Inquiry{Snapshot: snap}, cfg: withRoles(cfg), now: now, next: st.Clone()}
	d.next.Number, d.next.WakeAt = snap.Number, time.Time{}
	return d
}

// decide first takes in what has happened since the state was saved, and then acts on where that leaves us.
func (d *decider) decide() pull.Phase {
	switch {
	case d.Lifecycle != pull.StillOpen:
		return d.ended()
	case d.Issue != nil && d.Issue.Locked:
		d.plan.Write = WriteNothing // no comment can be made, and it has no status to say so in
		d.block(passedOver("Its conversation is locked", "Unlock it"))
		return pull.Untracked
	case len(d.Gaps) > 0 && (d.next.Tracking.On || MayBeTracked(d.Snapshot, d.cfg)):
		return d.incomplete()
	case d.othersAtWork():
		d.plan.Write = WriteNothing
		return pull.Working
	}

	if !d.inRound {
		d.recoverRound()
	}
	d.followHead()
	d.followRewrite()
	d.followLabel()
	d.followMergeLabels()
	d.obeyCommands()
	d.followDispatch()
	d.followFilter()
	d.followOrigin()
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
	return d.drivePull()
}

// maxReason keeps the state small whatever a blocker quotes.
const maxReason = 600

// conclude finishes the plan, and keeps its gist in the state.
func (d *decider) conclude(phase pull.Phase) Plan {
	pull.SortBlockers(d.plan.Blockers)
	for i, b := range d.plan.Blockers {
		d.plan.Blockers[i].Reason = text.Cut(b.Reason, maxReason)
		// While we are stuck, a machine's deadline would change nothing.
		if !d.stuck || b.Who == pull.Person {
			d.wake(b.Until)
		}
	}
	d.next.Phase, d.next.Blockers, d.next.Unreviewed = phase, d.plan.Blockers, d.plan.Unreviewed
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
