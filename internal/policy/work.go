package policy

import (
	"time"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/policy/finding"
	"github.com/org/pr-autopilot/internal/policy/readiness"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/reviewer"
	"github.com/org/pr-autopilot/internal/state"
)

// work acts on a judgement as far as the guards allow, and reports whether we
// are busy with the pull request ourselves.
func (d *decider) work(j readiness.Judgement, findings finding.Set) bool {
	if d.stoppedBy(d.draft, d.stateLost) || d.awaitsCopilot(j) {
		return false
	}
	if !j.Due() {
		d.askMachines(j)
	}
	if review, name := d.reviewDue(j); review != nil {
		if d.stoppedBy(d.fork, d.paused, d.lastRoundStopped(j), d.backingOff, d.overBudget, d.overDailyBudget) {
			return false
		}
		// The open findings are those that Copilot was asked to fix.
		round := d.newRound(j.Open[:min(len(j.Open), maxDelegated)], true)
		round.Task.Review, round.Reviewer = review, name
		d.start(round, false)
		return true
	}
	if j.Due() {
		return d.fix(j, findings)
	}
	// Each push to the base hides a conflict for a moment.
	if d.next.Head.UnknownSince.IsZero() {
		d.liftGuard()
		d.next.Backoff = state.Backoff{}
	}
	return false
}

func (d *decider) fix(j readiness.Judgement, findings finding.Set) bool {
	disagrees := func() (pull.Blocker, bool) { return d.finalReviewDisagrees(j.Open) }
	if d.stoppedBy(d.fork, d.paused, disagrees) {
		return false
	}
	suggest := d.cfg.Deliver == config.DeliverSuggest
	if !suggest && d.answerByRule(j.Open, findings) {
		return true
	}
	needsModel := len(j.Open) > 0 || len(j.Failed) > 0 || d.Mergeable == pull.Conflicting
	unfixed := func() (pull.Blocker, bool) { return d.ciUnfixed(j.Failed) }
	if !suggest && d.stoppedBy(d.protectedHead) || d.stoppedBy(d.lastRoundStopped(j), d.backingOff) ||
		needsModel && d.stoppedBy(unfixed, d.roundCap, d.overBudget, d.overDailyBudget) {
		return false
	}
	if until := d.settlesAt(j); d.now.Before(until) {
		d.wake(until)
		return false
	}
	if needsModel && d.cfg.CopilotFixes() {
		d.delegate(j)
		return false
	}
	round := d.newRound(j.Open[:min(len(j.Open), d.cfg.Limits.Findings)], needsModel)
	round.Task.MergeBase, round.Failed, round.Sign = j.MergeBase, j.Failed, d.Rules.Signatures
	if suggest {
		round.Suggest = workOf(j)
	}
	d.start(round, needsModel)
	return true
}

// askMachines waits until no round is due, since a push would waste what they do.
func (d *decider) askMachines(j readiness.Judgement) {
	for _, bot := range j.Summon {
		if !bot.Is(reviewer.Self()) {
			d.do(Summon{Bot: bot})
		}
	}
	for _, run := range j.Rerun {
		step := Rerun{Run: run}
		for _, c := range d.Checks {
			if c.Workflow.Run == run {
				step.Newest = max(step.Newest, c.ID)
			}
		}
		d.do(step)
	}
}

// settlesAt is when a round may start: a person who just pushed may push again,
// and one round should take in what reviewers and CI are about to say.
func (d *decider) settlesAt(j readiness.Judgement) time.Time {
	switch head := d.next.Head; {
	case j.MoreComing:
		return head.DueSince.Add(d.cfg.Limits.Settle.Duration)
	case head.ByPerson:
		return head.Seen.Add(d.cfg.Limits.Settle.Duration)
	default:
		return time.Time{}
	}
}

// workOf has a short digest of each piece of work that is due.
func workOf(j readiness.Judgement) []string {
	var work []string
	add := func(piece string) { work = append(work, digest(piece)[:8]) }
	for _, item := range j.Open {
		add(string(item.ID))
	}
	for _, c := range j.Failed {
		add("check " + c.Name)
	}
	if j.MergeBase {
		add("base")
	}
	return work
}
