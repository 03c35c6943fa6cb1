package policy

import (
	"cmp"
	"fmt"
	"time"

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
	case d.othersPushedSince(c.At):
		return true, fmt.Sprintf("%s was pushed after %s consented; comment `/autopilot merge` to consent again", d.Head.Commit.Short(), c.By)
	default:
		return true, ""
	}
}

func (d *decider) consenter() []string {
	if by := cmp.Or(d.next.Consent.By, d.next.Tracking.By); by != "" {
		return []string{by}
	}
	return nil
}
