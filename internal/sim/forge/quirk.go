package forge

// A Quirk is something that GitHub may or may not do: its documentation is silent, or reports conflict.
type Quirk string

// The quirks. All are off until a story turns them on, and any may be on together.
const (
	// LateHead shows a job the old head of a pull request for a while after it has pushed.
	LateHead Quirk = "late-head"
	// LateComments hides from a job, for a while, the comments and replies that it has posted.
	LateComments Quirk = "late-comments"
	// SlowMergeability makes mergeable UNKNOWN for the first reads after each push to the head or the base.
	SlowMergeability Quirk = "slow-mergeability"
	// HiddenRules makes refUpdateRule null, as it may be for a viewer who can bypass the protection.
	HiddenRules Quirk = "hidden-rules"
	// NoRulesets has a private repository enforce no ruleset and refuse to list any, as a free plan may.
	NoRulesets Quirk = "no-rulesets"
	// SeparateJobIDs gives an Actions job an id other than its check run's.
	SeparateJobIDs Quirk = "separate-job-ids"

	// SilentReplies raises no pull_request_review for a reply in a thread.
	SilentReplies Quirk = "silent-replies"
	// SilentReruns raises no workflow_run at the end of a rerun that a job's token asked for.
	SilentReruns Quirk = "silent-reruns"
	// SilentSuites starts no workflow for another app's suite on a commit that has Actions runs.
	SilentSuites Quirk = "silent-suites"
	// SilentFirstLabel starts no workflow for the label that an issue is opened with.
	SilentFirstLabel Quirk = "silent-first-label"
	// SilentCopilot starts no workflow for a review by Copilot.
	SilentCopilot Quirk = "silent-copilot"
	// ParkedCopilot parks the run that a review by Copilot starts.
	ParkedCopilot Quirk = "parked-copilot"
	// ParkedRunsEnd raises workflow_run for a run that is parked, as its status is "completed".
	ParkedRunsEnd Quirk = "parked-runs-end"
	// ConflictedReviews starts workflows for a review of a pull request that conflicts with its base.
	ConflictedReviews Quirk = "conflicted-reviews"
	// UntrustedMergeGroups gives a read-only token to the merge group of a fork's pull request.
	UntrustedMergeGroups Quirk = "untrusted-merge-groups"

	// BodiesInBytes measures a comment against its limit in bytes, and not in characters.
	BodiesInBytes Quirk = "bodies-in-bytes"
	// SoftLimits has the GraphQL API report a secondary rate limit with the status 200, as errors of no type of their own.
	SoftLimits Quirk = "soft-limits"
	// PendingReplies puts a reply by a person's token into a review that they have pending, until they next submit one.
	PendingReplies Quirk = "pending-replies"
	// KnownWorkflows lets any token push a workflow file that another branch already has.
	KnownWorkflows Quirk = "known-workflows"
	// UnsignedCommits signs no commit that is made through the API.
	UnsignedCommits Quirk = "unsigned-commits"
	// LingeringIssues leaves open the issues that a pull request closes, if it is merged through the API.
	LingeringIssues Quirk = "lingering-issues"
)

// Quirks lists them all.
func Quirks() []Quirk {
	return []Quirk{
		LateHead, LateComments, SlowMergeability, HiddenRules, NoRulesets, SeparateJobIDs,
		SilentReplies, SilentReruns, SilentSuites, SilentFirstLabel, SilentCopilot, ParkedCopilot, ParkedRunsEnd,
		ConflictedReviews, UntrustedMergeGroups,
		BodiesInBytes, SoftLimits, PendingReplies, KnownWorkflows, UnsignedCommits, LingeringIssues,
	}
}
