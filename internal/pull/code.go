package pull

import "slices"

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
