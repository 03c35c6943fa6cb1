package policy

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
)

// followWait notes since when the same blockers have waited on people.
func (d *decider) followWait() {
	var codes []string
	for _, b := range d.plan.Blockers {
		if b.Who == pull.Person {
			codes = append(codes, string(b.Code))
		}
	}
	switch joined := strings.Join(codes, " "); joined {
	case "":
		d.next.Wait = state.Wait{}
	case d.next.Wait.Codes:
	default:
		d.next.Wait = state.Wait{Codes: joined, Since: d.now}
	}
}

// nudge sends only the latest reminder that is due, however many were slept through.
func (d *decider) nudge() {
	due, at := 0, d.next.Wait.Since.Add(d.cfg.Nudge.After.Duration)
	for due < d.cfg.Nudge.Max && !d.now.Before(at) {
		due, at = due+1, at.Add(d.cfg.Nudge.Every.Duration)
	}
	if due < d.cfg.Nudge.Max {
		d.wake(at)
	}
	people := d.awaited()
	if due == 0 || !d.tellOnce(Tell{Key: d.waitKey(OnNudge, due), Occasion: OnNudge, People: people}) {
		return
	}
	reviewers := slices.DeleteFunc(slices.Clone(people), func(login string) bool {
		who := pull.Actor{Login: login}
		reviewed := slices.ContainsFunc(d.Reviews, func(r pull.Review) bool { return r.Author.Is(who) })
		return !reviewed || who.Is(d.Description.Author)
	})
	if len(reviewers) > 0 {
		d.do(RequestReview{People: reviewers})
	}
}

func (d *decider) escalate() {
	if len(d.cfg.Nudge.EscalateTo) == 0 {
		return
	}
	if at := d.next.Wait.Since.Add(d.cfg.Nudge.EscalateAfter.Duration); d.now.Before(at) {
		d.wake(at)
		return
	}
	d.tellOnce(Tell{Key: d.waitKey(OnEscalation, 1), Occasion: OnEscalation, People: d.cfg.Nudge.EscalateTo})
}

func (d *decider) waitKey(occasion Occasion, n int) string {
	return fmt.Sprintf("%s-%s-%d", occasion, d.next.Wait.Since.UTC().Format(time.RFC3339), n)
}

// awaited names who must act: those whom the blockers name, or else whoever started tracking.
func (d *decider) awaited() []string {
	var people []string
	for _, b := range d.plan.Blockers {
		if b.Who == pull.Person {
			people = append(people, b.People...)
		}
	}
	if len(people) == 0 && d.next.Tracking.By != "" {
		people = []string{d.next.Tracking.By}
	}
	return slices.Compact(slices.Sorted(slices.Values(people)))
}
