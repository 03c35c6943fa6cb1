package policy

import (
	"slices"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/policy/finding"
	"github.com/org/pr-autopilot/internal/policy/readiness"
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
	case shown, !saved.Posted.IsZero() && !d.now.Before(saved.Posted.Add(lagLimit)):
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
func (d *decider) reviewDue(j readiness.Judgement) (review *task.Review, name string) {
	if from := d.next.Delegation.From; from != "" {
		return &task.Review{Since: from}, ""
	}
	for _, r := range d.cfg.Reviewers {
		if r.Parser == config.SelfParser && !j.Due() && slices.ContainsFunc(j.Summon, func(b reviewer.Bot) bool { return b.Name == r.Name }) {
			return &task.Review{Rubric: r.Rubric}, r.Name
		}
	}
	return nil, ""
}

// finalReviewDisagrees stops the loop when a reviewer who was asked for the last word has findings.
func (d *decider) finalReviewDisagrees(open []finding.Item) (pull.Blocker, bool) {
	for i, bot := range reviewer.Roster(d.cfg.Reviewers)[:len(d.cfg.Reviewers)] {
		asked, wasAsked := d.next.Head.Summons[bot.Name]
		at := slices.IndexFunc(open, func(item finding.Item) bool { return bot.Is(item.Author) && !item.Raised.Before(asked.At) })
		if d.cfg.Reviewers[i].Mode == config.FinalOnly && wasAsked && at >= 0 {
			return pull.Blocker{
				Code: pull.FinalReviewDisagrees, Who: pull.Person, URL: open[at].URL,
				Reason: bot.Title + " has findings, though all else was green",
				Next:   "Comment `/autopilot resume` to have them worked on, or `/autopilot accept` to go on without",
			}, true
		}
	}
	return pull.Blocker{}, false
}
