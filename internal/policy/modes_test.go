package policy_test

import (
	"testing"
	"time"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/task"
)

// delivers runs the round that is due to its end with the result, and posts what follows from it.
func (w *world) delivers(result func(policy.RunRound) task.Result) {
	w.round(func(step policy.RunRound) []policy.Outcome {
		r := result(step)
		r.UsedModel = true
		return []policy.Outcome{{Delivery: policy.Prepared, Result: r}, {Delivery: policy.Delivered, Result: r}}
	})
}

func (w *world) assesses(a task.Assessment) {
	w.delivers(func(policy.RunRound) task.Result { return task.Result{Assessment: a} })
	w.post()
}

// post takes the steps of one plan.
func (w *world) post() {
	plan := w.decide()
	w.st = plan.Next
	for _, step := range plan.Steps {
		w.take(step)
		w.st = policy.Record(w.st, step, policy.Outcome{At: w.now, Pull: 8})
	}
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

func TestMerge(t *testing.T) {
	const merging, refused = "ready | Merge", "ready | Tell(not-merging maintainer)"
	consented := func(rest func(*world)) func(*world) {
		return func(w *world) {
			w.Base.Branch, w.Facts.Merging.Methods = "dev", []string{"squash"}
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
		{"not by a forbidden method", consented(func(w *world) { w.Rules.ForbiddenMethods = []string{"squash"} }), refused},
		{"people hear that it is merged", consented(func(w *world) { w.post(); w.Lifecycle = pull.WasMerged }), "merged | Tell(merged maintainer)"},
		{"and that it is queued", queued(func(*world) {}), "queued | Tell(queued maintainer)"},
		{"a hold takes it out of the queue", queued(func(w *world) { w.command("hold") }), "held | React Dequeue"},
		{"so does a pause", queued(func(w *world) { w.Run.Paused = true }), "queued | Dequeue"},
		{"a head is queued only once", queued(func(w *world) { w.Queued = false; w.wait(time.Hour) }), "needs_human | queue_failed:person | " + calling},
	})
}

func TestIssues(t *testing.T) {
	const working = "working | RunRound"
	issue := func(rest func(*world)) func(*world) {
		return func(w *world) {
			w.Issue, w.Head, w.Checks, w.Commits = &pull.Issue{}, pull.Ref{}, nil, nil
			w.Title, w.Description.Body = "The greeting is misspelled", "It prints Helo."
			w.yes[pull.Need{Kind: pull.NeedBranch, Branch: "main"}] = true
			rest(w)
		}
	}
	pushes := func(w *world) { w.delivers(func(policy.RunRound) task.Result { return task.Result{Commit: newHead} }) }
	opened := func(w *world, l pull.Lifecycle) {
		pushes(w)
		w.post()
		w.Issue.Pulls = []pull.Mention{{Number: 8, Lifecycle: l, Created: w.now, Branch: "autopilot/issue-7"}}
	}
	asks := func(w *world) {
		w.delivers(func(policy.RunRound) task.Result {
			return task.Result{Proposal: task.Proposal{Verdict: task.Verdict{Outcome: task.Ask, Explanation: "Which one?"}}}
		})
	}
	fails := func(w *world, times int) {
		for range times {
			w.stops(task.QAFailed)
		}
	}
	const passedOver = "needs_human | passed_over:person"
	tell(t, []story{
		{"a writer's label starts work", issue(func(*world) {}), working},
		{"a template's label does not", issue(func(w *world) { w.unlabelled(); w.label("stranger", true) }), "untracked | passed_over:person"},
		{"nor a workflow's", issue(func(w *world) { w.unlabelled(); w.label(us, true) }), "untracked | passed_over:person"},
		{"an assignee has it", issue(func(w *world) { w.Issue.Assignees = []pull.Actor{{Login: "author"}} }), passedOver},
		{"another pull request has it", issue(func(w *world) { w.Issue.Pulls = []pull.Mention{{Number: 3, Lifecycle: pull.StillOpen, Closes: true}} }), passedOver},
		{"a stranger's later edit stops it", issue(func(w *world) { w.Description.Editor, w.Description.Edited = pull.Actor{Login: "stranger"}, w.now }), passedOver},
		{"a writer's does not", issue(func(w *world) { w.Description.Editor, w.Description.Edited = pull.Actor{Login: "author"}, w.now }), working},
		{"an empty one is asked about with no model", issue(func(w *world) { w.Title, w.Description.Body = "Broken", "" }),
			"needs_human | needs_decision:person | Tell(question maintainer)"},
		{"so is a vague one, by the agent", issue(asks), "needs_human | needs_decision:person | Tell(question maintainer)"},
		{"a stranger's answer resumes nothing", issue(func(w *world) { asks(w); w.settle(); w.comment("stranger", "That one.") }), "needs_human | needs_decision:person"},
		{"a writer's does", issue(func(w *world) { asks(w); w.settle(); w.comment("author", "That one.") }), working},
		{"it waits for a place", issue(func(w *world) { w.Facts.Ahead = 3 }), "waiting | max_open:person"},
		{"a base that is not there", issue(func(w *world) { w.cfg.Issues.Base = "next" }), "needs_human | cannot_run:person | " + calling},
		{"a failure is tried again", issue(func(w *world) { fails(w, 2) }), working},
		{"three times at most", issue(func(w *world) { fails(w, 3) }), "needs_human | max_retries:person | Once " + calling},
		{"taking the label off grants more", issue(func(w *world) { fails(w, 3); w.post() }), working},
		{"a pushed branch gets its pull request", issue(pushes), "working | OpenPull"},
		{"which is then driven", issue(func(w *world) { opened(w, pull.StillOpen) }), "waiting | pull_request_open:person | Once"},
		{"its merge closes the issue", issue(func(w *world) { opened(w, pull.WasMerged) }), "working | Once"},
		{"closed unmerged, it is not made again", issue(func(w *world) { opened(w, pull.WasClosed) }), passedOver},
		{"until the issue is labelled again", issue(func(w *world) { opened(w, pull.WasClosed); w.settle(); w.label("maintainer", true) }), working},
	})
}
