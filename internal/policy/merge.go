package policy

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
)

// setConsent takes a writer's word on merging, unless a later one stands.
func (d *decider) setConsent(given bool, by pull.Actor, at time.Time, label string) {
	if at.Before(d.next.Consent.At) {
		return
	}
	d.next.Consent = state.Consent{Given: given, By: by.Login, At: at, Base: d.Base.Branch, Label: label}
	if given && !d.Queued {
		d.next.Head.Merge, d.next.Head.Enqueued = state.Request{}, false
	}
}

// followMergeLabels gives consent only on a writer's word, but lets anyone take it back.
func (d *decider) followMergeLabels() {
	for _, l := range d.Labelings {
		if d.added(l, d.cfg.Merge.Labels) && l.At.After(d.next.Consent.At) && d.Writer(l.By) {
			d.setConsent(true, l.By, l.At, l.Label)
		}
	}
	if c := &d.next.Consent; c.Label != "" && !d.HasLabel(c.Label) {
		c.Given = false
	}
}

// consent reports whether merging was asked for, and if so whether that no longer holds, and why.
func (d *decider) consent() (asked bool, void string) {
	switch c := d.next.Consent; {
	case d.cfg.Merge.Auto:
		return true, ""
	case !c.Given:
		return false, ""
	case c.Base != d.Base.Branch || d.Retargeted.After(c.At):
		return true, "the base was changed after " + c.By + " consented; comment `/autopilot merge` to consent again"
	case c.At.Before(d.next.Head.Rooted):
		return true, fmt.Sprintf("%s was pushed after %s consented; comment `/autopilot merge` to consent again", d.Head.Commit.Short(), c.By)
	default:
		return true, ""
	}
}

// merge plans the merge of a ready pull request, or says once why there is none.
// It reports whether one is under way.
func (d *decider) merge(passed []string) bool {
	asked, why := d.consent()
	if !asked {
		return false
	}
	if why = cmp.Or(why, d.unmergeable(passed)); why != "" {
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

func (d *decider) unmergeable(passed []string) string {
	rules, tried := d.cfg.Merge, d.next.Head.Merge
	switch base := d.Base.Branch; {
	case matchesAny(rules.Never, base) || !matchesAny(rules.Branches, base):
		return fmt.Sprintf("a base must be in `merge.branches` and not in `merge.never`, which `%s` fails", base)
	case d.Run.Paused:
		return "the autopilot is paused"
	case d.Draft:
		return "it is a draft"
	case len(passed) == 0:
		return "no check has passed on " + d.Head.Commit.Short() + ", so nothing shows that it works"
	case tried.Refusal != "":
		return tried.Refusal + "; comment `/autopilot merge` to try again"
	case !tried.At.IsZero() && !d.now.Before(tried.At.Add(lagLimit)):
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

func (d *decider) mergeMethod() config.MergeMethod {
	for _, m := range []config.MergeMethod{d.cfg.Merge.Method, config.Squash, config.MergeCommit, config.Rebase} {
		if slices.Contains(d.Facts.Merging.Methods, string(m)) && !slices.Contains(d.Rules.ForbiddenMethods, string(m)) {
			return m
		}
	}
	return ""
}

func (d *decider) consenter() []string {
	if by := cmp.Or(d.next.Consent.By, d.next.Tracking.By); by != "" {
		return []string{by}
	}
	return nil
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
	if head := d.next.Head; head.Enqueued && !d.now.Before(head.Merge.At.Add(lagLimit)) {
		d.block(pull.Blocker{
			Code: pull.QueueFailed, Who: pull.Person, People: d.consenter(),
			Reason: "It left the merge queue without being merged",
			Next:   "See why on the timeline, then push a fix or comment `/autopilot merge`",
		})
	}
}

// afterClose tidies up after a pull request that was merged or closed.
func (d *decider) afterClose(phase pull.Phase) {
	issue := pull.IssueOf(d.Head.Branch)
	ours := !d.Fork && slices.ContainsFunc(d.Commits, func(c pull.CommitInfo) bool { return state.HasTrailer(c.Message, issue) })
	if phase == pull.Merged {
		if asked, _ := d.consent(); asked {
			d.tellOnce(Tell{Key: "merged", Occasion: OnMerged, People: d.consenter()})
		}
		if d.cfg.Notify.Merged {
			d.notify(string(phase))
		}
		if ours && d.HeadRef != "" {
			d.once("delete-branch", DeleteBranch{Ref: d.Head})
		}
	}
	if ours {
		d.once("issue-"+string(phase), VisitIssue{Number: issue})
	}
}
