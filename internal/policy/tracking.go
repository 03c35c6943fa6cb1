package policy

import (
	"slices"
	"strings"
	"time"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/policy/command"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
)

// setTracking takes a writer's word, unless a later one stands.
func (d *decider) setTracking(on bool, by pull.Actor, at time.Time) {
	if at.Before(d.next.Tracking.At) {
		return
	}
	t := state.Tracking{On: on, At: at}
	switch {
	case on && d.next.Tracking.On && d.next.Tracking.By != "":
		t.By = d.next.Tracking.By
	case !by.Bot:
		t.By = by.Login
	}
	d.next.Tracking = t
}

// followLabel goes by who added or removed the label, because people who may
// only triage can do both.
func (d *decider) followLabel() {
	for _, l := range slices.Backward(d.Labelings) {
		if !l.At.After(d.next.Tracking.At) {
			return
		}
		// Deleting a label from the repository leaves no event behind.
		stands := l.Added && d.HasLabel(l.Label) || !l.Added && d.next.Tracking.On
		if !strings.EqualFold(l.Label, d.cfg.Label) || !stands {
			continue
		}
		// A workflow's label may track a pull request, but vouches for no issue's text.
		if d.Writer(l.By) || d.Issue == nil && d.Insider(l.By) {
			d.setTracking(l.Added, l.By, l.At)
			return
		}
	}
}

// followDispatch needs no permission check: GitHub lets only writers start a run.
func (d *decider) followDispatch() {
	byHand := d.Run.Dispatcher.Login != ""
	if byHand && (!d.next.Tracking.On || d.Issue != nil) {
		d.setTracking(true, d.Run.Dispatcher, d.now)
	}
	if byHand || d.Run.Retried {
		d.next.Backoff.Until = time.Time{}
	}
}

// followFilter starts what no writer has had a say on.
func (d *decider) followFilter() {
	if t := d.next.Tracking; !t.On && t.At.IsZero() && matchesFilter(d.Snapshot, d.cfg.Track) && d.filterLabelCounts() {
		d.setTracking(true, d.Description.Author, d.Description.Created)
	}
}

// followOrigin has an issue's labeller hear about its pull request, which we labelled ourselves.
func (d *decider) followOrigin() {
	t, c := &d.next.Tracking, d.Description
	if !t.On || t.By != "" || d.Fork || pull.IssueOf(d.Head.Branch) == 0 {
		return
	}
	// An App that opened it is no insider, since it is not the one that reads and comments.
	if by := state.Originator(c.Body); by != "" && (d.Vouched(c) || c.Author.Bot && (c.Edited.IsZero() || d.Insider(c.Editor))) {
		t.By = by
	}
}

// filterLabelCounts leaves out a label from someone who may only triage. A bot, such as Dependabot, labels its own branches.
func (d *decider) filterLabelCounts() bool {
	return len(d.cfg.Track.Labels) == 0 || slices.ContainsFunc(d.Labelings, func(l pull.Labeling) bool {
		return d.added(l, d.cfg.Track.Labels) && (l.By.Bot && !d.Fork || d.Insider(l.By))
	})
}

// added reports whether a labeling put on one of the labels, and that label is still there.
func (d *decider) added(l pull.Labeling, labels []string) bool {
	return l.Added && d.HasLabel(l.Label) && slices.ContainsFunc(labels, func(name string) bool { return strings.EqualFold(name, l.Label) })
}

func matchesFilter(s pull.Snapshot, f config.Track) bool {
	matches := func(values []string, match func(string) bool) bool {
		return len(values) == 0 || slices.ContainsFunc(values, match)
	}
	isAuthor := func(login string) bool {
		if login == "@me" {
			return s.Repository.Viewer.Is(s.Description.Author)
		}
		return pull.ParseActor(strings.TrimPrefix(login, "@")).Is(s.Description.Author)
	}
	// Anyone can name a fork's branch.
	hasPrefix := func(prefix string) bool { return !s.Fork && strings.HasPrefix(s.Head.Branch, prefix) }
	return s.Issue == nil && len(f.Authors)+len(f.BranchPrefixes)+len(f.Labels) > 0 &&
		matches(f.Authors, isAuthor) && matches(f.BranchPrefixes, hasPrefix) && matches(f.Labels, s.HasLabel)
}

func (d *decider) untracked() pull.Phase {
	if b, is := d.unvouched(); is {
		d.block(b)
	} else if d.next.Serial == 0 && len(d.plan.Steps) == 0 {
		d.plan.Write = WriteStatus
	}
	return pull.Untracked
}

// MayBeTracked reports whether a pull request may be tracked. An outline is enough to tell.
func MayBeTracked(s pull.Snapshot, cfg config.Config) bool {
	return s.HasLabel(cfg.Label) || s.Run.Dispatcher.Login != "" || matchesFilter(s, cfg.Track) ||
		slices.ContainsFunc(s.Comments, func(c pull.Comment) bool { return state.HasMarker(c.Body) || command.Is(c.Body) })
}
