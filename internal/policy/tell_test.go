package policy_test

import (
	"testing"
	"time"

	"github.com/org/pr-autopilot/internal/pull"
)

func TestTelling(t *testing.T) {
	const day = 24 * time.Hour
	const waiting = "needs_human | awaiting_human:person"
	waitsFor := func(days ...int) func(*world) {
		return func(w *world) {
			w.cfg.Nudge.EscalateTo = []string{"acme/leads"}
			w.review("maintainer", pull.RequestedChanges, head, "")
			for _, n := range days {
				w.settle()
				w.wait(time.Duration(n) * day)
			}
		}
	}
	tell(t, []story{
		{"ready is said once", func(w *world) { w.settle() }, "ready"},
		{"also to the webhook", func(w *world) { w.Run.Webhook = true }, justReady + " Notify"},
		{"once", func(w *world) { w.Run.Webhook = true; w.settle() }, "ready"},
		{"no nudge at first", waitsFor(0), waiting},
		{"one after a day", waitsFor(1), waiting + " | Tell(nudge maintainer) RequestReview"},
		{"not twice", waitsFor(1, 0), waiting},
		{"another the next day", waitsFor(1, 1), waiting + " | Tell(nudge maintainer) RequestReview"},
		{"then the escalation", waitsFor(1, 1, 1), waiting + " | Tell(escalation acme/leads)"},
		{"and then silence", waitsFor(1, 1, 1, 30), waiting},
	})
}
