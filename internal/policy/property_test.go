package policy_test

import (
	"flag"
	"maps"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/task"
)

// happenings are things that can befall a pull request, in any order.
func happenings() []func(*world) {
	pushes := func(commit pull.Commit, byBot bool) func(*world) {
		return func(w *world) { w.push(commit, byBot); w.check("test", pull.Passed) }
	}
	all := []func(*world){
		func(w *world) { w.wait(3 * time.Minute) },
		func(w *world) { w.wait(3 * time.Hour) },
		func(w *world) { w.thread(rabbit, minor) },
		func(w *world) { w.thread("maintainer", "Quote this.") },
		func(w *world) { w.thread("stranger", "Quote this.") },
		func(w *world) {
			for i := range w.Threads {
				w.Threads[i].Resolved = true
			}
		},
		func(w *world) { w.scores(5, w.Head.Commit) },
		func(w *world) { w.review("maintainer", pull.Approved, w.Head.Commit, "") },
		func(w *world) { w.check("test", pull.Passed) },
		func(w *world) { w.check("lint!", pull.Skipped) },
		func(w *world) { w.Run.Paused = !w.Run.Paused },
		func(w *world) { w.Fork = !w.Fork },
		func(w *world) {
			w.Facts.BaseChecks = []pull.Check{{Name: "e2e", State: pull.Failed, Workflow: pull.Workflow{Path: "ci.yml"}}}
		},
		pushes(newHead, false), pushes(head, true),
	}
	for _, line := range []string{"hold 1m", "unhold", "resume", "status", "track"} {
		all = append(all, func(w *world) { w.command(line) })
	}
	return all
}

// look is a whole run, in which any round declines everything.
func (w *world) look() policy.Plan {
	for {
		plan := w.decide()
		if !slices.ContainsFunc(plan.Steps, func(s policy.Step) bool { _, is := s.(policy.RunRound); return is }) {
			if plan = w.settle(); w.st.Lease.Holder == "" {
				return plan
			}
			w.st.Lease.Until = w.now // it dies
			w.Run.Holder += "'"
			continue
		}
		w.answers(task.Declined)
	}
}

func TestNoFlawedSnapshotIsReady(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "412", "rapid.checks": "2000"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			_ = f.Value.Set(value)
		}
	}
	flaws := map[string]func(*world){
		"a gap":                     func(w *world) { w.Gaps = pull.Gaps{{What: "something"}} },
		"a failed required check":   func(w *world) { w.Rules.Checks = []string{"e2e"}; w.check("e2e", pull.Failed) },
		"a bot's open finding":      func(w *world) { w.thread(rabbit, major) },
		"a writer's open finding":   func(w *world) { w.thread("author", "This drops the error.") },
		"a listed reviewer's stale": func(w *world) { w.Comments = nil; w.lists("greptile"); w.scores(5, older) },
	}
	names := slices.Sorted(maps.Keys(flaws))
	readyWithout := 0
	rapid.Check(t, func(t *rapid.T) {
		w, events := newWorld(), happenings()
		for _, i := range rapid.SliceOfN(rapid.IntRange(0, len(events)-1), 0, 12).Draw(t, "history") {
			events[i](w)
			if rapid.Bool().Draw(t, "a run follows") {
				w.look()
			}
		}
		if w.decide().Phase == pull.Ready {
			readyWithout++
		}
		flaw := rapid.SampledFrom(names).Draw(t, "flaw")
		flaws[flaw](w)
		w.wait(rapid.SampledFrom([]time.Duration{0, time.Hour, 1000 * time.Hour}).Draw(t, "later"))
		if plan := w.decide(); plan.Phase == pull.Ready {
			t.Fatalf("ready with %s", flaw)
		}
	})
	if readyWithout < 200 {
		t.Errorf("only %d histories were ready before the flaw, so the test shows little", readyWithout)
	}
}
