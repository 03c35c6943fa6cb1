package pull

import (
	"slices"
	"time"
)

// Phase is the state of a pull request, as outputs and the state comment name it.
type Phase string

// The phases.
const (
	Working    Phase = "working"
	Waiting    Phase = "waiting"
	NeedsHuman Phase = "needs_human"
	Held       Phase = "held"
	Ready      Phase = "ready"
	Queued     Phase = "queued"
	Merged     Phase = "merged"
	Closed     Phase = "closed"
	Untracked  Phase = "untracked"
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

// Code names a kind of blocker.
type Code string

// Guards: each stops rounds until a person acts.
const (
	StateLost            Code = "state_lost"
	ProtectedHead        Code = "protected_head"
	RoundCap             Code = "round_cap"
	Budget               Code = "budget"
	CIUnfixed            Code = "ci_unfixed"
	SetupFailed          Code = "setup_failed"
	QAFailed             Code = "qa_failed"
	GateRefused          Code = "gate_refused"
	Stalled              Code = "stalled"
	Oscillating          Code = "oscillating"
	AgentTimeout         Code = "agent_timeout"
	PushRefused          Code = "push_refused"
	NeedsDecision        Code = "needs_decision"
	ReviewerSilent       Code = "reviewer_silent"
	FinalReviewDisagrees Code = "final_review_disagrees"
	MaxRetries           Code = "max_retries"
)

// What keeps a round from starting.
const (
	ReadIncomplete   Code = "read_incomplete"
	CannotRun        Code = "cannot_run"
	Draft            Code = "draft"
	Paused           Code = "paused"
	AwaitingAuthor   Code = "awaiting_author"
	ModelUnavailable Code = "model_unavailable"
	DailyBudget      Code = "daily_budget"
)

// What a round clears.
const (
	Conflict             Code = "conflict"
	ChecksFailed         Code = "checks_failed"
	ChangesRequested     Code = "changes_requested"
	ThreadsOpen          Code = "threads_open"
	ReviewBelowThreshold Code = "review_below_threshold"
	StaleBase            Code = "stale_base"
)

// What others clear.
const (
	ChecksNeedApproval  Code = "checks_need_approval"
	QueueFailed         Code = "queue_failed"
	FixPending          Code = "fix_pending"
	BaseRed             Code = "base_red"
	ChecksPending       Code = "checks_pending"
	ChecksMissing       Code = "checks_missing"
	ReviewUnavailable   Code = "review_unavailable"
	ReviewMissing       Code = "review_missing"
	ReviewStale         Code = "review_stale"
	MergeabilityUnknown Code = "mergeability_unknown"
	AwaitingHuman       Code = "awaiting_human"
	ApprovalStale       Code = "approval_stale"
	ApprovalMissing     Code = "approval_missing"
)

// What keeps an issue open.
const (
	PassedOver      Code = "passed_over"
	MaxOpen         Code = "max_open"
	PullRequestOpen Code = "pull_request_open"
)

// Codes lists every code, the most pressing first.
func Codes() []Code {
	return append(guards(),
		ReadIncomplete, CannotRun, Draft, Paused, AwaitingAuthor, ModelUnavailable, DailyBudget, FixPending,
		Conflict, ChecksFailed, ChangesRequested, ThreadsOpen, ReviewBelowThreshold, StaleBase,
		ChecksNeedApproval, QueueFailed, BaseRed, ChecksPending, ChecksMissing, ReviewUnavailable, ReviewMissing,
		ReviewStale, MergeabilityUnknown, AwaitingHuman, ApprovalStale, ApprovalMissing,
		PassedOver, MaxOpen, PullRequestOpen)
}

func guards() []Code {
	return []Code{
		StateLost, ProtectedHead, RoundCap, Budget, CIUnfixed, SetupFailed, QAFailed, GateRefused,
		Stalled, Oscillating, AgentTimeout, PushRefused, NeedsDecision, ReviewerSilent, FinalReviewDisagrees, MaxRetries,
	}
}

// IsGuard reports whether the code is a guard's.
func (c Code) IsGuard() bool { return slices.Contains(guards(), c) }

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
