package pull

import (
	"slices"
	"strings"
	"time"
)

// NodeID is GitHub's GraphQL id of a pull request, comment, review or thread.
type NodeID string

// Snapshot is one reading of a pull request, or of an issue.
type Snapshot struct {
	Repository Repository
	ID         NodeID
	Number     int
	URL        string
	Title      string
	// Description is the pull request's own text. Its author opened the pull request.
	Description Comment
	Lifecycle   Lifecycle
	Draft       bool
	Fork        bool
	Queued      bool
	// Issue is nil for a pull request.
	Issue *Issue

	Head      Ref
	Base      Ref
	Mergeable Mergeable
	// Siblings are the other open pull requests with the same head, and so the same status.
	Siblings []int
	// QueuedSibling is one of them that is in the merge queue, from the same branch.
	QueuedSibling int

	Labels []string
	// Labelled counts the times that any label was added, so that one taken off and put back shows.
	Labelled int
	Comments []Comment
	Reviews  []Review
	Threads  []Thread
	Decision Decision
	// Checks holds the newest attempt of each check on the head, without our own.
	Checks []Check
	// Status is ours on the head; zero if there is none.
	Status   Status
	StatusAt time.Time

	// An outline, which is what a sweep reads, has none of the rest, nor the
	// text of reviews, threads and checks.
	Commits    []CommitInfo // the latest 100, oldest first
	Labelings  []Labeling
	Rewrite    Rewrite   // the latest; zero if there was none
	LastPush   time.Time // when anything was last pushed to the head's repository
	Retargeted time.Time // when the base was last changed
	Requested  []Actor
	Rules      Rules
	// HeadRule names a rule on the head branch that forbids our push.
	HeadRule string
	// BranchTip is where the head's branch is, which GitHub can take long to make the head. It is empty once the branch is deleted.
	BranchTip Commit

	// Gaps says what could not be read. A snapshot with a gap is never ready.
	Gaps  Gaps
	Facts Facts
	Run   Run
}

// Repository is what every reading brings along about the repository.
type Repository struct {
	ID      NodeID
	Name    string // owner/name
	URL     string
	Default Ref
	Viewer  Actor // the account that we read and write as
	// Config is the text of the config file on the default branch.
	Config string
	// ConfigUnread is set when there is such a file, but GitHub did not give its text.
	ConfigUnread bool
}

// Run is what a decision must know about the process that asks for it.
type Run struct {
	Holder string // unique to this process; it signs the lease
	ID     RunID  // zero outside Actions
	URL    string
	// Dispatcher started this run by hand, naming the pull request.
	Dispatcher Actor
	// Retried is set when a person ran the job again.
	Retried bool
	Paused  bool
	Webhook bool
	// ConfigError is why the config cannot be used. The defaults stand in for it.
	ConfigError string
}

// Lifecycle is whether a pull request is still open.
type Lifecycle string

// The lifecycle, as GraphQL spells it.
const (
	StillOpen Lifecycle = "OPEN"
	WasClosed Lifecycle = "CLOSED"
	WasMerged Lifecycle = "MERGED"
)

// Mergeable is whether the head merges into the base. GitHub works it out in the background.
type Mergeable string

// The answers, as GraphQL spells them. Anything else is unknown.
const (
	MergesCleanly Mergeable = "MERGEABLE"
	Conflicting   Mergeable = "CONFLICTING"
)

// CommitInfo is one commit of the pull request.
type CommitInfo struct {
	ID      Commit
	Message string
	// Bot is the bot that the commit claims as its author, or else as its committer; zero for a person.
	Bot Actor
}

// Labeling is a label being added or removed.
type Labeling struct {
	Label string
	Added bool
	By    Actor
	At    time.Time
}

// Rules is what the base branch demands, from rulesets and classic protection together.
type Rules struct {
	Checks          []string
	UpToDate        bool
	Approvals       int
	ResolvedThreads bool
	// Signatures is also set when the head branch demands them.
	Signatures bool
	// MayHideChecks is set when classic protection that we are not shown may be what blocks the pull request.
	MayHideChecks bool
	// ForbiddenMethods are the ways of merging that rulesets forbid.
	ForbiddenMethods []MergeMethod
}

// HasLabel ignores case, as GitHub does.
func (s Snapshot) HasLabel(name string) bool {
	return slices.ContainsFunc(s.Labels, func(l string) bool { return strings.EqualFold(l, name) })
}

// Tip is the head commit, as far as it was read.
func (s Snapshot) Tip() CommitInfo {
	if i := slices.IndexFunc(s.Commits, func(c CommitInfo) bool { return c.ID == s.Head.Commit }); i >= 0 {
		return s.Commits[i]
	}
	return CommitInfo{}
}

// HasCommit reports whether the commit is among the pull request's latest, or is the tip of its branch or an issue's.
func (s Snapshot) HasCommit(id Commit) bool {
	if s.Issue != nil {
		return slices.ContainsFunc(s.Issue.Branches, func(b Branch) bool { return b.Commit == id })
	}
	return s.BranchTip == id || slices.ContainsFunc(s.Commits, func(c CommitInfo) bool { return c.ID == id })
}

// Rewrite is a force-push to a pull request's branch.
type Rewrite struct {
	By Actor
	At time.Time
	To Commit
}
