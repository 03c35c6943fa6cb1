package state

import (
	"slices"
	"time"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/task"
)

// keptRounds bounds the history, so that the comment stays small however long
// the pull request lives. The counters cover every round.
const keptRounds = 20

// Ledger counts rounds and money.
type Ledger struct {
	Rounds []Round `json:"rounds,omitempty"`
	// Total counts the rounds that fixed with a model, and Used those since the allowance was last renewed.
	Total int `json:"total,omitempty"`
	Used  int `json:"used,omitempty"`
	// Resumed counts how often a writer granted a fresh start.
	Resumed int `json:"resumed,omitempty"`
	// Loss is the latest of our fixes that a bot's force-push took away.
	Loss Loss `json:"loss,omitzero"`
	// Repairs counts the tries at each check since it last passed.
	Repairs map[string]int `json:"repairs,omitempty"`

	SpentUSD float64 `json:"spent,omitempty"`
	// ForgivenUSD is what had been spent at the last fresh start.
	ForgivenUSD float64 `json:"forgiven,omitempty"`
	// Day is the UTC date on which DayUSD was spent.
	Day    string  `json:"day,omitempty"`
	DayUSD float64 `json:"daySpent,omitempty"`
}

// Loss is a force-push that dropped a fix.
type Loss struct {
	// Commit is empty once a writer has answered, or the commit is back.
	Commit pull.Commit `json:"commit,omitempty"`
	By     string      `json:"by"`
	At     time.Time   `json:"at"`
}

// Round is one row of the history.
type Round struct {
	Number  int         `json:"number,omitempty"` // zero for a clean merge or a review, which do not count
	Ending  Ending      `json:"ending"`
	At      time.Time   `json:"at"`
	From    pull.Commit `json:"from"`
	Commit  pull.Commit `json:"commit,omitempty"`
	Tree    string      `json:"tree,omitempty"`
	Summary string      `json:"summary,omitempty"`
	Problem string      `json:"problem,omitempty"` // why it delivered nothing
	Merged  bool        `json:"merged,omitempty"`
	Checks  []string    `json:"checks,omitempty"` // those that it tried to repair
	QA      task.QA     `json:"qa,omitzero"`
	// Tally counts the verdicts on findings.
	Tally map[task.Outcome]int `json:"tally,omitempty"`
	// CostUSD is the reserved budget until the round reports what it really cost.
	CostUSD float64 `json:"cost,omitempty"`
	URL     string  `json:"url,omitempty"`
}

// Ending is how a round ended: one of the values below, or the code of the guard that it tripped.
type Ending string

// The endings.
const (
	Running     Ending = "running"
	Prepared    Ending = "prepared" // its commit is known, but may not be pushed yet
	Pushed      Ending = "pushed"
	Answered    Ending = "answered" // it changed nothing
	Suggested   Ending = "suggested"
	Reviewed    Ending = "reviewed"
	Delegated   Ending = "delegated" // to the Copilot agent
	Abandoned   Ending = "abandoned"
	Interrupted Ending = "interrupted"
)

// Open adds a round, and charges what it reserves.
func (l *Ledger) Open(r Round, counts bool) {
	if counts {
		l.Total++
		l.Used++
		r.Number = l.Total
	}
	l.charge(r.CostUSD, r.At)
	l.Rounds = append(l.Rounds[max(0, len(l.Rounds)-keptRounds+1):], r)
}

// Last is the latest round, or nil.
func (l *Ledger) Last() *Round {
	if len(l.Rounds) == 0 {
		return nil
	}
	return &l.Rounds[len(l.Rounds)-1]
}

// Settle replaces the latest round's reserve with its real cost.
func (l *Ledger) Settle(costUSD float64, now time.Time) {
	last := l.Last()
	l.charge(-last.CostUSD, last.At)
	l.charge(costUSD, now)
	last.CostUSD, last.At = costUSD, now
}

// Refund makes the latest round count for nothing against the cap.
func (l *Ledger) Refund() {
	if last := l.Last(); last.Number != 0 {
		l.Total--
		l.Used = max(0, l.Used-1)
		last.Number = 0
	}
}

// Drop forgets the latest round, but not what it cost.
func (l *Ledger) Drop() {
	l.Refund()
	l.Rounds = l.Rounds[:len(l.Rounds)-1]
}

// CountRepairs notes the latest round's try at each of its checks.
func (l *Ledger) CountRepairs() {
	for _, name := range l.Last().Checks {
		if l.Repairs == nil {
			l.Repairs = map[string]int{}
		}
		l.Repairs[name]++
	}
}

// Renew grants a fresh allowance of rounds and repairs.
func (l *Ledger) Renew() {
	l.Used, l.Repairs = 0, nil
}

// SpentOn is what the rounds cost on the UTC day of t.
func (l *Ledger) SpentOn(t time.Time) float64 {
	if l.Day != day(t) {
		return 0
	}
	return l.DayUSD
}

// Made reports whether a round made the commit. Who a commit names as its author proves nothing.
func (l *Ledger) Made(c pull.Commit) bool {
	return slices.ContainsFunc(l.Rounds, func(r Round) bool { return r.Commit == c })
}

func (l *Ledger) charge(usd float64, at time.Time) {
	l.SpentUSD = max(0, l.SpentUSD+usd)
	l.Day, l.DayUSD = day(at), max(0, l.SpentOn(at)+usd)
}

func day(t time.Time) string { return t.UTC().Format(time.DateOnly) }
