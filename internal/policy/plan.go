// Package policy decides what is due on a pull request. It is pure: the same
// snapshot, state, config and time give the same plan. It may import pull,
// task, config, state, reviewer and its own children.
package policy

import (
	"github.com/org/pr-autopilot/internal/policy/finding"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/reviewer"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/task"
)

// Plan is a decision.
type Plan struct {
	// Needs are facts to fetch before deciding again. While there are any, the rest is empty.
	Needs []pull.Need

	Phase    pull.Phase
	Blockers []pull.Blocker
	// Unreviewed names the bots that we stopped waiting for.
	Unreviewed []string

	Next  state.State
	Write Write
	Steps []Step
}

// Write says what to store before the steps are taken.
type Write int

// What to store.
const (
	// WriteAll stores Next in the state comment, and sets the status.
	WriteAll Write = iota
	// WriteStatus leaves the comment alone: there is none to keep, or too little is known.
	WriteStatus
	// WriteNothing is for when another run is at work, or the steps are stored already.
	WriteNothing
)

// Step is one thing to do. It is data: report finds the words.
type Step interface{ step() }

// Reply answers a finding in its thread.
type Reply struct {
	Thread pull.NodeID
	Answer state.Answer
}

// ReplyAll answers findings that have no thread, in one comment.
type ReplyAll struct {
	Findings []finding.Item
	Answers  []state.Answer // one for each finding
}

// Resolve closes the thread of an answered finding.
type Resolve struct {
	Thread  pull.NodeID
	Finding pull.FindingID
}

// React shows that a command was read.
type React struct {
	Comment    pull.NodeID
	Understood bool
}

// Summon asks a review bot to review the head.
type Summon struct{ Bot reviewer.Bot }

// Rerun runs a workflow run's failed and cancelled jobs again.
type Rerun struct{ Run pull.RunID }

// Tell posts a note, once for each key.
type Tell struct {
	Key      string
	Occasion Occasion
	People   []string
	Problem  string // with a command
}

// Occasion is why people are told something.
type Occasion string

// The occasions.
const (
	OnReady      Occasion = "ready"
	OnNeedsHuman Occasion = "needs-human"
	OnNudge      Occasion = "nudge"
	OnEscalation Occasion = "escalation"
	OnBadCommand Occasion = "command"
)

// RequestReview puts the pull request back on people's lists.
type RequestReview struct{ People []string }

// Notify posts the plan's phase to the webhook.
type Notify struct{}

// RunRound does all the work that is due, with one push at most.
type RunRound struct {
	// Task lacks its failures, which are read from the logs of Failed.
	Task   task.Task
	Failed []pull.Check
	// Manners says, for each finding, what follows from a verdict on it.
	Manners map[pull.FindingID]Manner
	// Config is the digest of the config that the round runs under.
	Config string
}

// Manner is how a finding is treated once it has a verdict.
type Manner struct {
	Resolve bool // its thread is ours to resolve
	Grave   bool // a person must confirm a push-back
}

func (Reply) step()         {}
func (ReplyAll) step()      {}
func (Resolve) step()       {}
func (React) step()         {}
func (Summon) step()        {}
func (Rerun) step()         {}
func (Tell) step()          {}
func (RequestReview) step() {}
func (Notify) step()        {}
func (RunRound) step()      {}
