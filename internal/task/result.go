package task

import (
	"time"

	"github.com/org/pr-autopilot/internal/pull"
)

// Trailer marks our commits. The number of the pull request or issue follows it.
const Trailer = "Autopilot-Round: #"

// Result is how a round ended. Its text is the agent's or a command's, so it is untrusted.
type Result struct {
	// Stop says why nothing may be pushed or answered. It is nil when the round ran to its end.
	Stop *Stop

	// Commit is the local commit that passed the gate and QA; empty if nothing changed.
	Commit  pull.Commit
	Tree    string
	Parents []pull.Commit
	Message string
	Merged  bool   // Commit has the base as its second parent
	Summary string // one line on what changed
	// Patch is the agent's change, for git apply. It is set after a Stop too, so that no work is lost.
	Patch string
	// PatchMerges is the base commit, if Patch makes the whole of a merge with it.
	PatchMerges pull.Commit

	Verdicts map[pull.FindingID]Verdict
	// Repairs has a verdict for each failure, by its first name.
	Repairs map[string]Verdict
	QA      QA
	// Proposal answers an issue, and Assessment a review.
	Proposal   Proposal
	Assessment Assessment

	UsedModel    bool
	CostUSD      float64
	BlockedHosts []string
}

// Outcome is the agent's answer to one item.
type Outcome string

// The outcomes.
const (
	Fixed        Outcome = "fixed"
	Declined     Outcome = "declined"
	AlreadyFixed Outcome = "already_fixed"
	Ask          Outcome = "ask"
	// Unfixed comes only from a review. Its explanation is what the other fixer must still do.
	Unfixed Outcome = "unfixed"
)

// Verdict is an outcome whose evidence the round has checked.
type Verdict struct {
	Outcome     Outcome         `json:"outcome"`
	Explanation string          `json:"explanation"`
	Evidence    []pull.Location `json:"evidence,omitempty"`
	// Commit is where an AlreadyFixed finding was fixed.
	Commit pull.Commit `json:"commit,omitempty"`
	// Test is a command that we saw fail without the fix and pass with it.
	Test string `json:"test,omitempty"`
}

// QA says how a commit was verified.
type QA struct {
	Command string `json:"command,omitempty"` // empty if none is configured or detected
	// Passed is false for a detected command that fails without our patch too.
	Passed bool `json:"passed,omitempty"`
}

// Stop is a round that ended early.
type Stop struct {
	Cause  Cause
	Reason string // one sentence for people
	Output string // the end of the failing command's output, if there was one
	// Rules are those that a refused patch broke.
	Rules []Rule
	// RetryAfter is how long the model's service asked us to wait, if it said.
	RetryAfter time.Duration
}

// Cause is why a round ended early.
type Cause string

// The causes.
const (
	SetupFailed      Cause = "setup_failed"
	QAFailed         Cause = "qa_failed"
	GateRefused      Cause = "gate_refused"
	NeedsDecision    Cause = "needs_decision" // a conflict that is not ours to resolve
	Stalled          Cause = "stalled"        // no answer that could be used
	Oscillating      Cause = "oscillating"
	OverBudget       Cause = "budget"
	AgentTimeout     Cause = "agent_timeout"
	ModelUnavailable Cause = "model_unavailable"
)
