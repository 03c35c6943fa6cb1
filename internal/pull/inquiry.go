package pull

import (
	"slices"
	"strings"
)

// Need is a fact that costs a request of its own, so it is fetched only when a rule asks.
type Need struct {
	Kind   NeedKind
	Branch string  // for NeedBranch
	Login  string  // for NeedPermission
	Check  CheckID // for NeedLog
	Run    RunID   // for NeedRunState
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
	NeedQueue      NeedKind = "other issues"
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
	// SpentToday is what other pull requests have cost, in dollars.
	SpentToday float64
	Merging    Merging
	// Branch is the one that was last asked for.
	Branch BaseBranch
	// Ahead counts the issues that take up a place before this one.
	Ahead int
}

// BaseBranch is a branch that work on an issue may start from.
type BaseBranch struct {
	Tip        Commit
	Signatures bool // it takes only signed commits
}

// Merging is how the pull request could be merged.
type Merging struct {
	Methods []string // those that the repository allows, in lower case
	Queue   bool
	// Stacked is set when merging it would merge other pull requests below it.
	Stacked bool
}

// Distance is what the base has that the head lacks.
type Distance struct {
	Commits int
	Paths   []string
	// AllPaths is false when GitHub cut the list short.
	AllPaths bool
}

// Inquiry lets pure rules ask about a snapshot. A question that the snapshot
// cannot answer is noted in Needs, and whatever was concluded meanwhile is void.
type Inquiry struct {
	Snapshot
	Needs []Need
}

// Knows reports whether the fact is at hand, and notes the need if not.
func (q *Inquiry) Knows(n Need) bool {
	_, known := q.Facts.Known[n]
	if !known && !slices.Contains(q.Needs, n) {
		q.Needs = append(q.Needs, n)
	}
	return known
}

// Holds answers a question of yes or no.
func (q *Inquiry) Holds(n Need) bool {
	return q.Knows(n) && q.Facts.Known[n]
}

// Writer reports whether the account is a person with write access.
func (q *Inquiry) Writer(a Actor) bool {
	return a.Login != "" && !a.Bot && q.Holds(Permission(a))
}

// ActionsBot is the account behind every workflow's own token.
func ActionsBot() Actor { return Actor{Login: "github-actions", Bot: true} }

// IsUs reports whether the account is one that we write as.
func (r Repository) IsUs(a Actor) bool {
	return a.Is(ActionsBot()) || a.Is(r.Viewer)
}

// Insider reports whether the account is ours or a writer's.
func (q *Inquiry) Insider(a Actor) bool {
	return q.Repository.IsUs(a) || q.Writer(a)
}

// Vouched reports whether a marker in the comment can be believed: anyone can
// type one, and an app with write access can edit ours.
func (q *Inquiry) Vouched(c Comment) bool {
	return q.Insider(c.Author) && (c.Edited.IsZero() || q.Insider(c.Editor))
}
