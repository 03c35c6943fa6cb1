package readiness

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/policy/finding"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/reviewer"
	"github.com/org/pr-autopilot/internal/state"
)

// reviewers waits for those that the config lists, or with none listed for any bot that has reviewed before.
func (j *judge) reviewers() {
	listed := reviewer.Listed(j.Config.Reviewers)
	for _, bot := range listed {
		if bot.Rule.Mode != config.FinalOnly {
			j.listedReviewer(bot)
		}
	}
	j.ownQuestions()
	if len(listed) > 0 {
		return
	}
	for _, bot := range j.Bots {
		switch s := j.standing(bot); {
		case bot.Is(reviewer.Self()):
		case isVerdict(s.onHead.State):
			j.verdict(bot, s.onHead)
		case s.earlier.State != "" || s.onHead.State == reviewer.InProgress:
			j.awaitOrGoOn(bot, s, j.Memory.Seen)
		case s.hearsay:
			j.Unreviewed = append(j.Unreviewed, bot.Title)
		}
	}
}

// finalReviewers have their turn once all that is left is approvals.
func (j *judge) finalReviewers() {
	green := !slices.ContainsFunc(j.Blockers, func(b pull.Blocker) bool {
		return b.Code != pull.ApprovalMissing && b.Code != pull.ApprovalStale
	})
	for _, bot := range j.Bots {
		if green && bot.Rule.Mode == config.FinalOnly {
			j.listedReviewer(bot)
		}
	}
}

// ownQuestions blocks on what Claude, as a reviewer, asked of a person.
func (j *judge) ownQuestions() {
	for _, r := range j.Reviews {
		if review, _ := state.ParseReview(r.Body); r.Author.Is(reviewer.Self()) && review.Question != "" && !j.decidedSince(r.Created) {
			j.block(pull.Blocker{
				Code: pull.NeedsDecision, Who: pull.Person, URL: r.URL,
				Reason: "Claude's review asks about changed behaviour",
				Next:   "Comment `/autopilot accept` if it is meant, or `/autopilot fix <instruction>`",
			})
			return
		}
	}
}

// listedReviewer takes a reviewer's verdict, or else waits, asks once, waits again and calls on a person.
func (j *judge) listedReviewer(bot reviewer.Bot) {
	s := j.standing(bot)
	word := s.onHead
	if !isVerdict(word.State) && !bot.Rule.RequireOnHead {
		word = s.earlier
	}
	if isVerdict(word.State) && (word.Score != nil || bot.Rule.MinScore == 0) {
		j.verdict(bot, word)
		return
	}

	patience := j.Config.Limits.ReviewerTimeout.Duration
	asked, wasAsked := j.summoned(bot)
	since := j.Memory.Seen
	if wasAsked {
		since = asked.At
	}
	// One that reviews each push unasked, or is at work or out of quota, is given time before it is asked.
	unprompted := bot.Automatic && bot.Rule.Mode != config.FinalOnly || s.onHead.State == reviewer.InProgress || s.onHead.State == reviewer.Unavailable
	canAsk := bot.Summon.Comment != "" || bot.Summon.RequestLogin != "" || bot.Is(reviewer.Self())
	if canAsk && !wasAsked && (!unprompted || bot.Rule.Required && !j.Now.Before(since.Add(patience))) {
		j.Summon, since = append(j.Summon, bot), j.Now
	}

	switch {
	case !bot.Rule.Required:
		j.awaitOrGoOn(bot, s, since)
	case asked.Refusal != "":
		j.silent(bot, "could not be asked to review: "+asked.Refusal)
	case j.Now.Before(since.Add(patience)):
		j.await(bot, s, since.Add(patience))
	case s.onHead.State == reviewer.Unavailable:
		j.silent(bot, "is still unable to review")
	default:
		j.silent(bot, "gave no verdict on "+j.Head.Commit.Short()+" in time")
	}
}

// summoned finds our request for this head, or a writer's. The comment is
// looked for too, since a run may have died before it saved the state.
func (j *judge) summoned(bot reviewer.Bot) (state.Request, bool) {
	if asked, ok := j.Memory.Summons[bot.Name]; ok {
		return asked, true
	}
	for _, c := range slices.Backward(j.Comments) {
		if bot.Summon.Comment != "" && !c.Created.Before(j.Memory.Seen) &&
			strings.TrimSpace(c.Body) == bot.Summon.Comment && j.Insider(c.Author) {
			return state.Request{At: c.Created}, true
		}
	}
	return state.Request{}, false
}

// verdict blocks on what a verdict holds beyond its findings, which block by themselves.
func (j *judge) verdict(bot reviewer.Bot, r reviewer.Reading) {
	switch {
	case r.Score != nil && *r.Score < bot.Rule.MinScore:
		b := pull.Blocker{
			Code: pull.ReviewBelowThreshold, Who: pull.Autopilot,
			Reason: fmt.Sprintf("%s scored it %d, and %d is needed", bot.Title, *r.Score, bot.Rule.MinScore),
			Next:   "The autopilot fixes or answers its findings",
		}
		if !slices.ContainsFunc(j.Open, func(item finding.Item) bool { return bot.Is(item.Author) }) {
			b.Who, b.Next = pull.Person, "No finding is left to answer: read its review, then push a change or comment `/autopilot accept`"
		}
		if bot.Rule.Mode == config.FinalOnly {
			b.Code = pull.FinalReviewDisagrees
		}
		j.block(b)
	case r.State == reviewer.Findings && r.Score == nil && !j.canRead(bot, r):
		j.block(pull.Blocker{
			Code: pull.AwaitingHuman, Who: pull.Person,
			Reason: bot.Title + " reports findings, but none could be read",
			Next:   "Read its review, then comment `/autopilot fix <instruction>` or `/autopilot accept`",
		})
	}
}

// canRead reports whether we have any of the findings that a verdict speaks of.
func (j *judge) canRead(bot reviewer.Bot, verdict reviewer.Reading) bool {
	counts := func(by pull.Actor, on pull.Commit, at time.Time) bool {
		return bot.Is(by) && (!verdict.Fresh || verdict.Commit.Names(on) || j.isOnHead(on, at))
	}
	return len(verdict.Findings) > 0 ||
		slices.ContainsFunc(j.Findings.Items, func(item finding.Item) bool { return counts(item.Author, item.Commit, item.Raised) }) ||
		slices.ContainsFunc(j.Reviews, func(r pull.Review) bool { return r.Threads > 0 && counts(r.Author, r.Commit, r.Created) })
}

// awaitOrGoOn waits for a bot that does not gate readiness.
func (j *judge) awaitOrGoOn(bot reviewer.Bot, s standing, since time.Time) {
	deadline := since.Add(j.Config.Limits.ReviewerTimeout.Duration)
	if s.onHead.State == reviewer.Unavailable || !j.Now.Before(deadline) {
		j.Unreviewed = append(j.Unreviewed, bot.Title)
		return
	}
	j.await(bot, s, deadline)
}

func (j *judge) await(bot reviewer.Bot, s standing, deadline time.Time) {
	head := j.Head.Commit.Short()
	b := pull.Blocker{Code: pull.ReviewMissing, Who: pull.Machine, Until: deadline, Next: "The autopilot waits for its review"}
	switch {
	case s.onHead.State == reviewer.InProgress:
		b.Reason, j.MoreComing = bot.Title+" is reviewing "+head, true
	case s.onHead.State == reviewer.Unavailable:
		b.Code, b.Reason = pull.ReviewUnavailable, bot.Title+" says that it cannot review "+head
	case isVerdict(s.onHead.State):
		b.Reason = bot.Title + " gave no score for " + head
	case s.earlier.State != "":
		b.Code, b.Reason = pull.ReviewStale, bot.Title+" has not reviewed the new head, "+head
	default:
		b.Reason = bot.Title + " has not reviewed yet"
	}
	j.block(b)
}

func (j *judge) silent(bot reviewer.Bot, what string) {
	next := "Ask it for a review, or comment `/autopilot accept` to go on without it"
	if bot.Summon.Comment != "" {
		next = "Comment " + quoted(bot.Summon.Comment) + " yourself, or `/autopilot accept` to go on without it"
	}
	j.block(pull.Blocker{Code: pull.ReviewerSilent, Who: pull.Person, Reason: bot.Title + " " + what, Next: next})
}
