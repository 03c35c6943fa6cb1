package pull

import "slices"

// Inquiry lets pure rules ask about a snapshot. A question that the snapshot
// cannot answer is noted in Needs, and whatever was concluded meanwhile is void.
type Inquiry struct {
	Snapshot
	Needs []Need
}

// Knows reports whether the fact is at hand, and notes the need if not.
func (q *Inquiry) Knows(n Need) bool {
	_, known := q.Facts.Known[n]
	if !known && !slices.Contains(q.Needs, n) {
		q.Needs = append(q.Needs, n)
	}
	return known
}

// Holds answers a question of yes or no.
func (q *Inquiry) Holds(n Need) bool {
	return q.Knows(n) && q.Facts.Known[n]
}

// Writer reports whether the account is a person with write access.
func (q *Inquiry) Writer(a Actor) bool {
	return a.Login != "" && !a.Bot && q.Holds(Permission(a))
}

// IsUs reports whether the account is one that we write as.
func (r Repository) IsUs(a Actor) bool {
	return a.Is(ActionsBot()) || a.Is(r.Viewer)
}

// Insider reports whether the account is ours or a writer's.
func (q *Inquiry) Insider(a Actor) bool {
	return q.Repository.IsUs(a) || q.Writer(a)
}

// Vouched reports whether a marker in the comment can be believed: anyone can
// type one, and an app with write access can edit ours.
func (q *Inquiry) Vouched(c Comment) bool {
	return q.Insider(c.Author) && (c.Edited.IsZero() || q.Insider(c.Editor))
}
