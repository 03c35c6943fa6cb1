package policy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/policy/finding"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/reviewer"
	"github.com/org/pr-autopilot/internal/state"
)

// guard gives a reason to stop, and whether it applies. It may ask for facts,
// but changes no state and plans no step.
type guard func() (pull.Blocker, bool)

// Each list is named for what its guards stop. Of those that apply, the first is shown.

func (d *decider) guardsOnAnything() []guard {
	return []guard{d.draft, d.stateLost}
}

func (d *decider) guardsOnReviews() []guard {
	return []guard{d.fork, d.paused, d.lastRoundStopped, d.backingOff, d.overBudget, d.overDailyBudget}
}

// guardsOnAnswers stop even an answer that needs no round, and so every round too.
func (d *decider) guardsOnAnswers() []guard {
	return []guard{d.fork, d.paused, d.finalReviewDisagrees}
}

func (d *decider) guardsOnRounds() []guard {
	return []guard{d.protectedHead, d.branchQueued, d.lastRoundStopped, d.backingOff}
}

// guardsOnModel let a clean merge of the base through, since it costs nothing.
func (d *decider) guardsOnModel() []guard {
	return []guard{d.ciUnfixed, d.roundCap, d.overBudget, d.overDailyBudget}
}

// guardsOnReady apply although no work is due.
func (d *decider) guardsOnReady() []guard {
	return []guard{d.fixDropped}
}

// stoppedBy blocks on the first of the guards that trips, and reports whether one did.
func (d *decider) stoppedBy(guards ...guard) bool {
	for _, g := range guards {
		if b, tripped := g(); tripped {
			d.stop(b)
			return true
		}
	}
	return false
}

// stop adds a blocker that keeps us from clearing the others.
func (d *decider) stop(b pull.Blocker) {
	for i := range d.plan.Blockers {
		if d.plan.Blockers[i].Who == pull.Autopilot {
			d.plan.Blockers[i].Next = ""
		}
	}
	d.stuck = b.Who == pull.Person
	d.block(b)
}

func (d *decider) draft() (pull.Blocker, bool) {
	return pull.Blocker{Code: pull.Draft, Who: pull.Person, Reason: "It is a draft", Next: "Mark it ready for review"},
		d.Draft && !d.cfg.Readiness.AllowDraft
}

func (d *decider) fork() (pull.Blocker, bool) {
	b := pull.Blocker{
		Code: pull.AwaitingAuthor, Who: pull.Person,
		Reason: "The branch is in a fork, which the autopilot neither runs nor pushes to",
		Next:   "Make the changes, and resolve the threads",
	}
	if author := d.Description.Author; author.Login != "" && !author.Bot {
		b.People = []string{author.Login}
	}
	return b, d.Fork
}

func (d *decider) paused() (pull.Blocker, bool) {
	return pull.Blocker{
		Code: pull.Paused, Who: pull.Person,
		Reason: "The autopilot is paused", Next: "Clear the repository variable `PR_AUTOPILOT_PAUSED`",
	}, d.Run.Paused
}

func (d *decider) protectedHead() (pull.Blocker, bool) {
	var why string
	switch branch := d.Head.Branch; {
	case branch == d.Repository.Default.Branch:
		why = "is the default branch"
	case matchesAny(d.cfg.Merge.Never, branch):
		why = "is listed in `merge.never`"
	case d.HeadRule != "":
		why = "has a rule that forbids a direct push (" + d.HeadRule + ")"
	}
	return pull.Blocker{
		Code: pull.ProtectedHead, Who: pull.Person,
		Reason: fmt.Sprintf("The head branch, `%s`, %s", d.Head.Branch, why),
		Next:   "Make the changes by hand, or open the pull request from another branch",
	}, why != "" && !d.suggests()
}

func (d *decider) branchQueued() (pull.Blocker, bool) {
	return pull.Blocker{
		Code: pull.CannotRun, Who: pull.Machine,
		Reason: fmt.Sprintf("#%d has the same branch, which is locked while that is in the merge queue", d.QueuedSibling),
		Next:   "The autopilot goes on when it leaves the queue",
	}, d.QueuedSibling != 0
}

func (d *decider) ciUnfixed() (pull.Blocker, bool) {
	ledger, failed := d.next.Ledger, d.judged.Failed
	i := slices.IndexFunc(failed, func(c pull.Check) bool { return ledger.Repairs[c.Name] >= d.cfg.Limits.Repairs })
	if i < 0 {
		return pull.Blocker{}, false
	}
	check := failed[i]
	var tried []string
	for _, r := range ledger.Rounds {
		if r.Ending == state.Delegated && slices.Contains(r.Checks, check.Name) {
			tried = append(tried, "asked the Copilot agent")
		} else if r.Ending == state.Pushed && slices.Contains(r.Checks, check.Name) {
			tried = append(tried, fmt.Sprintf("%s (%s)", r.Summary, r.Commit.Short()))
		}
	}
	repairs := ledger.Repairs[check.Name]
	return pull.Blocker{
		Code: pull.CIUnfixed, Who: pull.Person, URL: check.URL,
		Reason: fmt.Sprintf("`%s` still fails after %d of %d repairs: %s",
			check.Name, repairs, d.cfg.Limits.Repairs, strings.Join(tried[max(0, len(tried)-repairs):], "; ")),
		Next: "Push a fix, or comment `/autopilot resume` for more tries",
	}, true
}

func (d *decider) roundCap() (pull.Blocker, bool) {
	return pull.Blocker{
		Code: pull.RoundCap, Who: pull.Person,
		Reason: fmt.Sprintf("Work is still due after round %d of %d%s", d.next.Ledger.Used, d.cfg.Limits.Rounds, d.overwritten()),
		Next:   "Comment `/autopilot resume` for more rounds, or push a commit yourself",
	}, d.next.Ledger.Used >= d.cfg.Limits.Rounds
}

// finalReviewDisagrees stops the loop when a reviewer who was asked for the last word has findings.
func (d *decider) finalReviewDisagrees() (pull.Blocker, bool) {
	open := d.judged.Open
	for _, bot := range reviewer.Listed(d.cfg.Reviewers) {
		asked, wasAsked := d.next.Head.Summons[bot.Name]
		at := slices.IndexFunc(open, func(item finding.Item) bool { return bot.Is(item.Author) && !item.Raised.Before(asked.At) })
		if bot.Rule.Mode == config.FinalOnly && wasAsked && at >= 0 {
			return pull.Blocker{
				Code: pull.FinalReviewDisagrees, Who: pull.Person, URL: open[at].URL,
				Reason: bot.Title + " has findings, though all else was green",
				Next:   "Comment `/autopilot resume` to have them worked on, or `/autopilot accept` to go on without",
			}, true
		}
	}
	return pull.Blocker{}, false
}
