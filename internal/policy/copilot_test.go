package policy_test

import (
	"testing"
	"time"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/task"
)

func TestCopilotFixes(t *testing.T) {
	const handed = "waiting | fix_pending:machine threads_open:autopilot"
	copilot := func(rest func(*world)) func(*world) {
		return due(func(w *world) { w.cfg.Fixer = config.FixerCopilot; rest(w) })
	}
	done := func(w *world) {
		w.settle()
		w.push(newHead, true)
		w.check("test", pull.Passed)
		w.comment("copilot-swe-agent[bot]", "Done.")
	}
	judges := func(w *world, outcome task.Outcome) {
		w.delivers(func(step policy.RunRound) task.Result { return answering(step, outcome, "") })
		w.post()
	}
	tell(t, []story{
		{"it is asked", copilot(func(*world) {}), handed + " | Delegate"},
		{"once", copilot(func(w *world) { w.settle() }), handed},
		{"its silence ends", copilot(func(w *world) { w.settle(); w.wait(time.Hour) }), stoppedBy(pull.AgentTimeout)},
		{"its pushes are left to settle", copilot(func(w *world) { w.settle(); w.push(newHead, true) }), handed},
		{"Claude reviews when it is done", copilot(done), fixing},
		{"and approves", copilot(func(w *world) { done(w); judges(w, task.AlreadyFixed) }), justReady},
		{"or sends it back", copilot(func(w *world) { done(w); judges(w, task.Unfixed) }), handed + " | Delegate"},
		{"within the same cap", copilot(func(w *world) { w.st.Ledger.Used = 4; done(w); judges(w, task.Unfixed) }), stoppedBy(pull.RoundCap)},
		{"auto picks it when it is the one reviewer", due(func(w *world) { w.lists("copilot-agent") }), handed + " | Delegate"},
		{"as a reviewer, its push is pointed out", func(w *world) {
			w.cfg.Fixer = config.FixerClaude
			w.lists("copilot-agent")
			w.settle()
			w.push(newHead, true)
			w.check("test", pull.Passed)
		}, "waiting | review_missing:machine | Tell(unasked-push ) Summon"},
	})
}
