package policy

import (
	"slices"
	"time"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
)

// Waitlist is the order in which labelled issues get the places of issues.maxOpen.
// Runs that start together each work out the same one.
type Waitlist struct {
	placed  []int // those with an open pull request, or a round under way
	waiting []int // those yet to be taken, oldest first
}

// NewWaitlist orders the outlines of the labelled issues.
func NewWaitlist(outlines []pull.Snapshot, now time.Time) Waitlist {
	var l Waitlist
	for _, o := range outlines {
		stored, _ := Load(o) // one that cannot be loaded counts as waiting
		st := stored.State
		open := slices.ContainsFunc(o.Issue.Pulls, func(p pull.Mention) bool {
			return p.Lifecycle == pull.StillOpen && pull.IssueOf(p.Branch) == o.Number
		})
		switch {
		case o.Lifecycle != pull.StillOpen:
		case open, st.Phase == pull.Working && (st.Lease.Holder == "" || now.Before(st.Lease.Until)):
			l.placed = append(l.placed, o.Number)
		case st.Phase == "" && !o.Issue.Locked, OnWaitlist(st):
			l.waiting = append(l.waiting, o.Number)
		}
	}
	slices.Sort(l.waiting)
	return l
}

// Ahead counts the issues that take a place before the given one.
func (l Waitlist) Ahead(number int) int {
	older, _ := slices.BinarySearch(l.waiting, number)
	if slices.Contains(l.placed, number) {
		older--
	}
	return len(l.placed) + older
}

// OnWaitlist reports whether an issue only waits for a place.
func OnWaitlist(st state.State) bool {
	return len(st.Blockers) > 0 && st.Blockers[0].Code == pull.MaxOpen
}
