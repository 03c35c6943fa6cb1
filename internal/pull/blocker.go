package pull

import (
	"slices"
	"time"
)

// Blocker is one reason why a pull request is not ready. Its text may quote
// names that other people chose.
type Blocker struct {
	Code   Code   `json:"code"`
	Who    Party  `json:"who"`
	Reason string `json:"reason"`
	// Next is what happens next, or the one thing that a person should do.
	Next   string   `json:"next"`
	URL    string   `json:"url,omitempty"`
	People []string `json:"people,omitempty"` // who must act, where we know
	// Until is when to look again, if nothing else happens first.
	Until time.Time `json:"until,omitzero"`
}

// Party is who must act to clear a blocker.
type Party string

// The parties.
const (
	Autopilot Party = "autopilot"
	Machine   Party = "machine"
	Person    Party = "person"
)

// SortBlockers puts the most pressing first. Work of ours that has no next step is held up by another blocker, so it goes last.
func SortBlockers(blockers []Blocker) {
	order := Codes()
	rank := func(b Blocker) int {
		if b.Who == Autopilot && b.Next == "" {
			return len(order) + slices.Index(order, b.Code)
		}
		return slices.Index(order, b.Code)
	}
	slices.SortStableFunc(blockers, func(a, b Blocker) int { return rank(a) - rank(b) })
}

// Await makes b a wait on a machine. No such wait is endless: once the
// deadline has passed it is a person's, and remedy says what they should do.
func (b Blocker) Await(now, deadline time.Time, remedy string) Blocker {
	if now.Before(deadline) {
		b.Who = Machine
		if b.Until.IsZero() || deadline.Before(b.Until) {
			b.Until = deadline
		}
		return b
	}
	b.Who, b.Next = Person, remedy
	return b
}
