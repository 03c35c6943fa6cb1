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
}

func isVerdict(s reviewer.State) bool { return s == reviewer.Clean || s == reviewer.Findings }

func (j *judge) standing(bot reviewer.Bot) standing {
	var s standing
	for _, m := range j.messages(bot) {
		r := bot.Read(m.Message)
		// A message that names no commit can only be about the head if the head was there.
		onHead := r.Commit.Names(j.Head.Commit) || r.Commit == "" && m.at.After(j.Memory.Pushed)
		switch {
		case r.State == reviewer.Unknown:
		case !onHead:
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

type message struct {
	reviewer.Message
	at time.Time
}

// messages lists all that a bot has said about the pull request, oldest first.
func (j *judge) messages(bot reviewer.Bot) []message {
	var all []message
	add := func(at time.Time, m reviewer.Message) { all = append(all, message{m, at}) }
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
		if c.Edited.IsZero() || bot.Is(c.Editor) {
			add(c.Changed(), reviewer.Message{Surface: reviewer.Comment, Body: c.Body})
		}
	}
	if bot.Is(j.Description.Editor) {
		add(j.Description.Edited, reviewer.Message{Surface: reviewer.Description, Body: j.Description.Body})
	}
	slices.SortStableFunc(all, func(a, b message) int { return a.at.Compare(b.at) })
	return all
}
