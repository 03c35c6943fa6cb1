package task

import (
	"time"

	"github.com/org/pr-autopilot/internal/pull"
)

// Item is one thing that the agent must give a verdict on. Exactly one of its subjects is set.
type Item struct {
	ID       string
	Finding  *pull.Finding
	Failure  *Failure
	Conflict *Conflict
	Issue    *Issue
}

// Conflict is a file that git could not merge.
type Conflict struct {
	Path       string
	Notes      []string // git's account of it
	Head, Base Side
}

// Side is what one branch did to a conflicted file since the two parted.
type Side struct {
	Commits []string // id and subject, newest first
	Diff    string
}

// Revision is one of the pull request's own commits.
type Revision struct {
	Commit  pull.Commit
	Parents []pull.Commit
	Time    time.Time
	Subject string
}
