package policy_test

import (
	"testing"
	"time"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/task"
)

// due adds a finding before arranging the rest.
func due(arrange func(*world)) func(*world) {
	return func(w *world) {
		w.thread(rabbit, major)
		arrange(w)
	}
}

func stoppedBy(code pull.Code) string {
	return "needs_human | " + string(code) + ":person threads_open:autopilot | " + calling
}

func TestGuards(t *testing.T) {
	spentBy := func(login string) func(*world) {
		return due(func(w *world) {
			other := state.State{Number: 8}
			other.Ledger.Open(state.Round{At: w.now, CostUSD: 50}, true)
			w.Facts.Spending = policy.SpentElsewhere(w.Number, map[int][]pull.Comment{8: {w.write(login, other.Marker().String())}}, w.now)
		})
	}
	stories := []story{
		{"the default branch", due(func(w *world) { w.Head.Branch = "main" }), stoppedBy(pull.ProtectedHead)},
		{"a branch in merge.never", due(func(w *world) { w.Head.Branch = "production" }), stoppedBy(pull.ProtectedHead)},
		{"a branch with a rule", due(func(w *world) { w.HeadRule = "pull request" }), stoppedBy(pull.ProtectedHead)},
		{"a guard does not block when nothing is due", func(w *world) { w.Head.Branch = "production" }, justReady},
		{"the last round may run", due(func(w *world) { w.st.Ledger.Used = 4 }), fixing},
		{"one more may not", due(func(w *world) { w.st.Ledger.Used = 5 }), stoppedBy(pull.RoundCap)},
		{"a person's push renews the cap", due(func(w *world) {
			w.st.Ledger.Used = 5
			w.settle()
			w.push(newHead, false)
			w.settle()
			w.wait(2 * time.Minute)
		}), fixing},
		{"a bot's does not", due(func(w *world) { w.st.Ledger.Used = 5; w.settle(); w.push(newHead, true) }),
			"needs_human | round_cap:person threads_open:autopilot"},
		{"the pull request's budget", due(func(w *world) { w.st.Ledger.SpentUSD = 19.9 }), stoppedBy(pull.Budget)},
		{"the day's budget", spentBy(us), "waiting | daily_budget:machine threads_open:autopilot"},
		{"counts what a writer spent from the command line", spentBy("maintainer"), "waiting | daily_budget:machine threads_open:autopilot"},
		{"but not what a stranger claims", spentBy("stranger"), fixing},
		{"a refused push", due(func(w *world) { w.fixes(newHead, policy.Prepared, policy.Refused) }), stoppedBy(pull.PushRefused)},
		{"a round that answers nothing", due(func(w *world) {
			w.round(func(policy.RunRound) []policy.Outcome {
				return []policy.Outcome{{Delivery: policy.Prepared}, {Delivery: policy.Delivered}}
			})
		}), stoppedBy(pull.Stalled)},
		{"a tripped guard goes when the work does", due(func(w *world) { w.stops(task.QAFailed); w.lastThread().Resolved = true }), justReady},
		{"or when the config changes", due(func(w *world) { w.stops(task.SetupFailed); w.Repository.Config = "setup: make" }), fixing},
		{"the same check after two repairs", func(w *world) {
			for _, commit := range []pull.Commit{newHead, "dddddddddd"} {
				w.check("test", pull.Failed)
				w.fixes(commit, policy.Prepared, policy.Delivered)
				w.push(commit, false)
			}
			w.check("test", pull.Failed)
		}, "needs_human | ci_unfixed:person checks_failed:autopilot | " + calling},
		{"a check that the agent will not repair", func(w *world) { w.check("test", pull.Failed); w.answers(task.Ask) },
			"needs_human | needs_decision:person checks_failed:autopilot"},
		{"an outage waits", due(func(w *world) { w.stops(task.ModelUnavailable) }), "waiting | model_unavailable:machine threads_open:autopilot"},
		{"and costs no round", due(func(w *world) { w.st.Ledger.Used = 4; w.stops(task.ModelUnavailable); w.wait(5 * time.Minute) }), fixing},
		{"the second waits longer", due(func(w *world) {
			for range 2 {
				w.stops(task.ModelUnavailable)
				w.wait(5 * time.Minute)
			}
		}), "waiting | model_unavailable:machine threads_open:autopilot"},
		{"a bad key is a person's", due(func(w *world) { w.fixes("", policy.Unable) }), stoppedBy(pull.CannotRun)},
		{"who may run the job again at once", due(func(w *world) { w.fixes("", policy.Unable); w.Run.Retried = true }), fixing},
		{"a broken config", func(w *world) { w.Run.ConfigError = "line 1" }, "needs_human | cannot_run:person"},
		{"a fork is its author's", due(func(w *world) { w.Fork = true }), stoppedBy(pull.AwaitingAuthor)},
		{"a draft waits", due(func(w *world) { w.Draft = true }), "waiting | draft:person threads_open:autopilot"},
		{"unless drafts are allowed", due(func(w *world) { w.Draft, w.cfg.Readiness.AllowDraft = true, true }), fixing},
		{"a pause stops rounds", due(func(w *world) { w.Run.Paused = true }), "waiting | paused:person threads_open:autopilot"},
		{"but not what is ready", func(w *world) { w.Run.Paused = true }, justReady},
		{"nothing is pushed in the merge queue", due(func(w *world) { w.Queued = true }), "queued"},
		{"a gap is never ready", func(w *world) { w.Gaps = pull.Gaps{{What: "the checks"}} }, "waiting | read_incomplete:machine"},
	}
	for _, cause := range []task.Cause{
		task.SetupFailed, task.QAFailed, task.GateRefused, task.NeedsDecision, task.Stalled, task.Oscillating, task.OverBudget, task.AgentTimeout,
	} {
		stories = append(stories, story{"a round that ends in " + string(cause), due(func(w *world) { w.stops(cause) }), stoppedBy(pull.Code(cause))})
	}
	tell(t, stories)
}

func TestSuggest(t *testing.T) {
	suggested := func(rest func(*world)) func(*world) {
		return due(func(w *world) {
			w.cfg.Deliver = config.DeliverSuggest
			w.thread(rabbit, minor)
			w.fixes(newHead, policy.Suggested)
			rest(w)
		})
	}
	tell(t, []story{
		{"nothing is answered", suggested(func(*world) {}), stoppedBy(pull.AwaitingHuman)},
		{"less work is not paid for again", suggested(func(w *world) { w.lastThread().Resolved = true }), stoppedBy(pull.AwaitingHuman)},
		{"new work is", suggested(func(w *world) { w.thread("maintainer", "Add a test.") }), fixing},
	})
}
