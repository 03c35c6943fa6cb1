package policy

import (
	"time"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
)

const day = 24 * time.Hour

// StartOfDay is when the daily budget was last renewed.
func StartOfDay(now time.Time) time.Time { return now.UTC().Truncate(day) }

// SpentElsewhere sums what today's rounds cost on other pull requests, given
// their comments by number. Only state comments that we wrote or edited count, or a stranger
// could use up the budget with a forged one.
func SpentElsewhere(repo pull.Repository, here int, comments map[int][]pull.Comment, now time.Time) float64 {
	var spent float64
	for number, onPull := range comments {
		for _, c := range onPull {
			if number == here || !state.IsComment(c.Body) || !repo.IsUs(c.Author) && !repo.IsUs(c.Editor) {
				continue
			}
			if st, err := state.Parse(c.Body, number); err == nil {
				spent += st.Ledger.SpentOn(now)
			}
			break
		}
	}
	return spent
}
