package readiness

import (
	"slices"
	"time"

	"github.com/org/pr-autopilot/internal/policy/finding"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/reviewer"
)

// standing is where a review bot stands.
type standing struct {
	// onHead is its word on the head. The state is empty if it has not spoken.
	onHead reviewer.Reading
	// earlier is its latest verdict on anything else.
	earlier reviewer.Reading
	// hearsay is set if it seems to have given a verdict that someone else could have written.
	hearsay bool
}

func isVerdict(s reviewer.State) bool { return s == reviewer.Clean || s == reviewer.Findings }

func (j *judge) standing(bot reviewer.Bot) standing {
	var s standing
	for _, m := range j.messages(bot) {
		r := bot.Read(m.Message)
		if r.CleanOn.Names(j.Head.Commit) {
			r = reviewer.Reading{State: reviewer.Clean, Commit: r.CleanOn}
		}
		switch {
		case r.State == reviewer.Unknown:
		case m.hearsay:
			s.hearsay = s.hearsay || isVerdict(r.State)
		case !j.isOnHead(r.Commit, m.at.Add(-r.Took)):
			if isVerdict(r.State) {
				s.earlier = r
			}
		case r.State == reviewer.Unavailable && isVerdict(s.onHead.State):
			// A quota notice takes nothing back.
		default:
			// A bot may give its score in one place and its verdict in another.
			if r.Score == nil {
				r.Score = s.onHead.Score
			}
			s.onHead = r
		}
	}
	if !isVerdict(s.onHead.State) && slices.ContainsFunc(j.Requested, bot.Is) {
		s.onHead.State = reviewer.InProgress
	}
	return s
}

// isOnHead reports whether what was said is about the head. If it names no commit, the head must have been there.
func (j *judge) isOnHead(named pull.Commit, begun time.Time) bool {
	return named.Names(j.Head.Commit) || named == "" && begun.After(j.Memory.Pushed)
}

type message struct {
	reviewer.Message
	at      time.Time
	hearsay bool
}

// messages lists all that a bot has said about the pull request, oldest first.
func (j *judge) messages(bot reviewer.Bot) []message {
	var all []message
	add := func(at time.Time, m reviewer.Message) { all = append(all, message{Message: m, at: at}) }
	for _, c := range j.Checks {
		if bot.OwnsCheck(c.App, c.Name) {
			run := reviewer.CheckRun{Name: c.Name, Title: c.Title, Summary: c.Summary, Running: c.State == pull.Pending, Conclusion: c.Conclusion}
			add(c.Started, reviewer.Message{Surface: reviewer.Check, Body: c.Text, Commit: j.Head.Commit, Check: run})
		}
	}
	for _, r := range j.Reviews {
		if bot.Is(r.Author) && r.Opinion != pull.Dismissed {
			add(r.Created, reviewer.Message{
				Surface: reviewer.Review, Body: r.Body, Commit: r.Commit, Threads: r.Threads, Approved: r.Opinion == pull.Approved,
			})
		}
	}
	for _, c := range finding.CommentsOf(j.Inquiry, bot) {
		hearsay := c.Prompted || !c.Edited.IsZero() && !bot.Is(c.Editor)
		all = append(all, message{reviewer.Message{Surface: reviewer.Comment, Body: c.Body}, c.Changed(), hearsay})
	}
	d := j.Description
	if describer, ok := reviewer.Describer(j.Bots, d); ok && describer.Name == bot.Name {
		all = append(all, message{reviewer.Message{Surface: reviewer.Description, Body: d.Body}, d.Edited, !bot.Is(d.Editor)})
	}
	slices.SortStableFunc(all, func(a, b message) int { return a.at.Compare(b.at) })
	return all
}
