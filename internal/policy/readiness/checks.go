package readiness

import (
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/reviewer"
)

// checks blocks on each check that counts and has not passed, and then on those that are absent.
func (j *judge) checks() {
	required := j.requiredChecks()
	by := map[pull.CheckState][]pull.Check{}
	var gates []pull.Check
	for _, c := range j.Checks {
		switch {
		case named(j.Config.Checks.Ignore, c.Name):
		case j.isReviewers(c) && !named(required, c.Name):
		case named(j.Config.Checks.HumanGates, c.Name):
			if c.State != pull.Passed && c.State != pull.Skipped {
				gates = append(gates, c)
			}
		case !c.LeftOut.IsZero() && (c.State == pull.Failed || c.State == pull.Parked):
			j.maybeWaived(c)
		default:
			j.Reported = append(j.Reported, c.Name)
			by[c.State] = append(by[c.State], c)
		}
	}
	j.Passed = pull.CheckNames(by[pull.Passed])

	if len(gates) > 0 {
		j.block(pull.Blocker{
			Code: pull.AwaitingHuman, Who: pull.Person, URL: gates[0].URL,
			Reason: quoted(pull.CheckNames(gates)...) + " must be passed by a person", Next: "Do what the check asks for",
		})
	}
	if parked := by[pull.Parked]; len(parked) > 0 {
		j.needsApproval(pull.CheckNames(parked), parked[0].URL)
	}
	running := by[pull.Pending]
	rerunning := j.failures(by[pull.Failed], by[pull.Cancelled], running)
	if running = append(running, rerunning...); len(running) > 0 {
		j.pending(pull.CheckNames(running), running[0].URL, len(rerunning) > 0)
		j.MoreComing = j.MoreComing || len(j.Failed) > 0
		return
	}
	if !j.Due() {
		j.absentChecks(required)
	}
}

// maybeWaived asks about a job that did not pass and was then skipped. A label may have waived it, or only started a run that it has no part in.
func (j *judge) maybeWaived(c pull.Check) {
	if accepted := j.Memory.Accepted; !accepted.After(c.Ended) || !accepted.After(c.LeftOut) {
		j.block(pull.Blocker{
			Code: pull.AwaitingHuman, Who: pull.Person, URL: c.URL,
			Reason: quoted(c.Name) + " did not pass, and a later run skipped it",
			Next:   "Run it again, ask for a repair with `/autopilot fix <instruction>`, or go without it with `/autopilot accept`",
		})
	}
}

func (j *judge) requiredChecks() []string {
	required := slices.Clone(j.Config.Checks.Required)
	if j.Config.Checks.UseGitHubRequired {
		required = slices.Concat(required, j.Rules.Checks, j.Facts.Protected)
	}
	slices.Sort(required)
	return slices.DeleteFunc(slices.Compact(required), func(name string) bool {
		return strings.EqualFold(name, pull.StatusContext) || named(j.Config.Checks.Ignore, name)
	})
}

// pending waits for checks. Silent ones may end without changing what a sweep sees.
func (j *judge) pending(checks []string, url string, silent bool) {
	b := pull.Blocker{
		Code: pull.ChecksPending, URL: url,
		Reason: "Waiting for " + quoted(checks...), Next: "The autopilot goes on when it ends",
	}
	if silent {
		b.Until = j.nextLook(j.lastStart(), poll)
	}
	j.block(b.Await(j.Now, j.checkDeadline(), "See why it does not end, or leave it out with `checks.ignore`"))
}

// checkDeadline runs from the latest start, so that a check which is run again gets its full time.
func (j *judge) checkDeadline() time.Time {
	return j.lastStart().Add(j.Config.Limits.CheckTimeout.Duration)
}

func (j *judge) lastStart() time.Time {
	since := j.Memory.Seen
	for _, c := range j.Checks {
		if c.Started.After(since) {
			since = c.Started
		}
	}
	return since
}

func (j *judge) needsApproval(checks []string, url string) {
	j.block(pull.Blocker{
		Code: pull.ChecksNeedApproval, Who: pull.Person, URL: url,
		Reason: quoted(checks...) + " cannot go on without approval",
		Next:   "Open it and approve the run",
	})
}

// isReviewers reports whether the check is a review bot's own, which says nothing about the code.
func (j *judge) isReviewers(c pull.Check) bool {
	return slices.ContainsFunc(j.Bots, func(b reviewer.Bot) bool { return b.OwnsCheck(c.App, c.Name) })
}

// named matches a check's name. Only * is special, and it matches a slash too,
// since names like "ci / test (1.22, [a])" are not paths.
func named(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		if !strings.Contains(pattern, "*") {
			return strings.EqualFold(pattern, name)
		}
		glob := strings.NewReplacer("/", "\x00", `\`, `\\`, "?", `\?`, "[", `\[`, "{", `\{`).Replace(pattern)
		return doublestar.MatchUnvalidated(strings.ToLower(glob), strings.ToLower(strings.ReplaceAll(name, "/", "\x00")))
	})
}
