package pull

import (
	"strconv"
	"strings"
	"time"
)

// Issue is what the snapshot of an issue holds in place of a head, checks and reviews.
type Issue struct {
	Locked    bool
	Assignees []Actor
	// Pulls are the repository's pull requests that mention the issue or are linked to it.
	Pulls []Mention

	// An outline has none of the rest.
	Retitler Actor
	Retitled time.Time
	// Branches are those that bear the issue's number, from earlier attempts or this one.
	Branches []Branch
}

// Mention is a pull request that refers to an issue.
type Mention struct {
	Number    int
	URL       string
	Lifecycle Lifecycle
	Created   time.Time
	Branch    string // empty for a fork's
	Closes    bool
}

// Branch is a branch, and the open pull request that it is the head of, if any.
type Branch struct {
	Ref
	Pull int
}

// BranchPrefix starts the name of each branch that we make.
const BranchPrefix = "autopilot/"

// IssueBranch names the branch for an issue. Where that name is taken, later ones count up from 2.
func IssueBranch(issue, attempt int) string {
	name := BranchPrefix + "issue-" + strconv.Itoa(issue)
	if attempt > 1 {
		name += "-" + strconv.Itoa(attempt)
	}
	return name
}

// IssueOf is the issue that a branch is named for, or zero.
func IssueOf(branch string) int {
	rest, ok := strings.CutPrefix(branch, BranchPrefix+"issue-")
	digits, _, _ := strings.Cut(rest, "-")
	if number, err := strconv.Atoi(digits); ok && err == nil {
		return number
	}
	return 0
}
