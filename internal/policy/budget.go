package policy

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
)

const day = 24 * time.Hour

// StartOfDay is when the daily budget was last renewed.
func StartOfDay(now time.Time) time.Time { return now.UTC().Truncate(day) }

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

// overDailyBudget believes another's state as far as Load would, or a stranger could use up the budget with a forged one.
func (d *decider) overDailyBudget() (pull.Blocker, bool) {
	d.Knows(pull.Need{Kind: pull.NeedSpend})
	spent := d.next.Ledger.SpentOn(d.now)
	for _, elsewhere := range d.Facts.Spending {
		if d.Vouched(elsewhere.Comment) {
			spent += elsewhere.USD
		}
	}
	return pull.Blocker{
		Code: pull.DailyBudget, Who: pull.Machine, Until: StartOfDay(d.now).Add(day),
		Reason: fmt.Sprintf("The repository has spent $%.2f of today's $%.2f", spent, d.cfg.Limits.DailyBudgetUSD),
		Next:   "The autopilot goes on after midnight UTC",
	}, spent >= d.cfg.Limits.DailyBudgetUSD
}

// SpentElsewhere lists what other pull requests and issues claim to have cost today, given their comments by number.
func SpentElsewhere(here int, comments map[int][]pull.Comment, now time.Time) []pull.Spending {
	var claims []pull.Spending
	for _, number := range slices.Sorted(maps.Keys(comments)) {
		for _, c := range comments[number] {
			if number == here || !state.IsComment(c.Body) {
				continue
			}
			if st, err := state.Parse(c.Body, number); err == nil && st.Ledger.SpentOn(now) > 0 {
				claims = append(claims, pull.Spending{Comment: c, USD: st.Ledger.SpentOn(now)})
			}
		}
	}
	return claims
}
