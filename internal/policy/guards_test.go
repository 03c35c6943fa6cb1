package policy_test

import (
	"testing"
	"time"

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
		{"a gap is never ready", func(w *world) { w.Gaps = []string{"the checks"} }, "waiting | read_incomplete:machine"},
	}
	for _, cause := range []task.Cause{
		task.SetupFailed, task.QAFailed, task.GateRefused, task.NeedsDecision, task.Stalled, task.Oscillating, task.OverBudget, task.AgentTimeout,
	} {
		stories = append(stories, story{"a round that ends in " + string(cause), due(func(w *world) { w.stops(cause) }), stoppedBy(pull.Code(cause))})
	}
	tell(t, stories)
}

func TestRecovery(t *testing.T) {
	const answering = "working | Reply Resolve"
	dies := func(w *world) { w.Run = pull.Run{Holder: "the next run", ID: 901} }
	tell(t, []story{
		{"answers follow the push", due(func(w *world) { w.fixes(newHead, policy.Prepared, policy.Delivered) }), answering},
		{"the old head is not judged while GitHub lags", due(func(w *world) { w.fixes(newHead, policy.Prepared, policy.Delivered); w.settle() }),
			"waiting | read_incomplete:machine"},
		{"others stand down while a run lives", due(func(w *world) {
			w.settle()
			dies(w)
			w.yes[pull.Need{Kind: pull.NeedRunState, Run: 900}] = true
		}), "working"},
		{"a dead run's round is done again", due(func(w *world) { w.settle(); dies(w) }), fixing},
		{"its answers are posted if its commit landed", due(func(w *world) { w.fixes(newHead, policy.Prepared); w.push(newHead, false); dies(w) }), answering},
		{"and never if it did not", due(func(w *world) { w.fixes(newHead, policy.Prepared); dies(w) }), fixing},
		{"a reply during the round keeps its thread open", due(func(w *world) {
			w.fixes(newHead, policy.Prepared, policy.Delivered)
			w.reply("maintainer", "Handle an empty name too.")
		}), "working | Reply"},
	})
}

func TestLoad(t *testing.T) {
	saved := state.State{Number: 7, Serial: 3}.Marker().String()
	tests := []struct {
		name    string
		arrange func(*world)
		serial  int
		lost    bool
	}{
		{"none yet", func(*world) {}, 0, false},
		{"ours", func(w *world) { w.comment(us, saved) }, 3, false},
		{"a writer's, from the command line", func(w *world) { w.comment("maintainer", saved) }, 3, false},
		{"not a stranger's", func(w *world) { w.comment("stranger", saved) }, 0, false},
		{"the oldest", func(w *world) {
			w.comment(us, saved)
			w.comment(us, state.State{Number: 7, Serial: 9}.Marker().String())
		}, 3, false},
		{"another pull request's", func(w *world) { w.comment(us, state.State{Number: 8}.Marker().String()) }, 0, true},
		{"damaged", func(w *world) { w.comment(us, saved[:40]+saved[44:]) }, 0, true},
		{"edited by an app", func(w *world) {
			w.comment(us, saved)
			w.Comments[0].Editor, w.Comments[0].Edited = pull.ParseActor("other[bot]"), w.now
		}, 0, true},
		{"deleted after a reply", due(func(w *world) { w.answers(task.Declined) }), 0, true},
		{"deleted after a commit", func(w *world) { w.Commits[0].Message = "Fix\n\nAutopilot-Round: #7" }, 0, true},
		{"not for another pull request's commit", func(w *world) { w.Commits[0].Message = "Fix\n\nAutopilot-Round: #71" }, 0, false},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			w := newWorld()
			tt.arrange(w)
			got := w.load(t)
			if lost := got.Guard.Code == pull.StateLost; got.Serial != tt.serial || lost != tt.lost {
				t.Errorf("got serial %d and lost %v, want %d and %v", got.Serial, lost, tt.serial, tt.lost)
			}
		})
	}
}

func (w *world) load(t *testing.T) state.State {
	t.Helper()
	w.Facts.Known = map[pull.Need]bool{}
	for {
		stored, err := policy.Load(w.Snapshot)
		if err != nil {
			t.Fatal(err)
		}
		if len(stored.Needs) == 0 {
			return stored.State
		}
		for _, need := range stored.Needs {
			w.Facts.Known[need] = w.yes[need]
		}
	}
}

func TestLostState(t *testing.T) {
	lose := func(w *world) { w.comment(us, "<!-- pr-autopilot:state v1 oops -->"); w.st = w.load(t) }
	tell(t, []story{
		{"it blocks even with nothing due", lose, "needs_human | state_lost:person | " + calling},
		{"an old resume does not clear it", func(w *world) { w.comment("maintainer", "/autopilot resume"); lose(w) },
			"needs_human | state_lost:person | " + calling},
		{"an old stop still holds", func(w *world) { w.comment("maintainer", "/autopilot stop"); lose(w) }, "untracked"},
		{"a new resume clears it", func(w *world) { lose(w); w.settle(); w.comment("maintainer", "/autopilot resume") },
			"ready | React Tell(ready maintainer)"},
	})
}
