package pull

import (
	"strings"
	"time"
)

// Need is a fact that costs a request of its own, so it is fetched only when a rule asks.
type Need struct {
	Kind   NeedKind
	Branch string // for NeedBranch
	Login  string // for NeedPermission
	Job    JobID  // for NeedLog
	Run    RunID  // for NeedRunState
}

// NeedKind says which fact.
type NeedKind string

// The facts that a rule can ask for.
const (
	NeedPermission NeedKind = "permission"
	NeedRunState   NeedKind = "run state"
	NeedRuns       NeedKind = "workflow runs"
	NeedBaseChecks NeedKind = "base's checks"
	NeedDistance   NeedKind = "distance from the base"
	NeedLog        NeedKind = "job log"
	NeedSpend      NeedKind = "day's spend"
	NeedMerging    NeedKind = "merge settings"
	NeedBranch     NeedKind = "base branch"
	NeedProtection NeedKind = "base's protection"
	NeedPushes     NeedKind = "branch's pushes"
	NeedWaitlist   NeedKind = "other issues"
)

// Permission is the need to know whether an account may write.
func Permission(a Actor) Need {
	return Need{Kind: NeedPermission, Login: strings.ToLower(a.Login)}
}

// Facts answers needs.
type Facts struct {
	// Known holds each need that was answered. Where the question is one of
	// yes or no, it holds the answer too: the account may write, the run is
	// still going, the branch exists, the log shows a failure of the infrastructure.
	Known map[Need]bool

	Runs       []WorkflowRun
	BaseChecks []Check
	Distance   Distance
	Spending   []Spending
	Merging    Merging
	// Protected names the checks that the base's classic protection requires.
	Protected []string
	// Pushes are the latest to the head's branch.
	Pushes []Push
	// Branch is the one that was last asked for.
	Branch BaseBranch
	// Ahead counts the issues that take up a place before this one.
	Ahead int
}

// Spending is what the state comment of another pull request or issue says was spent there today.
type Spending struct {
	Comment Comment
	USD     float64
}

// Push is a move of a branch.
type Push struct {
	To Commit
	At time.Time
}

// BaseBranch is a branch that work on an issue may start from.
type BaseBranch struct {
	Tip        Commit
	Signatures bool // it takes only signed commits
}

// Distance is what the base has that the head lacks.
type Distance struct {
	Commits int
	Paths   []string
	// AllPaths is false when GitHub cut the list short.
	AllPaths bool
}
