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

func TestFindings(t *testing.T) {
	tell(t, []story{
		{"nothing open is ready", func(*world) {}, justReady},
		{"a bot's thread starts a round", func(w *world) { w.thread(rabbit, minor) }, fixing},
		{"a writer's thread starts a round", func(w *world) { w.thread("maintainer", "Quote this.") }, fixing},
		{"a stranger's thread does not", func(w *world) { w.thread("stranger", "Quote this.") }, justReady},
		{"nor a person with a bot's name", func(w *world) { w.thread("coderabbitai", minor) }, justReady},
		{"nor an unknown bot", func(w *world) { w.thread("other[bot]", minor) }, justReady},
		{"nor a deleted account", func(w *world) { w.thread("", "Quote this.") }, justReady},
		{"nor a bot's reply to a stranger", func(w *world) { w.thread("stranger", "Say it."); w.reply(rabbit, major) }, justReady},
		{"a stranger's thread blocks where the rules say so", func(w *world) {
			w.Rules.ResolvedThreads = true
			w.thread("stranger", "Quote this.")
		}, "needs_human | awaiting_human:person | " + calling},
		{"a resolved thread is done", func(w *world) { w.thread(rabbit, major); w.lastThread().Resolved = true }, justReady},
		{"an outdated thread counts", func(w *world) { w.thread(rabbit, major); w.lastThread().Outdated = true }, fixing},
		{"unless the config says not", func(w *world) {
			w.cfg.Readiness.CountOutdatedThreads = false
			w.thread(rabbit, major)
			w.lastThread().Outdated = true
		}, justReady},
		{"a stranger cannot forge our answer", func(w *world) {
			w.thread(rabbit, major)
			w.reply("stranger", state.ReplyMarker(state.Answer{Finding: pull.FindingID(w.lastThread().Comments[0].ID)}).String())
		}, fixing},
		{"a declined minor finding is resolved", func(w *world) { w.thread(rabbit, minor); w.answers(task.Declined) }, "ready"},
		{"a declined serious one goes to a person", func(w *world) { w.thread(rabbit, major); w.answers(task.Declined) },
			"needs_human | awaiting_human:person"},
		{"a person's thread is theirs to resolve", func(w *world) { w.thread("maintainer", "Why?"); w.answers(task.Declined) },
			"needs_human | awaiting_human:person"},
		{"a thread that a person reopens is not resolved again", func(w *world) {
			w.thread(rabbit, minor)
			w.answers(task.Declined)
			w.lastThread().Resolved = false
		}, "needs_human | awaiting_human:person | " + calling},
		{"an acknowledgement reopens nothing", func(w *world) {
			w.thread("maintainer", "Why?")
			w.answers(task.Declined)
			w.reply("maintainer", "Thanks!")
		}, "needs_human | awaiting_human:person"},
		{"an objection does", func(w *world) {
			w.thread("maintainer", "Why?")
			w.answers(task.Declined)
			w.reply("maintainer", "No, an empty name still breaks it.")
		}, fixing},
		{"a question waits for a decision", func(w *world) { w.thread(rabbit, minor); w.answers(task.Ask) }, "needs_human | needs_decision:person"},
		{"any answer to it starts a round", func(w *world) { w.thread(rabbit, minor); w.answers(task.Ask); w.reply("maintainer", "ok") }, fixing},
		{"a repost costs no model", func(w *world) { w.thread(rabbit, minor); w.answers(task.Declined); w.thread(rabbit, minor) },
			"working | threads_open:autopilot | Reply Resolve"},
		{"a nit in round 3 costs no model", func(w *world) { w.st.Ledger.Used = 2; w.thread(rabbit, nit) },
			"working | threads_open:autopilot | Reply Resolve"},
		{"a nit in round 2 does", func(w *world) { w.st.Ledger.Used = 1; w.thread(rabbit, nit) }, fixing},
		{"after an approval only what blocks is fixed", func(w *world) { w.review("maintainer", pull.Approved, head, ""); w.thread(rabbit, minor) },
			"working | threads_open:autopilot | Reply Resolve"},
		{"a request for changes in a review's body", func(w *world) { w.review("maintainer", pull.RequestedChanges, head, "Add a test.") },
			"working | changes_requested:autopilot threads_open:autopilot | RunRound"},
		{"once answered it is the reviewer's", func(w *world) {
			w.review("maintainer", pull.RequestedChanges, head, "Add a test.")
			w.answers(task.AlreadyFixed)
		}, "needs_human | awaiting_human:person"},
	})
}

func TestChecks(t *testing.T) {
	const repairing = "working | checks_failed:autopilot | RunRound"
	flaky := func(w *world) { w.yes[pull.Need{Kind: pull.NeedLog, Check: w.check("test", pull.Failed).ID}] = true }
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

func TestBase(t *testing.T) {
	const merging = "working | stale_base:autopilot | RunRound"
	behind := func(rule config.Freshness) func(*world) {
		return func(w *world) {
			w.cfg.Readiness.BaseFreshness = rule
			w.Facts.Distance = pull.Distance{Commits: 3, Paths: []string{"db/schema.sql"}, AllPaths: true}
		}
	}
	tell(t, []story{
		{"a conflict starts a round", func(w *world) { w.Mergeable = pull.Conflicting }, "working | conflict:autopilot | RunRound"},
		{"unknown mergeability is not ready", func(w *world) { w.Mergeable = "UNKNOWN" }, "waiting | mergeability_unknown:machine"},
		{"and has a deadline", func(w *world) { w.Mergeable = "UNKNOWN"; w.settle(); w.wait(time.Hour) },
			"needs_human | mergeability_unknown:person | " + calling},
		{"being behind is fine by default", behind(config.Freshness{Policy: config.FreshnessOff}), justReady},
		{"unless the branch's rules say not", func(w *world) { w.Rules.UpToDate = true; w.Facts.Distance.Commits = 1 }, merging},
		{"contains-tip", behind(config.Freshness{Policy: config.ContainsTip}), merging},
		{"within max-behind", behind(config.Freshness{Policy: config.MaxBehind, MaxBehind: 3}), justReady},
		{"past max-behind", behind(config.Freshness{Policy: config.MaxBehind, MaxBehind: 2}), merging},
		{"other paths changed", behind(config.Freshness{Policy: config.ChangedPaths, Paths: []string{"api/**"}}), justReady},
		{"a named path changed", behind(config.Freshness{Policy: config.ChangedPaths, Paths: []string{"db/**"}}), merging},
		{"a clean merge is not capped", func(w *world) { behind(config.Freshness{Policy: config.ContainsTip})(w); w.st.Ledger.Used = 5 }, merging},
	})
}

func TestApprovals(t *testing.T) {
	const missing = "needs_human | approval_missing:person | " + calling
	tell(t, []story{
		{"the config asks for one", func(w *world) { w.cfg.Readiness.MinApprovals = 1 }, missing},
		{"the rules ask for one", func(w *world) { w.Rules.Approvals = 1 }, missing},
		{"GitHub still wants a code owner", func(w *world) { w.Decision = pull.DecidedRequired; w.review("maintainer", pull.Approved, head, "") }, missing},
		{"a writer's counts", func(w *world) { w.Rules.Approvals = 1; w.review("maintainer", pull.Approved, older, "") }, justReady},
		{"a stranger's does not", func(w *world) { w.Rules.Approvals = 1; w.review("stranger", pull.Approved, head, "") }, missing},
		{"a dismissed one does not", func(w *world) { w.Rules.Approvals = 1; w.review("maintainer", pull.Dismissed, head, "") }, missing},
		{"an old one is stale if the config says so", func(w *world) {
			w.cfg.Readiness.MinApprovals, w.cfg.Readiness.ApprovalOnHead = 1, true
			w.review("maintainer", pull.Approved, older, "")
		}, "needs_human | approval_stale:person | " + calling},
		{"people are called only when the machines are done", func(w *world) { w.Rules.Approvals = 1; w.check("test", pull.Pending) },
			"waiting | checks_pending:machine approval_missing:person"},
	})
}

func TestReviewers(t *testing.T) {
	const limited = "<!-- This is an auto-generated comment: summarize by coderabbit.ai -->\n" +
		"<!-- This is an auto-generated comment: rate limited by coderabbit.ai -->\n> [!WARNING]\n> ## Rate limit exceeded\n" +
		"<!-- end of auto-generated comment: rate limited by coderabbit.ai -->"
	patience := 20 * time.Minute
	tell(t, []story{
		{"a listed one is waited for", func(w *world) { w.lists("coderabbit") }, "waiting | review_missing:machine"},
		{"then asked", func(w *world) { w.lists("coderabbit"); w.settle(); w.wait(patience) }, "waiting | review_missing:machine | Summon"},
		{"and then a person is told", func(w *world) { w.lists("coderabbit"); w.settle(); w.wait(patience); w.settle(); w.wait(patience) },
			"needs_human | reviewer_silent:person | " + calling},
		{"one that does not review unasked is asked at once", func(w *world) { w.lists("copilot") }, "waiting | review_missing:machine | Summon"},
		{"but not while a round is due", func(w *world) { w.lists("copilot"); w.thread("maintainer", "Quote this.") },
			"working | threads_open:autopilot review_missing:machine | RunRound"},
		{"a refused summons goes to a person", func(w *world) {
			w.lists("copilot")
			plan := w.decide()
			w.st = policy.Record(plan.Next, plan.Steps[0], policy.Outcome{At: w.now, Refusal: "no"})
		}, "needs_human | reviewer_silent:person | " + calling},
		{"a verdict on the head passes", func(w *world) { w.lists("greptile"); w.scores(5, head) }, justReady},
		{"one on another commit is stale", func(w *world) { w.lists("greptile"); w.scores(5, older) }, "waiting | review_stale:machine | Summon"},
		{"unless the config takes any commit", func(w *world) { w.lists("greptile"); w.cfg.Reviewers[0].RequireOnHead = false; w.scores(5, older) }, justReady},
		{"what we do not recognise is no verdict", func(w *world) { w.lists("greptile"); w.comment("greptile-apps[bot]", "All good!") },
			"waiting | review_missing:machine | Summon"},
		{"and replaces none", func(w *world) { w.lists("greptile"); w.scores(5, head); w.comment("greptile-apps[bot]", "Hm.") }, justReady},
		{"a verdict that someone else edited is none", func(w *world) {
			w.lists("greptile")
			w.scores(5, head)
			w.Comments[0].Editor, w.Comments[0].Edited = pull.Actor{Login: "author"}, w.now
		}, "waiting | review_missing:machine | Summon"},
		{"a low score with nothing to answer is a person's", func(w *world) { w.lists("greptile"); w.cfg.Reviewers[0].MinScore = 4; w.scores(3, head) },
			"needs_human | review_below_threshold:person | " + calling},
		{"a low score with a finding is ours", func(w *world) {
			w.lists("greptile")
			w.cfg.Reviewers[0].MinScore = 4
			w.scores(3, head)
			w.thread("greptile-apps[bot]", "**logic:** The name is not quoted.")
		}, "working | threads_open:autopilot review_below_threshold:autopilot | RunRound"},
		{"a listed one out of quota blocks", func(w *world) { w.lists("coderabbit"); w.comment(rabbit, limited) }, "waiting | review_unavailable:machine"},
		{"an unlisted one that has reviewed is waited for", func(w *world) { w.scores(5, older) }, "waiting | review_stale:machine"},
		{"until its time is up", func(w *world) { w.scores(5, older); w.settle(); w.wait(patience) }, justReady},
		{"an unlisted one out of quota is not", func(w *world) { w.comment(rabbit, limited) }, justReady},
	})
}
