package policy

import (
	"slices"
	"sync"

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
	declined := declinedOf(d.findings)
	for _, item := range d.judged.Open {
		if !item.BotOnly || len(d.next.Answers) == d.cfg.Limits.Findings {
			continue
		}
		treatment, why := d.treatment(item), ""
		earlier, repost := declined.repeatedBy(item)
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

type declinedFinding struct {
	finding.Item
	wording func() reviewer.Wording
}

type declinedByPath map[string][]declinedFinding

func declinedOf(findings finding.Set) declinedByPath {
	declined := declinedByPath{}
	for _, item := range findings.Items {
		if item.Answer != nil && item.Answer.Outcome == task.Declined {
			declined[item.At.Path] = append(declined[item.At.Path], declinedFinding{item, wordingOf(item)})
		}
	}
	return declined
}

func (d declinedByPath) repeatedBy(item finding.Item) (finding.Item, bool) {
	if len(item.Remarks) > 1 {
		return finding.Item{}, false // the bot is arguing, not reposting
	}
	wording := wordingOf(item)
	for _, earlier := range d[item.At.Path] {
		if earlier.wording().Same(wording()) {
			return earlier.Item, true
		}
	}
	return finding.Item{}, false
}

func wordingOf(item finding.Item) func() reviewer.Wording {
	return sync.OnceValue(func() reviewer.Wording { return reviewer.WordingOf(item.Text()) })
}
