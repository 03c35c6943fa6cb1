package readiness

import (
	"slices"

	"github.com/org/pr-autopilot/internal/pull"
)

// absentChecks looks for positive evidence, once nothing that reported is red or running.
func (j *judge) absentChecks(required []string) {
	if j.Rules.MayHideChecks && j.Config.Checks.UseGitHubRequired {
		j.Knows(pull.Need{Kind: pull.NeedProtection}) // it costs a request, so only now that it could decide
	}
	missing := slices.DeleteFunc(required, j.hasReported)
	expected := slices.DeleteFunc(slices.Clone(j.Memory.Expected), j.hasReported)
	settled := j.Memory.Seen.Add(j.Config.Limits.Settle.Duration)
	if j.Now.Before(settled) && (len(missing) > 0 || len(expected) > 0 || len(j.Passed)+len(j.RedOnBase) == 0) {
		j.block(pull.Blocker{
			Code: pull.ChecksPending, Who: pull.Machine, Until: settled,
			Reason: "Checks may still start on " + j.Head.Commit.Short(), Next: "The autopilot waits for them",
		})
		return
	}
	if j.hiddenRuns() || len(missing) == 0 {
		return
	}
	j.block(pull.Blocker{
		Code:   pull.ChecksMissing,
		Reason: quoted(missing...) + " must pass, but did not start",
		Next:   "The autopilot waits for it",
	}.Await(j.Now, j.checkDeadline(),
		"Start it, or see whether a path filter, a branch filter or a new name keeps it from running"))
}

func (j *judge) hasReported(pattern string) bool {
	return slices.ContainsFunc(j.Checks, func(c pull.Check) bool { return named([]string{pattern}, c.Name) })
}

// hiddenRuns blocks on workflow runs whose state shows in no check, and reports whether there were any.
func (j *judge) hiddenRuns() bool {
	if !j.Knows(pull.Need{Kind: pull.NeedRuns}) {
		return true
	}
	before := len(j.Blockers)
	for _, run := range j.Facts.Runs {
		hasJobs := slices.ContainsFunc(j.Checks, func(c pull.Check) bool { return c.Workflow.Run == run.Run })
		explained := slices.ContainsFunc(j.Checks, func(c pull.Check) bool {
			return c.Workflow.Run == run.Run && (c.State == pull.Failed || c.State == pull.Cancelled)
		})
		switch {
		case named(j.Config.Checks.Ignore, run.Name):
		case run.State == pull.Parked && !hasJobs:
			j.needsApproval([]string{run.Name}, run.URL)
		case run.State == pull.Pending && !j.waitsOnUncounted(run.Run):
			// A job that needs another has no check run until that one is done.
			j.pending([]string{run.Name}, run.URL, true)
		case (run.State == pull.Failed || run.State == pull.Cancelled) && !explained:
			// A job may fail before it has a check run, or hide behind a passed one of the same name.
			j.block(pull.Blocker{
				Code: pull.ChecksMissing, Who: pull.Person, URL: run.URL,
				Reason: "The workflow " + quoted(run.Name) + " did not pass, though none of its checks shows why",
				Next:   "Open the run to see why, and run it again",
			})
		}
	}
	return len(j.Blockers) > before
}

// waitsOnUncounted reports whether a run is unfinished because of a job that is ignored or is a person's.
func (j *judge) waitsOnUncounted(run pull.RunID) bool {
	return slices.ContainsFunc(j.Checks, func(c pull.Check) bool {
		return c.Workflow.Run == run && (c.State == pull.Pending || c.State == pull.Parked)
	})
}
