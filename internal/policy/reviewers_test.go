package policy_test

import (
	"testing"
	"time"

	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
)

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
