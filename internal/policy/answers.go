package policy

import (
	"slices"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/policy/finding"
	"github.com/org/pr-autopilot/internal/policy/readiness"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/reviewer"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/task"
)

// answersPerComment keeps a comment that answers many findings within GitHub's limit.
const answersPerComment = 15

// deliverAnswers plans whatever the saved answers still lack, and reports whether any did.
func (d *decider) deliverAnswers(findings finding.Set) bool {
	obeyed := len(d.plan.Steps) > 0
	pending := d.planAnswers(findings)
	if !obeyed && len(d.plan.Steps) > 0 {
		d.plan.Write = WriteNothing
	}
	return pending
}

func (d *decider) planAnswers(findings finding.Set) bool {
	var threadless ReplyAll
	d.next.Answers = slices.DeleteFunc(d.next.Answers, func(a state.Answer) (done bool) {
		item, found := findings.Find(a.Finding)
		shown := findings.Answered(a.Finding)
		switch {
		case !found, !shown && !a.Posted.IsZero() && !d.now.Before(a.Posted.Add(lagLimit)):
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

// answerByRule declines what needs no model, and reports whether there was anything.
func (d *decider) answerByRule(open []finding.Item, findings finding.Set) bool {
	approved := slices.ContainsFunc(readiness.Opinions(d.Inquiry), func(r pull.Review) bool {
		return r.Opinion == pull.Approved && r.Commit == d.Head.Commit
	})
	late := d.next.Ledger.Used+1 >= d.cfg.Limits.DeclineLowFrom
	for _, item := range open {
		if !item.BotOnly || len(d.next.Answers) == d.cfg.Limits.Findings {
			continue
		}
		manner, why := d.manner(item), ""
		earlier, repost := declinedBefore(item, findings)
		switch {
		case repost:
			why = "This repeats a finding that was declined before."
			manner.Grave = manner.Grave && !earlier.Closed()
		case approved && item.Severity != pull.High:
			why = "This does not block, and a push could void the approval that the pull request has."
		case late && item.Severity == pull.Low:
			why = "Low-severity findings are left alone this late in the review, so that it comes to an end."
		default:
			continue
		}
		answer := manner.answer(item.ID, task.Verdict{Outcome: task.Declined, Explanation: why}, d.Head.Commit)
		if repost {
			answer.Earlier = earlier.Answer.URL
		}
		d.next.Answers = append(d.next.Answers, answer)
	}
	return d.planAnswers(findings)
}

func declinedBefore(item finding.Item, findings finding.Set) (finding.Item, bool) {
	if len(item.Remarks) > 1 {
		return finding.Item{}, false // the bot is arguing, not reposting
	}
	for _, earlier := range findings.Items {
		if earlier.Answer != nil && earlier.Answer.Outcome == task.Declined &&
			earlier.At.Path == item.At.Path && reviewer.Same(earlier.Text(), item.Text()) {
			return earlier, true
		}
	}
	return finding.Item{}, false
}

func (d *decider) manner(item finding.Item) Manner {
	resolve := d.cfg.Resolve == config.ResolveAll || d.cfg.Resolve == config.ResolveBots && item.Author.Bot
	return Manner{
		Resolve: resolve && item.Thread != nil,
		// A person's thread that stays open is before them already.
		Grave: item.Severity == pull.High && (item.Author.Bot || item.Thread == nil || resolve),
	}
}

func (m Manner) answer(id pull.FindingID, v task.Verdict, commit pull.Commit) state.Answer {
	escalate := m.Grave && v.Outcome == task.Declined
	return state.Answer{
		Finding: id, Verdict: v, Commit: commit,
		Escalate: escalate, Resolve: m.Resolve && !escalate && v.Outcome != task.Ask,
	}
}
