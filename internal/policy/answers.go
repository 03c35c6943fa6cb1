package policy

import (
	"slices"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/policy/finding"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/task"
)

// answersPerComment keeps a comment that answers many findings within GitHub's limit.
const answersPerComment = 15

// deliverAnswers plans whatever the saved answers still lack, and reports whether any did.
func (d *decider) deliverAnswers() bool {
	otherSteps := len(d.plan.Steps) > 0
	pending := d.planAnswers()
	if !otherSteps && len(d.plan.Steps) > 0 {
		d.plan.Write = WriteNothing // the answers were saved before the push
	}
	return pending
}

// planAnswers forgets each answer that the pull request shows, plans the rest, and reports whether there are any.
func (d *decider) planAnswers() bool {
	var threadless ReplyAll
	d.next.Answers = slices.DeleteFunc(d.next.Answers, func(a state.Answer) (done bool) {
		item, found := d.findings.Find(a.Finding)
		shown := d.findings.Answered(a.Finding)
		switch {
		case !found, !shown && d.shouldShow(a.Posted):
			return true
		case shown, !a.Posted.IsZero():
		case item.Thread == nil:
			threadless.Findings, threadless.Answers = append(threadless.Findings, item), append(threadless.Answers, a)
		default:
			d.do(Reply{Thread: item.Thread.ID, Answer: a})
		}
		// A remark that came in after the one we answered keeps the thread open.
		if a.Resolve && item.Thread != nil && !item.Closed() && item.ID == a.Finding {
			d.do(Resolve{Thread: item.Thread.ID, Finding: a.Finding})
			return false
		}
		return shown
	})
	for from := 0; from < len(threadless.Answers); from += answersPerComment {
		to := min(from+answersPerComment, len(threadless.Answers))
		d.do(ReplyAll{Findings: threadless.Findings[from:to], Answers: threadless.Answers[from:to]})
	}
	if len(d.next.Answers) > 0 && len(d.plan.Steps) == 0 {
		d.awaitGitHub("GitHub does not show the latest answers yet")
	}
	return len(d.next.Answers) > 0
}

func (d *decider) treatment(item finding.Item) Treatment {
	resolve := d.cfg.Resolve == config.ResolveAll || d.cfg.Resolve == config.ResolveBots && item.Author.Bot
	return Treatment{
		Resolve: resolve && item.Thread != nil,
		// A person's thread that stays open is before them already.
		Escalate: item.Severity == pull.High && (item.Author.Bot || item.Thread == nil || resolve),
	}
}

func (t Treatment) answer(id pull.FindingID, v task.Verdict, commit pull.Commit) state.Answer {
	escalate := t.Escalate && v.Outcome == task.Declined
	return state.Answer{
		Finding: id, Verdict: v, Commit: commit,
		Escalate: escalate, Resolve: t.Resolve && !escalate && v.Outcome != task.Ask,
	}
}
