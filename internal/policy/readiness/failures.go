package readiness

import (
	"slices"
	"time"

	"github.com/org/pr-autopilot/internal/pull"
)

// failures sorts red and cancelled checks by what could clear them, so that a
// model is spent only on the code. It returns those that are being run again.
func (j *judge) failures(failed, cancelled, running []pull.Check) (rerunning []pull.Check) {
	var unfinished, onBase, abandoned []pull.Check
	for _, c := range failed {
		switch {
		case inRunOf(c, running) && j.Now.Before(j.checkDeadline()):
			// One round should see all of a run's failures, and a running run cannot be rerun.
			unfinished = append(unfinished, c)
		case j.awaitsRerun(c):
			rerunning = append(rerunning, c)
		case j.redOnBase(c):
			onBase = append(onBase, c)
		case slices.Contains(j.Memory.RedOnBase, c.Name) && j.distance().Commits > 0:
			if !j.MergeBase {
				j.mergeBase(pull.StaleBase, quoted(c.Name)+" passes on "+quoted(j.Base.Branch)+" again")
			}
		case j.mayRerun(c) && j.Holds(pull.Need{Kind: pull.NeedLog, Job: c.Job}):
			rerunning = append(rerunning, j.rerun(c))
		default:
			j.Failed = append(j.Failed, c)
		}
	}
	for _, c := range cancelled {
		switch {
		case inRunOf(c, failed), inRunOf(c, running):
			// A matrix cancels its other legs when one fails.
		case j.awaitsRerun(c):
			rerunning = append(rerunning, c)
		case j.mayRerun(c):
			rerunning = append(rerunning, j.rerun(c))
		default:
			abandoned = append(abandoned, c)
		}
	}

	if red := slices.Concat(j.Failed, unfinished); len(red) > 0 {
		b := pull.Blocker{
			Code: pull.ChecksFailed, Who: pull.Autopilot, URL: red[0].URL,
			Reason: quoted(pull.CheckNames(red)...) + " failed", Next: "The autopilot repairs it",
		}
		if len(unfinished) > 0 {
			b.Next, j.MoreComing = "The autopilot repairs it once the run has ended", true
		}
		j.block(b)
	}
	if len(onBase) > 0 {
		j.RedOnBase = pull.CheckNames(onBase)
		j.block(pull.Blocker{
			Code: pull.BaseRed, URL: onBase[0].URL, Until: j.nextLook(j.baseMoved(), poll),
			Reason: quoted(j.RedOnBase...) + " fails on " + quoted(j.Base.Branch) + " too",
			Next:   "The autopilot merges the base in once it is green",
		}.Await(j.Now, j.checkDeadline(),
			"Repair the base, or comment `/autopilot fix <instruction>` to repair it here"))
	}
	if len(abandoned) > 0 {
		j.block(pull.Blocker{
			Code: pull.ChecksMissing, Who: pull.Person, URL: abandoned[0].URL,
			Reason: quoted(pull.CheckNames(abandoned)...) + " was cancelled", Next: "Run it again, or leave it out with `checks.ignore`",
		})
	}
	return rerunning
}

func inRunOf(c pull.Check, others []pull.Check) bool {
	return c.Workflow.Run != 0 && slices.ContainsFunc(others, func(o pull.Check) bool { return o.Workflow.Run == c.Workflow.Run })
}

// redOnBase holds from when the check fails on the base until it passes there.
func (j *judge) redOnBase(c pull.Check) bool {
	j.Knows(pull.Need{Kind: pull.NeedBaseChecks})
	onBase := func(s pull.CheckState) bool {
		return slices.ContainsFunc(j.Facts.BaseChecks, func(b pull.Check) bool {
			return b.Name == c.Name && b.Workflow.Path == c.Workflow.Path && b.State == s
		})
	}
	return onBase(pull.Failed) || slices.Contains(j.Memory.RedOnBase, c.Name) && !onBase(pull.Passed)
}

// baseMoved is when the base was first seen where it is now.
func (j *judge) baseMoved() time.Time {
	if red := j.Memory.RedBase; red.Commit == j.Base.Commit {
		return red.Seen
	}
	return j.Now
}

func (j *judge) mayRerun(c pull.Check) bool {
	_, tried := j.Memory.Reruns[c.Workflow.Run]
	return c.Workflow.Run != 0 && !tried
}

// awaitsRerun covers the moment between asking for a rerun and its jobs showing up.
func (j *judge) awaitsRerun(c pull.Check) bool {
	asked, tried := j.Memory.Reruns[c.Workflow.Run]
	return tried && asked.Refusal == "" && c.ID <= asked.Newest && j.Now.Before(asked.At.Add(poll))
}

func (j *judge) rerun(c pull.Check) pull.Check {
	if !slices.Contains(j.Rerun, c.Workflow.Run) {
		j.Rerun = append(j.Rerun, c.Workflow.Run)
	}
	return c
}
