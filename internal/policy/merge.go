package policy

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/org/pr-autopilot/internal/pull"
)

// merge plans the merge of a ready pull request, or says once why there is none.
// It reports whether one is under way.
func (d *decider) merge() bool {
	asked, why := d.consent()
	if !asked {
		return false
	}
	if why = cmp.Or(why, d.unmergeable()); why != "" {
		d.tellOnce(Tell{Key: "merge-" + digest(why), Occasion: OnNotMerging, People: d.consenter(), Problem: why})
		return false
	}
	switch settings := d.Facts.Merging; {
	case !d.next.Head.Merge.At.IsZero():
		d.wake(d.now.Add(lagPoll)) // GitHub took it, but does not show that yet
	case settings.Queue:
		d.do(Merge{Head: d.Head.Commit, Enqueue: true})
	default:
		d.do(Merge{Head: d.Head.Commit, Method: d.mergeMethod()})
	}
	return true
}

// unmergeable says why a ready pull request may not be merged, if there is a reason.
func (d *decider) unmergeable() string {
	rules, tried := d.cfg.Merge, d.next.Head.Merge
	switch base := d.Base.Branch; {
	case matchesAny(rules.Never, base) || !matchesAny(rules.Branches, base):
		return fmt.Sprintf("a base must be in `merge.branches` and not in `merge.never`, which `%s` fails", base)
	case d.Run.Paused:
		return "the autopilot is paused"
	case d.Draft:
		return "it is a draft"
	case len(d.judged.Passed) == 0:
		return "no check has passed on " + d.Head.Commit.Short() + ", so nothing shows that it works"
	case tried.Refusal != "":
		return tried.Refusal + "; comment `/autopilot merge` to try again"
	case d.shouldShow(tried.At):
		return "GitHub took the request, but did not merge; comment `/autopilot merge` to try again"
	case d.Knows(pull.Need{Kind: pull.NeedMerging}) && d.Facts.Merging.Stacked:
		return "it is stacked on another pull request, which would be merged with it"
	case d.mergeMethod() == "" && !d.Facts.Merging.Queue:
		return "the repository and its rules have no merge method in common"
	default:
		return ""
	}
}

func matchesAny(globs []string, branch string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool { return doublestar.MatchUnvalidated(glob, branch) })
}

func (d *decider) mergeMethod() pull.MergeMethod {
	for _, m := range append([]pull.MergeMethod{d.cfg.Merge.Method}, pull.MergeMethods()...) {
		if slices.Contains(d.Facts.Merging.Methods, m) && !slices.Contains(d.Rules.ForbiddenMethods, m) {
			return m
		}
	}
	return ""
}

// followQueue watches over a pull request that we put in the merge queue. One that a person put there is theirs.
func (d *decider) followQueue() {
	head := &d.next.Head
	if !d.Queued || !head.Enqueued {
		return
	}
	if asked, void := d.consent(); asked && void == "" && d.next.Tracking.On && !d.Run.Paused && !d.now.Before(d.next.Hold.Until) {
		d.tellOnce(Tell{Key: "queued-" + d.Head.Commit.Short(), Occasion: OnQueued, People: d.consenter()})
		return
	}
	d.do(Dequeue{})
}

// queueFailed blocks a head that left the queue unmerged, since we enqueue each head only once.
func (d *decider) queueFailed() {
	if head := d.next.Head; head.Enqueued && d.shouldShow(head.Merge.At) {
		d.block(pull.Blocker{
			Code: pull.QueueFailed, Who: pull.Person, People: d.consenter(),
			Reason: "It left the merge queue without being merged",
			Next:   "See why on the timeline, then push a fix or comment `/autopilot merge`",
		})
	}
}
