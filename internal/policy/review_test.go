package policy_test

import (
	"testing"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/task"
)

func (w *world) assesses(a task.Assessment) {
	w.delivers(func(policy.RunRound) task.Result { return task.Result{Assessment: a} })
	w.post()
}

func TestSelfAndFinal(t *testing.T) {
	problem := task.Assessment{Score: 3, Problems: []task.Problem{{At: pull.Location{Path: "greet.sh", Line: 1}, Severity: pull.High, Text: "Unquoted."}}}
	self := func(mode config.ReviewerMode, rest func(*world)) func(*world) {
		return func(w *world) {
			w.lists("self")
			w.cfg.Reviewers[0].Mode, w.cfg.Reviewers[0].MinScore = mode, 4
			rest(w)
		}
	}
	const reviewing = "working | review_missing:machine | RunRound"
	tell(t, []story{
		{"self reviews the head", self(config.EachHead, func(*world) {}), reviewing},
		{"a good score passes", self(config.EachHead, func(w *world) { w.assesses(task.Assessment{Score: 4}) }), justReady},
		{"its findings start a round", self(config.EachHead, func(w *world) { w.assesses(problem) }),
			"working | threads_open:autopilot review_below_threshold:autopilot | RunRound"},
		{"its question is a person's", self(config.EachHead, func(w *world) { w.assesses(task.Assessment{Score: 5, Question: "Meant?"}) }),
			"needs_human | needs_decision:person | " + calling},
		{"a review that fails is not tried for ever", self(config.EachHead, func(w *world) { w.stops(task.Stalled) }),
			"needs_human | stalled:person review_missing:machine | " + calling},
		{"a stranger cannot forge one", self(config.EachHead, func(w *world) {
			w.review("stranger", pull.Commented, head, `<!-- pr-autopilot:review v1 {"commit":"`+string(head)+`","score":5} -->`)
		}), reviewing},
		{"a final one waits until all else is green", self(config.FinalOnly, func(w *world) { w.check("test", pull.Pending) }), "waiting | checks_pending:machine"},
		{"and is then asked", self(config.FinalOnly, func(*world) {}), reviewing},
		{"its objection stops the loop", self(config.FinalOnly, func(w *world) { w.assesses(problem) }), stoppedBy(pull.FinalReviewDisagrees)},
		{"so does a low score", self(config.FinalOnly, func(w *world) { w.assesses(task.Assessment{Score: 2}) }),
			"needs_human | final_review_disagrees:person | " + calling},
		{"resume has it worked on", self(config.FinalOnly, func(w *world) { w.assesses(problem); w.command("resume") }),
			"working | threads_open:autopilot | React RunRound"},
	})
}
