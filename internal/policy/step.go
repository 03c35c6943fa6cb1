package policy

import (
	"github.com/org/pr-autopilot/internal/policy/finding"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/reviewer"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/task"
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
type Rerun struct {
	Run    pull.RunID
	Newest pull.CheckID // of its jobs so far
}

// Tell posts a note, once for each key.
type Tell struct {
	Key      string
	Occasion Occasion
	People   []string
	Problem  string // what the note is about, where the occasion does not say it all
}

// Occasion is why people are told something.
type Occasion string

// The occasions.
const (
	OnReady       Occasion = "ready"
	OnNeedsHuman  Occasion = "needs-human"
	OnNudge       Occasion = "nudge"
	OnEscalation  Occasion = "escalation"
	OnBadCommand  Occasion = "command"
	OnNotMerging  Occasion = "not-merging"
	OnQueued      Occasion = "queued"
	OnMerged      Occasion = "merged"
	OnUnaskedPush Occasion = "unasked-push"
	OnQuestion    Occasion = "question"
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
	// Treatments says, for each finding, what follows from a verdict on it.
	Treatments map[pull.FindingID]Treatment
	// Config is the digest of the config that the round runs under.
	Config string
	// Sign has GitHub make the commit, which it then signs.
	Sign bool
	// Suggest posts the patch in place of pushing it. Covers is then the work that this pays for.
	Suggest bool
	Covers  []string
	// Reviewer is the name under which the config lists self, for its round.
	Reviewer string
}

// Treatment is how a finding is treated once it has a verdict.
type Treatment struct {
	Resolve  bool // its thread is ours to resolve
	Escalate bool // a person must confirm a push-back
}

// Delegate asks the Copilot agent to fix what is due.
type Delegate struct {
	Key      string
	Findings []finding.Item
	Failed   []pull.Check
	Conflict bool
	Rework   map[pull.FindingID]string
}

// PostReview posts what a read-only round found.
type PostReview struct{ Review state.Review }

// Merge merges exactly this head, or puts it in the merge queue.
type Merge struct {
	Head    pull.Commit
	Method  pull.MergeMethod
	Enqueue bool
}

// Dequeue takes the pull request out of the merge queue.
type Dequeue struct{}

// DeleteBranch removes a branch of ours, unless it has moved on.
type DeleteBranch struct{ Ref pull.Ref }

// VisitIssue looks at the issue that a pull request came from.
type VisitIssue struct{ Number int }

// Label adds a label to an issue, or takes it off.
type Label struct {
	Name         string
	Add          bool
	MarksFailure bool // it is issues.failureLabel
}

// OpenPull opens the pull request for an issue.
type OpenPull struct {
	Draft    state.Draft
	Title    string
	QA       task.QA
	Labeller string
}

// HandOver labels an issue's pull request, asks the labeller to review it, and starts driving it.
type HandOver struct {
	Pull     int
	Labeller string
}

// CloseIssue closes an issue as completed.
type CloseIssue struct{}

// Once is a step that is taken once for its key.
type Once struct {
	Key string
	Step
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
func (Delegate) step()      {}
func (PostReview) step()    {}
func (Merge) step()         {}
func (Dequeue) step()       {}
func (DeleteBranch) step()  {}
func (VisitIssue) step()    {}
func (Label) step()         {}
func (OpenPull) step()      {}
func (HandOver) step()      {}
func (CloseIssue) step()    {}
