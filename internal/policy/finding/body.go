package finding

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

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
	for _, c := range g.q.Comments {
		// A reviewer that runs in Actions posts under the same account as we do.
		if bot, ok := g.bot(c.Author); ok && !state.HasMarker(c.Body) {
			items = append(items, fromBot(bot, c, reviewer.Message{Surface: reviewer.Comment, Body: c.Body})...)
		} else if command.Is(c.Body) && c.Edited.IsZero() {
			if cmd, err := command.Parse(c.Body); err == nil && cmd.Verb == command.Fix && g.q.Writer(c.Author) {
				items = append(items, fromWriter(c, cmd.Text, ""))
			}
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
