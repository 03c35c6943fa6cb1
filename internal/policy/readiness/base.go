package readiness

import (
	"fmt"
	"slices"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/pull"
)

const (
	// GitHub works out mergeability within seconds of being asked, and sends no event.
	mergeabilityPoll     = 5 * time.Second
	mergeabilityDeadline = 20 * time.Minute
)

func (j *judge) base() {
	switch j.Mergeable {
	case pull.Conflicting:
		j.mergeBase(pull.Conflict, "The branch conflicts with "+quoted(j.Base.Branch))
	case pull.MergesCleanly:
		if reason := j.staleness(); reason != "" {
			j.mergeBase(pull.StaleBase, reason)
		}
	default:
		j.block(pull.Blocker{
			Code:   pull.MergeabilityUnknown,
			Reason: "GitHub has not said whether the branch merges cleanly",
			Next:   "The autopilot asks again",
			Until:  j.nextLook(j.Memory.UnknownSince, mergeabilityPoll),
		}.Await(j.Now, j.Memory.UnknownSince.Add(mergeabilityDeadline), "Push a commit, or close and reopen the pull request"))
	}
}

func (j *judge) mergeBase(code pull.Code, reason string) {
	j.MergeBase = true
	j.block(pull.Blocker{Code: code, Who: pull.Autopilot, Reason: reason, Next: "The autopilot merges the base in"})
}

// staleness says why the head is too far behind its base, if it is.
func (j *judge) staleness() string {
	rule := j.Config.Readiness.BaseFreshness
	if j.Rules.UpToDate {
		rule.Policy = config.ContainsTip
	}
	if rule.Policy == config.FreshnessOff {
		return ""
	}
	behind := j.distance()
	if behind.Commits == 0 ||
		rule.Policy == config.MaxBehind && behind.Commits <= rule.MaxBehind ||
		rule.Policy == config.ChangedPaths && behind.AllPaths && !anyMatch(rule.Paths, behind.Paths) {
		return ""
	}
	return fmt.Sprintf("The branch is %s behind %s", count(behind.Commits, "commit", "commits"), quoted(j.Base.Branch))
}

func (j *judge) distance() pull.Distance {
	j.Knows(pull.Need{Kind: pull.NeedDistance})
	return j.Facts.Distance
}

func anyMatch(globs, paths []string) bool {
	return slices.ContainsFunc(paths, func(path string) bool {
		return slices.ContainsFunc(globs, func(glob string) bool { return doublestar.MatchUnvalidated(glob, path) })
	})
}
