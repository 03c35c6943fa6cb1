package state

import (
	"time"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/task"
)

// Answer is a verdict that is not yet known to be on the pull request. Replies
// are made from these alone, so a run that dies halfway leaves the next one
// all that it needs.
type Answer struct {
	Finding pull.FindingID `json:"finding"`
	Verdict task.Verdict   `json:"verdict"`
	// Commit is the tree that the evidence points into, and for a fix the commit that made it.
	Commit pull.Commit `json:"commit"`
	QA     task.QA     `json:"qa,omitzero"`
	// Earlier links to our answer to the same finding, for a repost.
	Earlier string `json:"earlier,omitempty"`
	// Escalate asks a person to confirm a push-back.
	Escalate bool `json:"escalate,omitempty"`
	Resolve  bool `json:"resolve,omitempty"`
	// Unpushed answers wait for their round's commit to reach the branch.
	Unpushed bool `json:"unpushed,omitempty"`
	// Posted is when GitHub took the reply. A read may not show it at once.
	Posted time.Time `json:"posted,omitzero"`
}

// Receipt is what the marker in a reply keeps of an answer.
type Receipt struct {
	Finding  pull.FindingID `json:"finding"`
	Outcome  task.Outcome   `json:"outcome"`
	Escalate bool           `json:"escalate,omitempty"`
}

// Receipt sums the answer up for its marker.
func (a Answer) Receipt() Receipt {
	return Receipt{Finding: a.Finding, Outcome: a.Verdict.Outcome, Escalate: a.Escalate}
}
