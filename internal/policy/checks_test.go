package policy_test

import (
	"testing"
	"time"

	"github.com/org/pr-autopilot/internal/pull"
)

func TestChecks(t *testing.T) {
	const repairing = "working | checks_failed:autopilot | RunRound"
	flaky := func(w *world) { w.yes[pull.Need{Kind: pull.NeedLog, Job: w.check("test", pull.Failed).Job}] = true }
	onBase := func(w *world, s pull.CheckState) {
		w.Facts.BaseChecks = []pull.Check{{Name: "test", State: s, Workflow: pull.Workflow{Path: "ci.yml"}}}
	}
	run := func(s pull.CheckState) func(*world) {
		return func(w *world) {
			w.Facts.Runs = []pull.WorkflowRun{{Workflow: pull.Workflow{Run: 99}, Name: "E2E", State: s}}
		}
	}
	tell(t, []story{
		{"a failed run is not green for its passed checks", func(w *world) {
			w.Facts.Runs = []pull.WorkflowRun{{Workflow: w.check("test", pull.Passed).Workflow, Name: "CI", State: pull.Failed}}
		}, "needs_human | checks_missing:person | " + calling},
		{"a running check is waited for", func(w *world) { w.check("test", pull.Pending) }, "waiting | checks_pending:machine"},
		{"but not for ever", func(w *world) { w.check("test", pull.Pending); w.settle(); w.wait(2 * time.Hour) },
			"needs_human | checks_pending:person | " + calling},
		{"a check that is run again gets its full time", func(w *world) { w.settle(); w.wait(48 * time.Hour); w.check("test", pull.Pending) },
			"waiting | checks_pending:machine"},
		{"an ignored check is left out", func(w *world) { w.cfg.Checks.Ignore = []string{"deploy*"}; w.check("Deploy / [eu]", pull.Failed) }, justReady},
		{"a human gate is never repaired", func(w *world) { w.cfg.Checks.HumanGates = []string{"cla"}; w.check("cla", pull.Failed) },
			"needs_human | awaiting_human:person | " + calling},
		{"no checks at all get time to start", func(w *world) { w.Checks = nil }, "waiting | checks_pending:machine"},
		{"after which no CI is ready", func(w *world) { w.Checks = nil; w.settle(); w.wait(2 * time.Minute) }, justReady},
		{"a skipped check is no passed one", func(w *world) { w.check("test", pull.Skipped) }, "waiting | checks_pending:machine"},
		{"the last head's checks get time to start", func(w *world) {
			w.check("lint!", pull.Passed)
			w.settle()
			w.push(newHead, false)
			w.check("test", pull.Passed)
		}, "waiting | checks_pending:machine"},
		{"a required check must report", func(w *world) { w.Rules.Checks = []string{"e2e"}; w.settle(); w.wait(2 * time.Minute) },
			"waiting | checks_missing:machine"},
		{"and then is a person's", func(w *world) { w.cfg.Checks.Required = []string{"e2e"}; w.settle(); w.wait(2 * time.Hour) },
			"needs_human | checks_missing:person | " + calling},
		{"we do not wait for ourselves", func(w *world) { w.Rules.Checks = []string{"test", "pr-autopilot"} }, justReady},
		{"a parked run needs a click", run(pull.Parked), "needs_human | checks_need_approval:person | " + calling},
		{"a queued run is waited for", run(pull.Pending), "waiting | checks_pending:machine"},
		{"an invalid workflow is not green", run(pull.Failed), "needs_human | checks_missing:person | " + calling},
		{"a failure starts a round", func(w *world) { w.check("test", pull.Failed) }, repairing},
		{"once its run has ended", func(w *world) { w.check("test", pull.Failed); w.check("lint", pull.Pending) },
			"waiting | checks_failed:autopilot checks_pending:machine"},
		{"another workflow is given a moment only", func(w *world) {
			w.check("test", pull.Failed)
			w.check("browser", pull.Pending)
			w.settle()
			w.wait(2 * time.Minute)
		}, "working | checks_failed:autopilot checks_pending:machine | RunRound"},
		{"a fault of the infrastructure is rerun", flaky, "waiting | checks_pending:machine | Rerun"},
		{"and waited for", func(w *world) { flaky(w); w.settle() }, "waiting | checks_pending:machine"},
		{"but only once", func(w *world) { flaky(w); w.settle(); flaky(w) }, repairing},
		{"a cancelled check is rerun", func(w *world) { w.check("test", pull.Cancelled) }, "waiting | checks_pending:machine | Rerun"},
		{"and then is a person's, not the model's", func(w *world) {
			w.check("lint!", pull.Passed)
			w.check("test", pull.Cancelled)
			w.settle()
			w.check("test", pull.Cancelled)
		}, "needs_human | checks_missing:person | " + calling},
		{"red on the base too costs no model", func(w *world) { w.check("test", pull.Failed); onBase(w, pull.Failed) }, "waiting | base_red:machine"},
		{"a base that is green again is merged in", func(w *world) {
			w.check("test", pull.Failed)
			onBase(w, pull.Failed)
			w.settle()
			onBase(w, pull.Passed)
			w.Facts.Distance.Commits = 1
		}, "working | stale_base:autopilot | RunRound"},
	})
}
