package finding

import (
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/reviewer"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/task"
)

// maxDeclines is how often a bot is told no about a lesser finding.
const maxDeclines = 2

func (g gatherer) inThreads() []Item {
	var items []Item
	for i := range g.q.Threads {
		if item, ok := g.inThread(&g.q.Threads[i]); ok {
			items = append(items, item)
		}
	}
	return items
}

// inThread follows a thread to its last remark that asks for something. That
// remark's id is the finding's, so a reply that comes in during a round is not
// taken as answered by that round.
func (g gatherer) inThread(t *pull.Thread) (Item, bool) {
	item := Item{Thread: t, BotOnly: true, Finding: pull.Finding{At: t.At, Hunk: t.Hunk, Commit: t.Commit}}
	var strangerSpoke, weAsked, withdrawn bool
	declines := 0
	for _, c := range t.Comments {
		bot, isBot := g.bot(c.Author)
		switch receipts := g.receipts(c); {
		case len(receipts) > 0:
			weAsked = receipts[0].Outcome == task.Ask
			if receipts[0].Outcome == task.Declined {
				declines++
			}
			if item.ID != "" {
				item.Remarks = append(item.Remarks, pull.Remark{Author: pull.StatusContext, Ours: true, Text: state.Visible(c.Body)})
			}
		case state.HasMarker(c.Body) && g.q.Repository.IsUs(c.Author):
			// A reply of ours whose marker was tampered with answers nothing, and asks nothing.
		case isBot && strangerSpoke:
			// A stranger can make a bot say anything.
		case isBot && reviewer.Withdrawn(c.Body) && item.BotOnly:
			// The remarks are kept for a writer who objects.
			said, severity := readThread(bot, c)
			item.raise(c, said, severity)
			item.ID, withdrawn = "", true
		case isBot && declines >= maxDeclines && item.Severity != pull.High:
			// A decline by rule costs no round, so nothing else would end the argument.
		case isBot:
			asBot := pull.Actor{Login: c.Author.Login, Bot: true} // a listed one may have a user's account
			if item.ID == "" && c.ID == t.Comments[0].ID || item.ID != "" && !reviewer.Acknowledges(asBot, c.Body) {
				said, severity := readThread(bot, c)
				item.raise(c, said, severity)
			}
		case g.q.Writer(c.Author):
			// After a question, even "yes" is an answer to act on.
			if item.ID == "" && !withdrawn || weAsked || !reviewer.Acknowledges(c.Author, c.Body) {
				item.raise(c, c.Body, pull.High)
				item.BotOnly, item.Severity, weAsked = false, pull.High, false
			}
		default:
			strangerSpoke = true
		}
	}
	return item, item.ID != ""
}

// raise makes the comment the remark that is to be answered.
func (i *Item) raise(c pull.Comment, said string, severity pull.Severity) {
	if i.ID == "" {
		i.Author, i.Severity, i.URL = c.Author, severity, c.URL
	}
	i.ID, i.Raised = pull.FindingID(c.ID), c.Created
	i.Remarks = append(i.Remarks, pull.Remark{Author: c.Author.String(), Text: said})
}

func readThread(bot reviewer.Bot, c pull.Comment) (string, pull.Severity) {
	reading := bot.Read(reviewer.Message{Surface: reviewer.Thread, Body: c.Body})
	if len(reading.Findings) == 0 {
		return c.Body, pull.High
	}
	return reading.Findings[0].Text, reading.Findings[0].Severity
}
