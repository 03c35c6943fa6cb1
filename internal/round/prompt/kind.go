package prompt

import "github.com/org/pr-autopilot/internal/task"

// Kind is what a round is for. It decides the agent's instructions and the form of its answer.
type Kind int

// The kinds.
const (
	Repair    Kind = iota // settle a pull request's findings, checks and conflicts
	Implement             // turn an issue into a change
	Score                 // judge a whole pull request
	Recheck               // judge another fixer's commits
)

// KindOf tells what a task is for.
func KindOf(t task.Task) Kind {
	switch {
	case t.Issue != nil:
		return Implement
	case t.Review == nil:
		return Repair
	case t.Review.Since == "":
		return Score
	default:
		return Recheck
	}
}

// ReadOnly reports whether the agent only judges.
func (k Kind) ReadOnly() bool { return k == Score || k == Recheck }
