// Package state is what we remember between runs, and how it is stored on the
// pull request: the state comment and the markers in our other comments. It is
// pure, and may import pull, task and text.
//
// The JSON names are a stored format. A release must open what any earlier one wrote.
package state

import (
	"maps"
	"slices"
	"time"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/task"
)

// State is the hidden part of the state comment.
type State struct {
	Number int `json:"number"`
	// Serial counts the writes, and Writer names the process that made the latest. With
	// both, a run can tell another run's write from its own, and from a stale read.
	Serial int    `json:"serial"`
	Writer string `json:"writer,omitempty"`

	Tracking Tracking `json:"tracking,omitzero"`
	// LastCommand is the newest command that has had its effect.
	LastCommand Mark    `json:"lastCommand,omitzero"`
	Hold        Hold    `json:"hold,omitzero"`
	Consent     Consent `json:"consent,omitzero"`
	// Allowed names the gate rules that a writer waived for the next round.
	Allowed []task.Rule `json:"allowed,omitempty"`

	Head    Head     `json:"head,omitzero"`
	Ledger  Ledger   `json:"ledger,omitzero"`
	Lease   Lease    `json:"lease,omitzero"`
	Answers []Answer `json:"answers,omitempty"`
	// Review is one of ours that is not yet known to be posted.
	Review     Review     `json:"review,omitzero"`
	Delegation Delegation `json:"delegation,omitzero"`
	Issue      Issue      `json:"issue,omitzero"`
	Guard      Guard      `json:"guard,omitzero"`
	Backoff    Backoff    `json:"backoff,omitzero"`

	// Told holds the keys of the latest notes, and Notified of the latest webhook posts.
	Told     []string `json:"told,omitempty"`
	Notified []string `json:"notified,omitempty"`
	Wait     Wait     `json:"wait,omitzero"`

	// The rest is the last conclusion. It stands until the fingerprint changes or WakeAt passes.
	Phase       pull.Phase     `json:"phase,omitempty"`
	Blockers    []pull.Blocker `json:"blockers,omitempty"`
	Unreviewed  []string       `json:"unreviewed,omitempty"`
	Status      pull.Status    `json:"status,omitzero"`
	Fingerprint string         `json:"fingerprint,omitempty"`
	WakeAt      time.Time      `json:"wakeAt,omitzero"`
}

// Tracking is the latest word on whether the pull request is ours to drive.
type Tracking struct {
	On bool      `json:"on"`
	By string    `json:"by,omitempty"` // a person's login; empty for a filter or a workflow
	At time.Time `json:"at,omitzero"`
}

// Mark is a place in the conversation that survives the deletion of its comment.
type Mark struct {
	Comment pull.NodeID `json:"comment"`
	At      time.Time   `json:"at"`
}

// Hold stops all work for a while.
type Hold struct {
	By     string    `json:"by"`
	Until  time.Time `json:"until"`
	Reason string    `json:"reason,omitempty"`
}

// Consent is a writer's latest word on merging. It holds for the head and base as they were then.
type Consent struct {
	Given bool      `json:"given"`
	By    string    `json:"by,omitempty"`
	At    time.Time `json:"at"`
	Base  string    `json:"base,omitempty"`
	Label string    `json:"label,omitempty"` // empty for the command
}

// Lease names the process whose round is under way.
type Lease struct {
	Holder string     `json:"holder"`
	Run    pull.RunID `json:"run,omitempty"`
	Until  time.Time  `json:"until"`
}

// Guard is a stop that a round ran into.
type Guard struct {
	Code   pull.Code `json:"code"`
	Reason string    `json:"reason"`
	Output string    `json:"output,omitempty"`
	URL    string    `json:"url,omitempty"`
	// Config is a digest of the config at the time, since changing it may be the remedy.
	Config string `json:"config,omitempty"`
	// Rules are those of the gate that the patch broke.
	Rules []task.Rule `json:"rules,omitempty"`
	// Covers has a digest of each piece of work that a suggestion was paid for.
	Covers []string `json:"covers,omitempty"`
}

// Backoff is a fault that may pass, and when to try again.
type Backoff struct {
	Code     pull.Code `json:"code"`
	Reason   string    `json:"reason"`
	Attempts int       `json:"attempts"`
	Until    time.Time `json:"until"`
}

// Wait is a stretch of time in which the same blockers waited on people.
type Wait struct {
	Codes string    `json:"codes"`
	Since time.Time `json:"since"`
}

// Delegation is work that was handed to the Copilot agent.
type Delegation struct {
	// From is the head at the time. It is empty while nothing is handed over.
	From  pull.Commit `json:"from,omitempty"`
	Asked Request     `json:"asked,omitzero"`
	// Rework is what Claude found still to do for each finding, after the last try.
	Rework map[pull.FindingID]string `json:"rework,omitempty"`
}

// Clone returns a state whose lists and maps can be changed without touching s.
func (s State) Clone() State {
	s.Allowed = slices.Clone(s.Allowed)
	s.Answers = slices.Clone(s.Answers)
	s.Told = slices.Clone(s.Told)
	s.Notified = slices.Clone(s.Notified)
	s.Head.RedOnBase = slices.Clone(s.Head.RedOnBase)
	s.Head.Summons = maps.Clone(s.Head.Summons)
	s.Head.Reruns = maps.Clone(s.Head.Reruns)
	s.Ledger.Rounds = slices.Clone(s.Ledger.Rounds)
	s.Ledger.Repairs = maps.Clone(s.Ledger.Repairs)
	return s
}
