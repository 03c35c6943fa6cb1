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
	"github.com/org/pr-autopilot/internal/task"
)

func (g gatherer) inReviews() []Item {
	var items []Item
	for i, r := range g.q.Reviews {
		if r.Opinion == pull.Dismissed || strings.TrimSpace(r.Body) == "" {
			continue
		}
		if bot, ok := g.bot(r.Author); ok {
			for _, item := range fromBot(bot, r.Comment, reviewer.Message{Surface: reviewer.Review, Body: r.Body, Commit: r.Commit}) {
				item.ID = g.renewed(item.ID, r)
				items = append(items, item)
			}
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

// renewed gives a finding another id each time that a review of another commit raises it after we called it fixed.
func (g gatherer) renewed(id pull.FindingID, r pull.Review) pull.FindingID {
	first, again := g.raisedOn[id]
	if !again {
		g.raisedOn[id] = r.Commit
		return id
	}
	answer := g.answers[id]
	fixed := answer != nil && (answer.Outcome == task.Fixed || answer.Outcome == task.AlreadyFixed)
	if !fixed || r.Commit == first || !r.Created.After(answer.At) {
		return id
	}
	return g.renewed(bodyID(string(id)), r)
}

func (g gatherer) inComments() []Item {
	var items []Item
	for _, bot := range g.bots {
		for _, c := range CommentsOf(g.q, bot) {
			if !c.Prompted {
				items = append(items, fromBot(bot, c.Comment, reviewer.Message{Surface: reviewer.Comment, Body: c.Body})...)
			}
		}
	}
	for _, c := range g.q.Comments {
		if cmd := command.In(c); cmd.Verb == command.Fix && g.q.Writer(c.Author) {
			items = append(items, fromWriter(c, cmd.Text, ""))
		}
	}
	return items
}

// inDescription reads a bot's block as the bot left it, or else if the author, who can edit it, is a writer.
func (g gatherer) inDescription() []Item {
	description := g.q.Description
	bot, ok := reviewer.Describer(g.bots, description)
	if !ok {
		return nil
	}
	description.Author = bot.Account()
	items := fromBot(bot, description, reviewer.Message{Surface: reviewer.Description, Body: description.Body})
	if len(items) == 0 || !bot.Is(description.Editor) && !g.q.Insider(g.q.Description.Author) {
		return nil
	}
	return items
}

// answerTime is how long a bot may take to answer. Most never answer a stranger.
const answerTime = 30 * time.Minute

// BotComment is what a bot said in the conversation.
type BotComment struct {
	pull.Comment
	// Prompted is set if it may answer a stranger, who can make the bot say anything.
	Prompted bool
}

// CommentsOf lists a bot's comments, oldest first.
func CommentsOf(q *pull.Inquiry, bot reviewer.Bot) []BotComment {
	var own []BotComment
	var asked []time.Time
	for _, c := range q.Comments {
		asked = slices.DeleteFunc(asked, func(at time.Time) bool { return c.Created.Sub(at) > answerTime })
		switch {
		case state.HasMarker(c.Body) && q.Repository.IsUs(c.Author):
			// A reviewer that runs in Actions posts under the same account as we do.
		case bot.Is(c.Author) && len(asked) > 0:
			own, asked = append(own, BotComment{Comment: c, Prompted: true}), asked[1:]
		case bot.Is(c.Author):
			own = append(own, BotComment{Comment: c})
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
	times := map[string]int{} // the same words may be said of two places in a file
	for i, f := range reading.Findings {
		identity := f.Identity()
		times[identity]++
		items[i] = Item{URL: c.URL, BotOnly: true, Finding: pull.Finding{
			ID: bodyID(fmt.Sprintln(bot.Name, times[identity], identity)), Author: c.Author, Severity: f.Severity,
			At: pull.Location{Path: f.Path, Line: f.Line}, Commit: reading.Commit, Raised: c.Changed(),
			Remarks: []pull.Remark{{Author: c.Author.String(), Text: f.Text}},
		}}
	}
	return items
}

func bodyID(content string) pull.FindingID {
	digest := sha256.Sum256([]byte(content))
	return pull.FindingID(fmt.Sprintf("body:%x", digest[:8]))
}
