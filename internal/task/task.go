// Package task is the plain data that goes into a round and comes out of it.
// It may import pull.
package task

import "github.com/org/pr-autopilot/internal/pull"

// Task is everything that one round is asked to do.
type Task struct {
	Number      int
	Title       string
	Description string // empty unless a writer is its author

	Head pull.Ref
	Base pull.Ref
	// Trusted is the default branch. Instructions come from it alone.
	Trusted pull.Ref

	// MergeBase asks for Base to be merged in. A task with nothing else, whose
	// merge is clean, needs no model.
	MergeBase bool
	Findings  []pull.Finding
	Failures  []Failure
	Earlier   []Attempt

	// At most one of these is set.
	Issue  *Issue
	Review *Review

	BudgetUSD float64
	// Allowed names the gate rules that a writer waived for this round.
	Allowed []Rule
	// PushedTrees are trees of earlier rounds. To make one again is to go in circles.
	PushedTrees []string
}

// Failure is a failed check, or several that failed alike.
type Failure struct {
	Names       []string
	URL         string
	Summary     string // what a check outside Actions says about itself
	Annotations []Annotation
	Step        string // the name of the failing step
	Command     string // and what it runs
	Excerpt     string
	LogFile     string // the full log on this machine; empty if there is none
}

// Annotation is a message that a check attached to a line.
type Annotation struct {
	At      pull.Location
	Message string
}

// Attempt is what an earlier round did, so that the agent does not repeat it.
type Attempt struct {
	Commit  pull.Commit
	Summary string
	// Problem is why it delivered nothing, with the output of the failing command for the latest.
	Problem string
}
