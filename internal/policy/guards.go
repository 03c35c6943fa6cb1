package policy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/policy/readiness"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/task"
)

// guard says why no round may start, if there is a reason.
type guard func() (pull.Blocker, bool)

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

func (d *decider) stateLost() (pull.Blocker, bool) {
	return d.tripped(d.next.Guard), d.next.Guard.Code == pull.StateLost && d.next.Head.Accepted.IsZero()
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
	}, why != ""
}

// lastRoundStopped holds until the config changes, or for a suggestion until there is work that it did not cover.
func (d *decider) lastRoundStopped(j readiness.Judgement) guard {
	return func() (pull.Blocker, bool) {
		g := d.next.Guard
		more := len(g.Covers) > 0 && slices.ContainsFunc(workOf(j), func(piece string) bool { return !slices.Contains(g.Covers, piece) })
		return d.tripped(g), g.Code == pull.StateLost || g.Code != "" && g.Config == digest(d.Repository.Config) && !more
	}
}

// tripped words a guard that is kept in the state.
func (d *decider) tripped(g state.Guard) pull.Blocker {
	const orResume = ", then comment `/autopilot resume`"
	remedies := map[pull.Code]string{
		pull.StateLost:     "Comment `/autopilot resume` to start counting afresh",
		pull.SetupFailed:   "Correct `setup` or `qa` in the config, or push a fix",
		pull.QAFailed:      "Push a fix, or give a hint with `/autopilot fix <instruction>`",
		pull.GateRefused:   "Read the patch in the job summary. If it is right, apply it, or comment `/autopilot allow " + task.JoinRules(g.Rules, " ") + "`",
		pull.AwaitingHuman: "Apply the suggested patch, or set `deliver: push`",
		pull.NeedsDecision: "Make the change by hand, or answer with `/autopilot fix <your decision>`",
		pull.Stalled:       "Say what to do with `/autopilot fix <instruction>`, or try again with `/autopilot resume`",
		pull.Oscillating:   "Settle which version is right" + orResume,
		pull.Budget:        "Raise `limits.roundBudget`, or try again with `/autopilot resume`",
		pull.AgentTimeout:  "Allow more time in `limits`, or try again with `/autopilot resume`",
		pull.PushRefused:   "Give the push credential what it lacks" + orResume,
	}
	b := pull.Blocker{Code: g.Code, Who: pull.Person, Reason: g.Reason, Next: remedies[g.Code], URL: g.URL}
	if g.Code == pull.Oscillating {
		b.Reason += d.overwritten()
	}
	return b
}

// overwritten says who dropped our last commit from the branch, if anyone did.
func (d *decider) overwritten() string {
	for _, r := range slices.Backward(d.next.Ledger.Rounds) {
		if r.Ending == state.Pushed && d.Rewriter.Login != "" && !d.HasCommit(r.Commit) {
			return fmt.Sprintf(" (%s overwrote %s with a force-push)", d.Rewriter, r.Commit.Short())
		}
	}
	return ""
}

// fixDropped keeps "fixed" from standing once a bot's force-push has taken the fix away.
// It waits for the machines, since a failed check or a new review raises the work again.
func (d *decider) fixDropped() (pull.Blocker, bool) {
	fixed := slices.ContainsFunc(d.next.Ledger.Rounds, func(r state.Round) bool { return r.Ending == state.Pushed && r.Tally[task.Fixed] > 0 })
	kept := slices.ContainsFunc(d.Commits, func(c pull.CommitInfo) bool { return state.HasTrailer(c.Message, d.Number) })
	return pull.Blocker{
		Code: pull.Oscillating, Who: pull.Person,
		Reason: "What was fixed is gone from the branch" + d.overwritten(),
		Next:   "Ask for it again with `/autopilot fix <instruction>`, or go without it with `/autopilot accept`",
	}, fixed && !kept && d.Rewriter.Bot && d.next.Head.Accepted.IsZero() && !d.stuck && !slices.ContainsFunc(d.plan.Blockers, isMechanical)
}

// patientAttempts is how often the model may be out before a person is told.
const patientAttempts = 5

func (d *decider) backingOff() (pull.Blocker, bool) {
	fault := d.next.Backoff
	b := pull.Blocker{
		Code: fault.Code, Who: pull.Machine, Reason: fault.Reason, Until: fault.Until,
		Next: "The autopilot tries again at " + fault.Until.UTC().Format("15:04 UTC") + ", or at once on `/autopilot status`",
	}
	if fault.Code == pull.CannotRun || fault.Attempts >= patientAttempts {
		b.Who = pull.Person
	}
	return b, d.now.Before(fault.Until)
}

func (d *decider) ciUnfixed(failed []pull.Check) (pull.Blocker, bool) {
	ledger := d.next.Ledger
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

func (d *decider) budgetLeft() float64 {
	return d.cfg.Limits.PullBudgetUSD - (d.next.Ledger.SpentUSD - d.next.Ledger.ForgivenUSD)
}

func (d *decider) overBudget() (pull.Blocker, bool) {
	limits := d.cfg.Limits
	// A round on the last few cents would only pay for reading the prompt.
	tooLittle := min(limits.RoundBudgetUSD, limits.PullBudgetUSD) / 10
	return pull.Blocker{
		Code: pull.Budget, Who: pull.Person,
		Reason: fmt.Sprintf("It has cost $%.2f of the $%.2f that a pull request may", limits.PullBudgetUSD-d.budgetLeft(), limits.PullBudgetUSD),
		Next:   "Comment `/autopilot resume` to grant as much again",
	}, d.budgetLeft() < tooLittle
}

func (d *decider) overDailyBudget() (pull.Blocker, bool) {
	d.Knows(pull.Need{Kind: pull.NeedSpend})
	spent := d.Facts.SpentToday + d.next.Ledger.SpentOn(d.now)
	return pull.Blocker{
		Code: pull.DailyBudget, Who: pull.Machine, Until: StartOfDay(d.now).Add(day),
		Reason: fmt.Sprintf("The repository has spent $%.2f of today's $%.2f", spent, d.cfg.Limits.DailyBudgetUSD),
		Next:   "The autopilot goes on after midnight UTC",
	}, spent >= d.cfg.Limits.DailyBudgetUSD
}
