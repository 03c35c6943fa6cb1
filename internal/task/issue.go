package task

import "github.com/org/pr-autopilot/internal/pull"

// Issue is what a task implements when there is no pull request yet. The
// task's Title and Description are the issue's, its Head is a branch to be made
// at the tip of its Base, and its push fails if that branch exists.
type Issue struct {
	// Comments are those that a writer has vouched for, and our own questions, oldest first.
	Comments []pull.Remark
	// Template is a prompt template from the command line, in place of the config's.
	Template string
}

// Proposal is the agent's word on an issue.
type Proposal struct {
	// Verdict is Fixed only beside a commit. Any other puts its explanation to a person.
	Verdict Verdict
	// Description is the pull request's, after the repository's template. The result's Summary is its title.
	Description string
}
