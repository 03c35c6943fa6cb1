package policy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/task"
	"github.com/org/pr-autopilot/internal/text"
)

// driveIssue takes a tracked issue as far as a pull request, and closes it when that is merged.
func (d *decider) driveIssue() pull.Phase {
	d.followLabelling()
	if d.next.Lease.Holder != "" && !d.stoppedBy(d.guardsOnTaking()...) {
		return pull.Working
	}
	if len(d.plan.Blockers) == 0 && !d.followPull() && d.attempt() {
		return pull.Working
	}
	if len(d.plan.Blockers) == 0 {
		return pull.Working // its steps are on their way
	}
	pull.SortBlockers(d.plan.Blockers)
	phase := d.idlePhase()
	// The state comment says why an issue is passed over, and an open pull request speaks for itself.
	if top := d.plan.Blockers[0].Code; top != pull.PassedOver && top != pull.PullRequestOpen {
		d.tell(phase)
	}
	return phase
}

// followLabelling starts afresh when a writer labels the issue again, or takes the failure label off.
func (d *decider) followLabelling() {
	issue, failure := &d.next.Issue, d.cfg.Issues.FailureLabel
	if labelled := d.next.Tracking.At; labelled.After(issue.Labelled) {
		if !issue.Labelled.IsZero() {
			d.resume()
		}
		issue.Labelled, issue.Question = labelled, ""
		if last := d.next.Ledger.Last(); last != nil && (d.Description.Edited.After(last.At) || d.Issue.Retitled.After(last.At)) {
			issue.Draft = state.Draft{} // a branch that has no pull request yet was made for other words
		}
		if !d.HasLabel(d.cfg.Label) {
			d.do(Label{Name: d.cfg.Label, Add: true}) // the sweep finds issues by it
		}
	}
	exhausted := d.next.Ledger.Used >= d.cfg.Issues.MaxRetries
	switch {
	case issue.Flagged && !d.HasLabel(failure):
		issue.Flagged = false
		if exhausted {
			d.resume()
		}
	case issue.Flagged && !exhausted:
		d.do(Label{Name: failure, Add: false, MarksFailure: true})
	}
}

// attempt starts a round on the issue, and reports whether it did.
func (d *decider) attempt() bool {
	if d.stoppedBy(d.stateLost) || d.stoppedBy(d.guardsOnTaking()...) {
		return false
	}
	d.followQuestion()
	if d.stoppedBy(d.guardsOnAttempts()...) {
		d.askForHelp(d.plan.Blockers[0].Code)
		return false
	}
	base, found := d.issueBase()
	if !found {
		d.stop(pull.Blocker{
			Code: pull.CannotRun, Who: pull.Person,
			Reason: "The branch `" + base.Branch + "` does not exist", Next: "Correct `issues.base` in the config",
		})
		return false
	}
	round := d.newRound(nil, true)
	round.Task.Issue = &task.Issue{Comments: d.vouchedComments()}
	round.Task.Base, round.Task.Head = base, pull.Ref{Branch: d.freeBranch(), Commit: base.Commit}
	round.Sign, round.Suggest = d.Facts.Branch.Signatures, d.suggests()
	d.start(round, true)
	return true
}

// fewestWords is the shortest title that can say what to do by itself.
const fewestWords = 3

// followQuestion forgets a question that was answered, and has one of its own where there is nothing to go on.
func (d *decider) followQuestion() {
	issue := &d.next.Issue
	answers := func(c pull.Comment) bool {
		return c.Created.After(issue.Asked) && !state.HasMarker(c.Body) && d.Writer(c.Author)
	}
	if issue.Question != "" && (d.Description.Edited.After(issue.Asked) || slices.ContainsFunc(d.Comments, answers)) {
		issue.Question = ""
	}
	bare := strings.TrimSpace(d.Description.Body) == "" && len(strings.Fields(d.Title)) < fewestWords
	if issue.Question == "" && bare && len(d.vouchedComments()) == 0 {
		issue.Question, issue.Asked = "This issue has no description. What happens, and what should happen instead?", d.now
	}
}

func (d *decider) questionKey() string {
	return fmt.Sprintf("%s-%d", OnQuestion, d.next.Issue.Asked.Unix())
}

// askForHelp plans what two of the stops do beyond blocking.
func (d *decider) askForHelp(stop pull.Code) {
	switch {
	case stop == pull.NeedsDecision:
		d.tellOnce(Tell{Key: d.questionKey(), Occasion: OnQuestion, People: d.awaited(), Problem: d.next.Issue.Question})
		d.announced = true
	case stop == pull.MaxRetries && !d.next.Issue.Flagged:
		d.once("flag-"+d.news(), Label{Name: d.cfg.Issues.FailureLabel, Add: true, MarksFailure: true})
	}
}

// issueBase is the branch that work starts from, and whether it exists.
func (d *decider) issueBase() (pull.Ref, bool) {
	for _, branch := range []string{cmp.Or(d.cfg.Issues.Base, "dev"), cmp.Or(d.cfg.Issues.Base, d.Repository.Default.Branch)} {
		need := pull.Need{Kind: pull.NeedBranch, Branch: branch}
		if !d.Knows(need) || d.Holds(need) {
			return pull.Ref{Branch: branch, Commit: d.Facts.Branch.Tip}, true
		}
	}
	return pull.Ref{Branch: d.cfg.Issues.Base}, false
}

// freeBranch leaves alone what an earlier attempt, or a person, left under the issue's name.
func (d *decider) freeBranch() string {
	for n := 1; ; n++ {
		name := pull.IssueBranch(d.Number, n)
		if !slices.ContainsFunc(d.Issue.Branches, func(b pull.Branch) bool { return b.Branch == name }) {
			return name
		}
	}
}

// vouchedComments are those that stood at the labelling, writers' later ones, and our questions.
func (d *decider) vouchedComments() []pull.Remark {
	var remarks []pull.Remark
	for _, c := range d.Comments {
		switch {
		case strings.HasPrefix(state.NoteKey(c.Body), string(OnQuestion)) && d.Insider(c.Author):
			remarks = append(remarks, pull.Remark{Author: pull.StatusContext, Ours: true, Text: state.Visible(c.Body)})
		case state.HasMarker(c.Body):
		case !c.Changed().After(d.next.Issue.Labelled) || d.Writer(c.Author):
			remarks = append(remarks, pull.Remark{Author: c.Author.String(), Text: text.Shown(c.Body)})
		}
	}
	return remarks
}
