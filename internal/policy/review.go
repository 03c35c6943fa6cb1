package policy

import (
	"slices"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/reviewer"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/task"
)

// adoptOwnReviews gives our own reviews an author of their own, after which they are read like any bot's.
func (d *decider) adoptOwnReviews() {
	d.Reviews = slices.Clone(d.Reviews)
	for i, r := range d.Reviews {
		if _, ours := state.ParseReview(r.Body); ours && d.Vouched(r.Comment) {
			d.Reviews[i].Author = reviewer.Self()
		}
	}
}

// deliverReview plans the posting of a saved review, and reports whether it is still to be seen.
func (d *decider) deliverReview() bool {
	saved := d.next.Review
	shown := slices.ContainsFunc(d.Reviews, func(r pull.Review) bool {
		posted, _ := state.ParseReview(r.Body)
		return r.Author.Is(reviewer.Self()) && posted.Commit == saved.Commit && posted.Summary == saved.Summary && posted.Score == saved.Score
	})
	switch {
	case saved.Commit == "":
		return false
	case shown, d.shouldShow(saved.Posted):
		d.next.Review = state.Review{}
		return false
	case saved.Posted.IsZero():
		d.do(PostReview{Review: saved})
	default:
		d.awaitGitHub("GitHub does not show the latest review yet")
	}
	return true
}

// reviewDue is the read-only round that is due, if any, and the name under which the config lists it.
func (d *decider) reviewDue() (review *task.Review, name string) {
	if from := d.next.Delegation.From; from != "" {
		return &task.Review{Since: from}, ""
	}
	for _, r := range d.cfg.Reviewers {
		if r.Parser == config.SelfParser && !d.judged.Due() && slices.ContainsFunc(d.judged.Summon, func(b reviewer.Bot) bool { return b.Name == r.Name }) {
			return &task.Review{Rubric: r.Rubric}, r.Name
		}
	}
	return nil, ""
}

// review starts a read-only round, and reports whether it did.
func (d *decider) review(review *task.Review, name string) bool {
	if d.stoppedBy(d.guardsOnReviews()...) {
		return false
	}
	// The open findings are those that Copilot was asked to fix.
	round := d.newRound(atMost(d.judged.Open, maxDelegated), true)
	round.Task.Review, round.Reviewer = review, name
	d.start(round, false)
	return true
}
