package finding

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/org/pr-autopilot/internal/policy/command"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/reviewer"
	"github.com/org/pr-autopilot/internal/state"
)

func (g gatherer) inReviews() []Item {
	var items []Item
	for i, r := range g.q.Reviews {
		if r.Opinion == pull.Dismissed || strings.TrimSpace(r.Body) == "" {
			continue
		}
		if bot, ok := g.bot(r.Author); ok {
			items = append(items, fromBot(bot, r.Comment, reviewer.Message{Surface: reviewer.Review, Body: r.Body, Commit: r.Commit})...)
			continue
		}
		approvedSince := slices.ContainsFunc(g.q.Reviews[i:], func(later pull.Review) bool {
			return later.Author.Is(r.Author) && later.Opinion == pull.Approved
		})
		if !approvedSince && g.q.Writer(r.Author) && !reviewer.Acknowledges(r.Author, r.Body) {
			items = append(items, fromWriter(r.Comment, r.Body, r.Commit))
		}
	}
	return items
}

func (g gatherer) inComments() []Item {
	var items []Item
	for _, bot := range g.bots {
		for _, c := range CommentsOf(g.q, bot) {
			items = append(items, fromBot(bot, c, reviewer.Message{Surface: reviewer.Comment, Body: c.Body})...)
		}
	}
	for _, c := range g.q.Comments {
		if cmd := command.In(c); cmd.Verb == command.Fix && g.q.Writer(c.Author) {
			items = append(items, fromWriter(c, cmd.Text, ""))
		}
	}
	// The pull request's author can edit the description, so it counts only as a bot left it.
	if bot, ok := g.bot(g.q.Description.Editor); ok {
		description := g.q.Description
		description.Author = description.Editor
		items = append(items, fromBot(bot, description, reviewer.Message{Surface: reviewer.Description, Body: description.Body})...)
	}
	return items
}

// answerTime is how long a bot may take to answer. Most never answer a stranger.
const answerTime = 30 * time.Minute

// CommentsOf lists what a bot said in the conversation, but for its answers to strangers, who can make it say anything.
func CommentsOf(q *pull.Inquiry, bot reviewer.Bot) []pull.Comment {
	var own []pull.Comment
	var asked []time.Time
	for _, c := range q.Comments {
		asked = slices.DeleteFunc(asked, func(at time.Time) bool { return c.Created.Sub(at) > answerTime })
		switch {
		case state.HasMarker(c.Body) && q.Repository.IsUs(c.Author):
			// A reviewer that runs in Actions posts under the same account as we do.
		case bot.Is(c.Author) && len(asked) > 0:
			asked = asked[1:]
		case bot.Is(c.Author):
			own = append(own, c)
		case !c.Author.Bot && bot.Instructed(c.Body) && !q.Insider(c.Author):
			asked = append(asked, c.Created)
		}
	}
	return own
}

func fromWriter(c pull.Comment, said string, commit pull.Commit) Item {
	return Item{URL: c.URL, Finding: pull.Finding{
		ID: pull.FindingID(c.ID), Author: c.Author, Severity: pull.High, Commit: commit, Raised: c.Created,
		Remarks: []pull.Remark{{Author: c.Author.String(), Text: said}},
	}}
}

// fromBot names each finding by its content, because a summary is edited in
// place and the same finding is carried from one review to the next.
func fromBot(bot reviewer.Bot, c pull.Comment, m reviewer.Message) []Item {
	reading := bot.Read(m)
	items := make([]Item, len(reading.Findings))
	for i, f := range reading.Findings {
		digest := sha256.Sum256([]byte(bot.Name + "\x00" + f.Path + "\x00" + f.Text))
		items[i] = Item{URL: c.URL, BotOnly: true, Finding: pull.Finding{
			ID: pull.FindingID(fmt.Sprintf("body:%x", digest[:8])), Author: c.Author, Severity: f.Severity,
			At: pull.Location{Path: f.Path, Line: f.Line}, Commit: reading.Commit, Raised: c.Changed(),
			Remarks: []pull.Remark{{Author: c.Author.String(), Text: f.Text}},
		}}
	}
	return items
}
