package policy_test

import (
	"testing"
	"time"

	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
)

func TestRecovery(t *testing.T) {
	const answering = "working | Reply Resolve"
	dies := func(w *world) { w.Run = pull.Run{Holder: "the next run", ID: 901} }
	outlasts := func(w *world, long time.Duration) {
		w.settle()
		dies(w)
		w.yes[pull.Need{Kind: pull.NeedRunState, Run: 900}] = true
		w.wait(long)
	}
	tell(t, []story{
		{"answers follow the push", due(func(w *world) { w.fixes(newHead, policy.Prepared, policy.Delivered) }), answering},
		{"the old head is not judged while GitHub lags", due(func(w *world) { w.fixes(newHead, policy.Prepared, policy.Delivered); w.settle() }),
			"waiting | read_incomplete:machine"},
		{"nor for as long as its branch is ahead", func(w *world) { w.BranchTip = newHead; w.settle(); w.wait(59 * time.Minute) },
			"waiting | read_incomplete:machine"},
		{"which a person hears of after an hour", func(w *world) { w.BranchTip = newHead; w.settle(); w.wait(time.Hour) },
			"needs_human | read_incomplete:person | Tell(needs-human maintainer)"},
		{"others stand down while a run lives", due(func(w *world) { outlasts(w, 0) }), "working"},
		{"even past its lease", due(func(w *world) { outlasts(w, 2*time.Hour) }), "working"},
		{"but not for longer than a job can last", due(func(w *world) { outlasts(w, 8*time.Hour) }), fixing},
		{"a dead run's round is done again", due(func(w *world) { w.settle(); dies(w) }), fixing},
		{"its answers are posted if its commit landed", due(func(w *world) { w.fixes(newHead, policy.Prepared); w.push(newHead, false); dies(w) }), answering},
		{"though only its branch shows that", due(func(w *world) { w.fixes(newHead, policy.Prepared); w.BranchTip = newHead; dies(w) }), answering},
		{"and never if it did not", due(func(w *world) { w.fixes(newHead, policy.Prepared); dies(w) }), fixing},
		{"a reply during the round keeps its thread open", due(func(w *world) {
			w.fixes(newHead, policy.Prepared, policy.Delivered)
			w.reply("maintainer", "Handle an empty name too.")
		}), "working | Reply"},
	})
}
