package policy_test

import (
	"fmt"
	"slices"
	"time"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/task"
)

const (
	head    = pull.Commit("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa")
	older   = pull.Commit("bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb")
	newHead = pull.Commit("cccccccccccccccccccccccccccccccccccccccc")

	rabbit = "coderabbitai[bot]"
	us     = "github-actions[bot]"
	minor  = "_⚠️ Potential issue_ | _🟡 Minor_\n\n**The greeting is misspelled.**\n\nIt prints Helo where Hello is meant."
	major  = "_⚠️ Potential issue_ | _🟠 Major_\n\n**The name is not quoted.**\n\nA name with a space is split in two."
	nit    = "_🧹 Nitpick_ | _🔵 Trivial_\n\n**Prefer printf.**\n\nIt is more portable than echo."
)

// world is a pull request, what we remember of it, and the time. A new one is tracked and ready.
type world struct {
	pull.Snapshot
	st  state.State
	cfg config.Config
	now time.Time
	// yes holds the questions whose answer is yes.
	yes map[pull.Need]bool
	ids int
}

func newWorld() *world {
	start := time.Date(2027, 1, 4, 9, 0, 0, 0, time.UTC)
	w := &world{cfg: config.Default(), now: start, yes: map[pull.Need]bool{}}
	w.Snapshot = pull.Snapshot{
		Repository: pull.Repository{Default: pull.Ref{Branch: "main"}, Viewer: pull.ActionsBot()},
		Number:     7, Lifecycle: pull.StillOpen, Mergeable: pull.MergesCleanly,
		Description: pull.Comment{Author: pull.Actor{Login: "author"}, Created: start},
		Head:        pull.Ref{Branch: "feature", Commit: head}, Base: pull.Ref{Branch: "main"},
		Commits: []pull.CommitInfo{{ID: older}, {ID: head}},
		Run:     pull.Run{Holder: "this run", ID: 900},
	}
	for _, login := range []string{"maintainer", "author"} {
		w.yes[pull.Permission(pull.Actor{Login: login})] = true
	}
	w.label("maintainer", true)
	w.check("test", pull.Passed)
	return w
}

func (w *world) wait(d time.Duration) { w.now = w.now.Add(d) }

func (w *world) write(login, body string) pull.Comment {
	w.ids++
	w.wait(time.Second)
	id := fmt.Sprint("c", w.ids)
	return pull.Comment{ID: pull.NodeID(id), URL: "https://example.test/" + id, Author: pull.ParseActor(login), Body: body, Created: w.now}
}

func (w *world) label(login string, added bool) {
	w.wait(time.Second)
	w.Labelings = append(w.Labelings, pull.Labeling{Label: "ai-fixable", Added: added, By: pull.ParseActor(login), At: w.now})
	w.Labels = nil
	if added {
		w.Labels = []string{"ai-fixable"}
	}
}

func (w *world) comment(login, body string) { w.Comments = append(w.Comments, w.write(login, body)) }

func (w *world) review(login string, opinion pull.Opinion, on pull.Commit, body string) {
	w.Reviews = append(w.Reviews, pull.Review{Comment: w.write(login, body), Opinion: opinion, Commit: on})
}

// scores posts Greptile's summary.
func (w *world) scores(score int, on pull.Commit) {
	w.comment("greptile-apps[bot]", fmt.Sprintf("<!-- greptile_summary -->\n<h3>Greptile Summary</h3>\n\nIt greets.\n\n<h3>Confidence Score: %d/5</h3>\n\n"+
		"<sub>Last reviewed commit: [Greet](https://github.com/acme/widgets/commit/%s)</sub>", score, on))
}

func (w *world) thread(login, body string) {
	c := w.write(login, body)
	w.Threads = append(w.Threads, pull.Thread{ID: "t" + c.ID, At: pull.Location{Path: "greet.sh", Line: 1}, Comments: []pull.Comment{c}})
}

func (w *world) lastThread() *pull.Thread { return &w.Threads[len(w.Threads)-1] }

func (w *world) reply(login, body string) {
	w.lastThread().Comments = append(w.lastThread().Comments, w.write(login, body))
}

// check sets the state of an Actions job. Jobs whose names are as long as each other share a run.
func (w *world) check(name string, s pull.CheckState) *pull.Check {
	w.ids++
	w.wait(time.Second)
	w.Checks = slices.DeleteFunc(w.Checks, func(c pull.Check) bool { return c.Name == name })
	w.Checks = append(w.Checks, pull.Check{
		ID: pull.CheckID(w.ids), Job: pull.JobID(w.ids), Name: name, State: s, Started: w.now,
		Workflow: pull.Workflow{Run: pull.RunID(len(name)), Path: "ci.yml"},
	})
	return &w.Checks[len(w.Checks)-1]
}

func (w *world) push(commit pull.Commit, byBot bool) {
	w.wait(time.Second)
	info := pull.CommitInfo{ID: commit}
	if byBot {
		info.Bot = pull.ParseActor("copilot-swe-agent[bot]")
	}
	w.Head.Commit, w.Commits = commit, append(w.Commits, info)
	w.Checks = nil
}

func (w *world) lists(reviewers ...string) {
	for _, name := range reviewers {
		w.cfg.Reviewers = append(w.cfg.Reviewers, config.Reviewer{Name: name, Parser: name, Mode: config.EachHead, Required: true, RequireOnHead: true})
	}
}

func (w *world) decide() policy.Plan {
	snap := w.Snapshot
	snap.Facts.Known = map[pull.Need]bool{}
	for {
		plan := policy.Decide(snap, w.st, w.cfg, w.now)
		if len(plan.Needs) == 0 {
			return plan
		}
		for _, need := range plan.Needs {
			snap.Facts.Known[need] = w.yes[need]
		}
	}
}

// settle takes every step short of a round, as the pilot would, and returns the last plan.
func (w *world) settle() policy.Plan {
	for range 10 {
		plan := w.decide()
		w.st = plan.Next
		w.st.Serial++
		if len(plan.Steps) == 0 || w.st.Lease.Holder != "" {
			return plan
		}
		for _, step := range plan.Steps {
			w.take(step)
			w.st = policy.Record(w.st, step, policy.Outcome{At: w.now})
		}
	}
	panic("the plans never come to rest")
}

func (w *world) take(step policy.Step) {
	in := func(id pull.NodeID) *pull.Thread {
		return &w.Threads[slices.IndexFunc(w.Threads, func(t pull.Thread) bool { return t.ID == id })]
	}
	switch s := step.(type) {
	case policy.Reply:
		in(s.Thread).Comments = append(in(s.Thread).Comments, w.write(us, state.ReplyMarker(s.Answer).String()))
	case policy.ReplyAll:
		w.comment(us, state.ReplyMarker(s.Answers...).String())
	case policy.PostReview:
		w.review(us, pull.Commented, s.Review.Commit, s.Review.Marker().String())
	case policy.Resolve:
		in(s.Thread).Resolved = true
	}
}

// round starts the round that is due, and records the outcomes.
func (w *world) round(outcomes func(policy.RunRound) []policy.Outcome) {
	plan := w.settle()
	step := plan.Steps[len(plan.Steps)-1].(policy.RunRound)
	for _, o := range outcomes(step) {
		o.At, o.On = w.now, w.Head.Commit
		w.st = policy.Record(w.st, step, o)
	}
}

// due lists the findings of the round that is due.
func (w *world) due() []pull.Finding {
	plan := w.settle()
	return plan.Steps[len(plan.Steps)-1].(policy.RunRound).Task.Findings
}

func answering(step policy.RunRound, outcome task.Outcome, commit pull.Commit) task.Result {
	r := task.Result{UsedModel: true, CostUSD: 1, Commit: commit, Summary: "Fix it", Verdicts: map[pull.FindingID]task.Verdict{}}
	for _, f := range step.Task.Findings {
		r.Verdicts[f.ID] = task.Verdict{Outcome: outcome}
	}
	return r
}

// answers runs a round that changes nothing, and posts its replies.
func (w *world) answers(outcome task.Outcome) {
	w.round(func(step policy.RunRound) []policy.Outcome {
		r := answering(step, outcome, "")
		return []policy.Outcome{{Delivery: policy.Prepared, Result: r}, {Delivery: policy.Delivered, Result: r}}
	})
	w.settle()
}

// fixes runs a round that gets as far as the given stages with a commit.
func (w *world) fixes(commit pull.Commit, stages ...policy.Delivery) {
	w.round(func(step policy.RunRound) (outcomes []policy.Outcome) {
		for _, stage := range stages {
			outcomes = append(outcomes, policy.Outcome{Delivery: stage, Result: answering(step, task.Fixed, commit), Refusal: "no"})
		}
		return outcomes
	})
}

func (w *world) stops(cause task.Cause) {
	w.round(func(policy.RunRound) []policy.Outcome {
		return []policy.Outcome{{Delivery: policy.Stopped, Result: task.Result{UsedModel: true, Stop: &task.Stop{Cause: cause}}}}
	})
}

// delivers runs the round that is due to its end with the result.
func (w *world) delivers(result func(policy.RunRound) task.Result) {
	w.round(func(step policy.RunRound) []policy.Outcome {
		r := result(step)
		r.UsedModel = true
		return []policy.Outcome{{Delivery: policy.Prepared, Result: r}, {Delivery: policy.Delivered, Result: r}}
	})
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
