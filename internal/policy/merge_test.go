package policy_test

import (
	"testing"
	"time"

	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
)

func TestMerge(t *testing.T) {
	const merging, refused = "ready | Merge", "ready | Tell(not-merging maintainer)"
	consented := func(rest func(*world)) func(*world) {
		return func(w *world) {
			w.Base.Branch, w.Facts.Merging.Methods = "dev", []pull.MergeMethod{"squash"}
			w.check("test", pull.Pending)
			w.settle()
			w.command("merge")
			w.settle()
			w.check("test", pull.Passed)
			rest(w)
			w.st.Told = append(w.st.Told, "ready-0-0", "ready-1-0")
		}
	}
	queued := func(rest func(*world)) func(*world) {
		return consented(func(w *world) { w.Facts.Merging.Queue = true; w.post(); w.Queued = true; rest(w) })
	}
	labels := func(w *world, login string) {
		w.st.Consent.Given, w.cfg.Merge.Labels, w.Labels = false, []string{"ship-it"}, append(w.Labels, "ship-it")
		w.Labelings = append(w.Labelings, pull.Labeling{Label: "ship-it", Added: true, By: pull.Actor{Login: login}, At: w.now})
	}
	tell(t, []story{
		{"it is off by default", func(w *world) { w.Base.Branch = "dev" }, justReady},
		{"the command opts in", consented(func(*world) {}), merging},
		{"so does the config", consented(func(w *world) { w.st.Consent.Given, w.cfg.Merge.Auto = false, true }), merging},
		{"and a writer's label", consented(func(w *world) { labels(w, "maintainer") }), merging},
		{"but not anyone's", consented(func(w *world) { labels(w, "stranger") }), "ready"},
		{"consent carries over our own commit", consented(func(w *world) {
			w.thread(rabbit, major)
			w.fixes(newHead, policy.Prepared, policy.Delivered)
			w.push(newHead, true)
			w.check("test", pull.Passed)
			w.post()
		}), merging},
		{"but not over a push", consented(func(w *world) { w.push(newHead, false); w.check("test", pull.Passed) }), refused},
		{"nor a base that was changed and changed back", consented(func(w *world) { w.Retargeted = w.now }), refused},
		{"never into main", consented(func(w *world) { w.cfg.Merge.Branches, w.cfg.Merge.Never = []string{"*"}, []string{"dev"} }), refused},
		{"only into listed branches", consented(func(w *world) { w.cfg.Merge.Branches = []string{"next"} }), refused},
		{"not without a passed check", consented(func(w *world) { w.check("test", pull.Skipped); w.wait(time.Hour) }), refused},
		{"not while paused", consented(func(w *world) { w.Run.Paused = true }), refused},
		{"not on a stack", consented(func(w *world) { w.Facts.Merging.Stacked = true }), refused},
		{"not by a forbidden method", consented(func(w *world) { w.Rules.ForbiddenMethods = []pull.MergeMethod{"squash"} }), refused},
		{"people hear that it is merged", consented(func(w *world) { w.post(); w.Lifecycle = pull.WasMerged }), "merged | Tell(merged maintainer)"},
		{"and that it is queued", queued(func(*world) {}), "queued | Tell(queued maintainer)"},
		{"a hold takes it out of the queue", queued(func(w *world) { w.command("hold") }), "held | React Dequeue"},
		{"so does a pause", queued(func(w *world) { w.Run.Paused = true }), "queued | Dequeue"},
		{"a head is queued only once", queued(func(w *world) { w.Queued = false; w.wait(time.Hour) }), "needs_human | queue_failed:person | " + calling},
	})
}

func TestConsentAtFirstSight(t *testing.T) {
	const merging, refused = "ready | React Merge", "ready | React Tell(not-merging maintainer) Tell(ready maintainer)"
	// The only check starts after the consent, so it shows nothing.
	given := func(arrange func(w *world, consent time.Time)) func(*world) {
		return func(w *world) {
			w.Base.Branch, w.Facts.Merging.Methods = "dev", []pull.MergeMethod{"squash"}
			w.wait(time.Hour)
			w.command("merge")
			consent := w.now
			w.wait(time.Hour)
			w.check("test", pull.Passed)
			arrange(w, consent)
		}
	}
	tell(t, []story{
		{"nothing was pushed since", given(func(w *world, at time.Time) { w.LastPush = at.Add(-time.Second) }), merging},
		{"something was", given(func(w *world, at time.Time) { w.LastPush = at.Add(time.Second) }), refused},
		{"in the same second", given(func(w *world, at time.Time) { w.LastPush = at }), refused},
		{"but the head had our status before", given(func(w *world, at time.Time) {
			w.StatusAt, w.LastPush = at.Add(-time.Minute), at.Add(time.Minute)
		}), merging},
		{"which is not enough after a force-push", given(func(w *world, at time.Time) {
			w.StatusAt, w.LastPush, w.Rewrite.At = at.Add(-time.Minute), at.Add(time.Minute), at.Add(time.Minute)
		}), refused},
	})
}
