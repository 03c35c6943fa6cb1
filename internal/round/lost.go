package round

import (
	"context"
	"slices"

	"github.com/org/pr-autopilot/internal/round/gate"
	"github.com/org/pr-autopilot/internal/task"
)

// lostWork tells the agent of the parts of its fixes that a commit would leave out.
func (j *job) lostWork(ctx context.Context, patch gate.Patch, claims []gate.Claim) (problems []string, err error) {
	var cited []string
	for _, claim := range claims {
		for _, at := range claim.Evidence {
			if claim.Outcome == task.Fixed && !slices.ContainsFunc(patch, func(f gate.File) bool { return f.Path == at.Path }) {
				cited = append(cited, at.Path)
			}
		}
	}
	omitted, err := j.work.Omitted(ctx, j.patch, cited)
	if len(omitted) > 0 {
		problems = append(problems, "A fix cites "+someOf(omitted)+", but what git ignores or setup made is never committed: "+
			"undo any edit there and fix it in files that are committed, or ask.")
	}
	if err != nil || !slices.ContainsFunc(patch, func(f gate.File) bool { return f.Deleted }) {
		return problems, err
	}
	moved, err := j.work.MovedOut(ctx, j.patch)
	if len(moved) > 0 {
		problems = append(problems, "Git ignores "+someOf(moved)+", so a move there would commit only the deletion: "+
			"make an exception in `.gitignore`, remove the copy if the deletion is what you mean, or ask.")
	}
	return problems, err
}
