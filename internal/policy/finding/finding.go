// Package finding works out what reviewers asked for and what became of it.
// Only writers and known review bots are heard. It is pure, and may import
// pull, task, state, reviewer and command.
package finding

import (
	"cmp"
	"slices"
	"time"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/reviewer"
	"github.com/org/pr-autopilot/internal/state"
)

// Item is a finding and where it stands.
type Item struct {
	pull.Finding
	URL string
	// Thread is nil for a finding in a review's body, a summary or a command.
	Thread *pull.Thread
	// BotOnly is set when no person has taken the finding up.
	BotOnly bool
	// Answer is nil until we have answered the latest remark.
	Answer *Answer
}

// Answer is a reply of ours.
type Answer struct {
	state.Receipt
	URL string
	At  time.Time
}

// Closed reports whether the finding's thread was resolved.
func (i Item) Closed() bool { return i.Thread != nil && i.Thread.Resolved }

// Open reports whether the finding waits for our answer.
func (i Item) Open() bool { return i.Answer == nil && !i.Closed() }

// Text is the finding as it was first put.
func (i Item) Text() string { return i.Remarks[0].Text }

// Set is every finding on a pull request, the gravest first.
type Set struct {
	Items   []Item
	answers map[pull.FindingID]*Answer
}

// Gather reads the findings out of a snapshot.
func Gather(q *pull.Inquiry, bots []reviewer.Bot) Set {
	g := gatherer{q: q, bots: bots, answers: map[pull.FindingID]*Answer{}, raisedOn: map[pull.FindingID]pull.Commit{}}
	g.noteAnswers(q.Comments)
	for _, t := range q.Threads {
		g.noteAnswers(t.Comments)
	}
	items := slices.Concat(g.inThreads(), g.inReviews(), g.inComments(), g.inDescription())
	seen := map[pull.FindingID]bool{}
	items = slices.DeleteFunc(items, func(item Item) bool {
		again := seen[item.ID]
		seen[item.ID] = true
		return again
	})
	for i := range items {
		items[i].Answer = g.answers[items[i].ID]
	}
	slices.SortStableFunc(items, func(a, b Item) int { return cmp.Compare(rank(a), rank(b)) })
	return Set{Items: items, answers: g.answers}
}

// Open lists the findings that wait for our answer.
func (s Set) Open() []Item {
	return slices.DeleteFunc(slices.Clone(s.Items), func(i Item) bool { return !i.Open() })
}

// Answered reports whether one of our replies answers the finding.
func (s Set) Answered(id pull.FindingID) bool { return s.answers[id] != nil }

// Find looks a finding up by an id that it has, or had before a later reply in its thread.
func (s Set) Find(id pull.FindingID) (Item, bool) {
	for _, item := range s.Items {
		if item.ID == id || item.Thread != nil && slices.ContainsFunc(item.Thread.Comments,
			func(c pull.Comment) bool { return pull.FindingID(c.ID) == id }) {
			return item, true
		}
	}
	return Item{}, false
}

func rank(i Item) int {
	if !i.BotOnly {
		return -1
	}
	return slices.Index([]pull.Severity{pull.High, pull.Medium, pull.Low}, i.Severity)
}

type gatherer struct {
	q       *pull.Inquiry
	bots    []reviewer.Bot
	answers map[pull.FindingID]*Answer
	// raisedOn holds the commit of the first review to have a finding in its body.
	raisedOn map[pull.FindingID]pull.Commit
}

func (g gatherer) noteAnswers(comments []pull.Comment) {
	for _, c := range comments {
		for _, r := range g.receipts(c) {
			g.answers[r.Finding] = &Answer{Receipt: r, URL: c.URL, At: c.Created}
		}
	}
}

func (g gatherer) receipts(c pull.Comment) []state.Receipt {
	if receipts := state.Receipts(c.Body); len(receipts) > 0 && g.q.Vouched(c) {
		return receipts
	}
	return nil
}

func (g gatherer) bot(a pull.Actor) (reviewer.Bot, bool) {
	for _, b := range g.bots {
		if b.Is(a) {
			return b, true
		}
	}
	return reviewer.Bot{}, false
}
