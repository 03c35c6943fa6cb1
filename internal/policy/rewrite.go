package policy

import (
	"fmt"
	"slices"
	"time"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/task"
)

// followRewrite remembers that a bot's force-push has left none of our commits, since later pushes hide that.
func (d *decider) followRewrite() {
	ledger := &d.next.Ledger
	if d.HasCommit(ledger.Loss.Commit) {
		ledger.Loss.Commit = ""
	}
	isOurs := func(c pull.CommitInfo) bool { return state.HasTrailer(c.Message, d.Number) }
	if !d.Rewrite.By.Bot || slices.ContainsFunc(d.Commits, isOurs) {
		return
	}
	for _, r := range ledger.Rounds {
		// GitHub's times are whole seconds.
		between := r.At.After(ledger.Loss.At.Add(time.Second)) && r.At.Before(d.Rewrite.At.Add(time.Second))
		if r.Ending == state.Pushed && r.Tally[task.Fixed] > 0 && between {
			ledger.Loss = state.Loss{Commit: r.Commit, By: d.Rewrite.By.String(), At: d.Rewrite.At}
		}
	}
}

// excuseDroppedFix takes a writer's command for the answer, if it came after the force-push.
func (d *decider) excuseDroppedFix(at time.Time) {
	if loss := &d.next.Ledger.Loss; loss.At.Before(at) {
		loss.Commit = ""
	}
}

// fixDropped keeps "fixed" from standing once a bot's force-push has taken the fix away.
// Only a person can tell whether later work made up for it, so it waits until the machines are done.
func (d *decider) fixDropped() (pull.Blocker, bool) {
	loss := d.next.Ledger.Loss
	return pull.Blocker{
		Code: pull.Oscillating, Who: pull.Person,
		Reason: "The commit with our fix is gone from the branch" + overwrote(loss.By, loss.Commit),
		Next:   "Ask for it again with `/autopilot fix <instruction>`, or comment `/autopilot accept` if it is not needed any more",
	}, loss.Commit != "" && !d.stuck && !slices.ContainsFunc(d.plan.Blockers, isMechanical)
}

// overwritten says who dropped our last commit from the branch, if anyone did.
func (d *decider) overwritten() string {
	for _, r := range slices.Backward(d.next.Ledger.Rounds) {
		if r.Ending == state.Pushed && d.Rewrite.By.Login != "" && !d.HasCommit(r.Commit) {
			return overwrote(d.Rewrite.By.String(), r.Commit)
		}
	}
	return ""
}

func overwrote(who string, commit pull.Commit) string {
	return fmt.Sprintf(" (%s overwrote %s with a force-push)", who, commit.Short())
}
