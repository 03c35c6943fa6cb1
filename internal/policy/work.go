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

// drivePull moves a tracked pull request towards ready.
func (d *decider) drivePull() pull.Phase {
	d.adoptOwnReviews()
	bots := reviewer.Roster(d.cfg.Reviewers)
	d.findings = finding.Gather(d.Inquiry, bots)
	if answering, reviewing := d.deliverAnswers(), d.deliverReview(); answering || reviewing {
		return pull.Working
	}
	if d.githubLags() {
		phase := d.idlePhase()
		d.tell(phase)
		return phase
	}

	d.judged = readiness.Judge(readiness.Case{
		Inquiry: d.Inquiry, Memory: d.next.Head, Config: d.cfg, Bots: bots, Findings: d.findings, Now: d.now,
	})
	d.rememberJudgement()
	d.plan.Blockers, d.plan.Unreviewed = d.judged.Blockers, d.judged.Unreviewed
	if d.work() {
		return pull.Working
	}
	d.stoppedBy(d.guardsOnReady()...)
	d.queueFailed()
	pull.SortBlockers(d.plan.Blockers)
	phase := d.idlePhase()
	if phase != pull.Ready || !d.merge() {
		d.tell(phase)
	}
	return phase
}

// work acts on the judgement as far as the guards allow, and reports whether we
// are busy with the pull request ourselves.
func (d *decider) work() bool {
	if d.stoppedBy(d.guardsOnAnything()...) || d.awaitsCopilot() {
		return false
	}
	if !d.judged.Due() {
		d.askMachines()
	}
	if review, name := d.reviewDue(); review != nil {
		return d.review(review, name)
	}
	if d.judged.Due() {
		return d.fix()
	}
	// What stopped the work goes with the work. But each push to the base hides a conflict for a moment.
	if d.next.Head.UnknownSince.IsZero() {
		d.liftGuard()
		d.next.Backoff = state.Backoff{}
	}
	return false
}

// fix clears what is due by the cheapest means: an answer by rule, a clean merge, and only then a model.
func (d *decider) fix() bool {
	if d.stoppedBy(d.guardsOnAnswers()...) {
		return false
	}
	if !d.suggests() && d.answerByRule() {
		return true
	}
	due := d.judged
	needsModel := len(due.Open) > 0 || len(due.Failed) > 0 || d.Mergeable == pull.Conflicting
	if d.stoppedBy(d.guardsOnRounds()...) || needsModel && d.stoppedBy(d.guardsOnModel()...) {
		return false
	}
	if until := d.settlesAt(); d.now.Before(until) {
		d.wake(until)
		return false
	}
	if needsModel && d.cfg.CopilotFixes() {
		d.delegate()
		return false
	}
	round := d.newRound(atMost(due.Open, d.cfg.Limits.Findings), needsModel)
	round.Task.MergeBase, round.Failed, round.Sign = due.MergeBase, due.Failed, d.Rules.Signatures
	if d.suggests() {
		round.Suggest, round.Covers = true, d.workDue()
	}
	d.start(round, needsModel)
	return true
}

func (d *decider) suggests() bool { return d.cfg.Deliver == config.DeliverSuggest }

// askMachines waits until no round is due, since a push would waste what they do.
func (d *decider) askMachines() {
	for _, bot := range d.judged.Summon {
		if !bot.Is(reviewer.Self()) {
			d.do(Summon{Bot: bot})
		}
	}
	for _, run := range d.judged.Rerun {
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
func (d *decider) settlesAt() time.Time {
	switch head := d.next.Head; {
	case d.judged.MoreComing:
		return head.DueSince.Add(d.cfg.Limits.Settle.Duration)
	case head.ByPerson:
		return head.Seen.Add(d.cfg.Limits.Settle.Duration)
	default:
		return time.Time{}
	}
}

// workDue has a short digest of each piece of work that is due.
func (d *decider) workDue() []string {
	var work []string
	add := func(piece string) { work = append(work, digest(piece)[:8]) }
	for _, item := range d.judged.Open {
		add(string(item.ID))
	}
	for _, c := range d.judged.Failed {
		add("check " + c.Name)
	}
	if d.judged.MergeBase {
		add("base")
	}
	return work
}
