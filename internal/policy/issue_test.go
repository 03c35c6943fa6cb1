package policy_test

import (
	"testing"

	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/task"
)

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
