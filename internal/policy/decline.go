package policy

import (
	"slices"

	"github.com/org/pr-autopilot/internal/policy/finding"
	"github.com/org/pr-autopilot/internal/policy/readiness"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/reviewer"
	"github.com/org/pr-autopilot/internal/task"
)

// answerByRule declines what needs no model, and reports whether there was anything.
func (d *decider) answerByRule() bool {
	approved := slices.ContainsFunc(readiness.Opinions(d.Inquiry), func(r pull.Review) bool {
		return r.Opinion == pull.Approved && r.Commit == d.Head.Commit
	})
	late := d.next.Ledger.Used+1 >= d.cfg.Limits.DeclineLowFrom
	for _, item := range d.judged.Open {
		if !item.BotOnly || len(d.next.Answers) == d.cfg.Limits.Findings {
			continue
		}
		treatment, why := d.treatment(item), ""
		earlier, repost := declinedBefore(item, d.findings)
		switch {
		case repost:
			why = "This repeats a finding that was declined before."
			treatment.Escalate = treatment.Escalate && !earlier.Closed()
		case approved && item.Severity != pull.High:
			why = "This does not block, and a push could void the approval that the pull request has."
		case late && item.Severity == pull.Low:
			why = "Low-severity findings are left alone this late in the review, so that it comes to an end."
		default:
			continue
		}
		answer := treatment.answer(item.ID, task.Verdict{Outcome: task.Declined, Explanation: why}, d.Head.Commit)
		if repost {
			answer.Earlier = earlier.Answer.URL
		}
		d.next.Answers = append(d.next.Answers, answer)
	}
	return d.planAnswers()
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
