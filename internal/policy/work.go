package policy

import (
	"slices"
	"time"

	"github.com/org/pr-autopilot/internal/policy/finding"
	"github.com/org/pr-autopilot/internal/policy/readiness"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/task"
)

// work acts on a judgement as far as the guards allow, and reports whether we
// are busy with the pull request ourselves.
func (d *decider) work(j readiness.Judgement, findings finding.Set) bool {
	if d.Draft && !d.cfg.Readiness.AllowDraft {
		d.stop(pull.Blocker{Code: pull.Draft, Who: pull.Person, Reason: "It is a draft", Next: "Mark it ready for review"})
		return false
	}
	if g := d.next.Guard; g.Code == pull.StateLost && d.next.Head.Accepted.IsZero() {
		d.stop(d.tripped(g))
		return false
	}
	if !j.Due() {
		d.liftGuard()
		d.next.Backoff = state.Backoff{}
		d.askMachines(j)
		return false
	}
	if b, barred := d.barred(); barred {
		d.stop(b)
		return false
	}
	if d.answerByRule(j.Open, findings) {
		return true
	}
	if b, tripped := d.guard(j); tripped {
		d.stop(b)
		return false
	}
	if until := d.settlesAt(j); d.now.Before(until) {
		d.wake(until)
		return false
	}
	d.startRound(j)
	return true
}

// stop adds a blocker that keeps us from clearing the others.
func (d *decider) stop(b pull.Blocker) {
	for i := range d.plan.Blockers {
		if d.plan.Blockers[i].Who == pull.Autopilot {
			d.plan.Blockers[i].Next = ""
		}
	}
	d.block(b)
}

// askMachines waits until no round is due, since a push would waste what they do.
func (d *decider) askMachines(j readiness.Judgement) {
	for _, bot := range j.Summon {
		d.do(Summon{Bot: bot})
	}
	for _, run := range j.Rerun {
		d.do(Rerun{Run: run})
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

func (d *decider) needsModel(j readiness.Judgement) bool {
	return len(j.Open) > 0 || len(j.Failed) > 0 || d.Mergeable == pull.Conflicting
}

func (d *decider) startRound(j readiness.Judgement) {
	limits, ledger := d.cfg.Limits, &d.next.Ledger
	round := RunRound{
		Task: task.Task{
			Number: d.Number, Head: d.Head, Base: d.Base, Trusted: d.Repository.Default,
			MergeBase: j.MergeBase, Allowed: d.next.Allowed,
		},
		Failed: j.Failed, Manners: map[pull.FindingID]Manner{}, Config: digest(d.Repository.Config),
	}
	row := state.Round{Ending: state.Running, At: d.now, From: d.Head.Commit, URL: d.Run.URL}
	if d.needsModel(j) {
		round.Task.BudgetUSD = min(limits.RoundBudgetUSD, d.budgetLeft())
		row.CostUSD = round.Task.BudgetUSD
		if d.Writer(d.Description.Author) {
			round.Task.Title, round.Task.Description = d.Title, d.Description.Body
		}
	}
	for _, item := range j.Open[:min(len(j.Open), limits.Findings)] {
		round.Task.Findings = append(round.Task.Findings, item.Finding)
		round.Manners[item.ID] = d.manner(item)
	}
	for _, c := range j.Failed {
		if !slices.Contains(row.Checks, c.Name) && len(row.Checks) < maxRemembered {
			row.Checks = append(row.Checks, c.Name)
		}
	}
	for _, r := range ledger.Rounds {
		if r.Number != 0 && r.Summary != "" {
			round.Task.Earlier = append(round.Task.Earlier, task.Attempt{Commit: r.Commit, Summary: r.Summary})
		}
		if r.Tree != "" {
			round.Task.PushedTrees = append(round.Task.PushedTrees, r.Tree)
		}
	}

	ledger.Open(row, d.needsModel(j))
	lease := limits.SetupTimeout.Duration + limits.AgentTimeout.Duration + limits.QATimeout.Duration
	d.next.Lease = state.Lease{Holder: d.Run.Holder, Run: d.Run.ID, Until: d.now.Add(lease)}
	d.do(round)
}
