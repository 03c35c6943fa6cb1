package pull

import "time"

// Comment is any text that an account wrote on the pull request.
type Comment struct {
	ID      NodeID
	URL     string
	Author  Actor
	Body    string
	Created time.Time
	Editor  Actor
	Edited  time.Time // zero if it never was
}

// Changed is when the text last changed.
func (c Comment) Changed() time.Time {
	if c.Edited.IsZero() {
		return c.Created
	}
	return c.Edited
}

// Review is a submitted review. A reply in a thread makes an empty one.
type Review struct {
	Comment
	Opinion Opinion
	Commit  Commit
	Threads int // how many it opened
}

// Opinion is a review's state.
type Opinion string

// The opinions, as GraphQL spells them.
const (
	Commented        Opinion = "COMMENTED"
	Approved         Opinion = "APPROVED"
	RequestedChanges Opinion = "CHANGES_REQUESTED"
	Dismissed        Opinion = "DISMISSED"
)

// Decision is GitHub's own sum of the reviews. It is empty where no rule asks for any.
type Decision string

// The decisions, as GraphQL spells them.
const (
	DecidedApproved Decision = "APPROVED"
	DecidedChanges  Decision = "CHANGES_REQUESTED"
	DecidedRequired Decision = "REVIEW_REQUIRED"
)

// Thread is a conversation about a line or a file.
type Thread struct {
	ID       NodeID
	Resolved bool
	Outdated bool
	At       Location
	Hunk     string
	Commit   Commit
	Comments []Comment
}
