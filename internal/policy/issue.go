package policy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/task"
	"github.com/org/pr-autopilot/internal/text"
)

// driveIssue takes a tracked issue as far as a pull request, and closes it when that is merged.
func (d *decider) driveIssue() pull.Phase {
	d.followLabelling()
	if d.next.Lease.Holder != "" && !d.stoppedBy(d.taken, d.edited) {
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
		d.do(Label{Name: failure, Flag: true})
	}
}

// attempt starts a round on the issue, and reports whether it did.
func (d *decider) attempt() bool {
	if d.stoppedBy(d.stateLost, d.taken, d.edited, d.question, d.outOfRetries, d.paused) ||
		d.stoppedBy(d.lastingFault, d.backingOff, d.overBudget, d.overDailyBudget, d.queueFull) {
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
	round.Sign = d.Facts.Branch.Signatures
	if d.cfg.Deliver == config.DeliverSuggest {
		round.Suggest = []string{"issue"}
	}
	d.start(round, true)
	return true
}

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

// followPull looks after the pull request of the latest attempt, and reports whether there is one.
func (d *decider) followPull() bool {
	issue := &d.next.Issue
	ours, found := d.ownPull()
	last := d.next.Ledger.Last()
	if found {
		issue.Draft = state.Draft{}
	}
	switch {
	case found && ours.Lifecycle == pull.StillOpen:
		d.once(fmt.Sprint("hand-over-", ours.Number), HandOver{Pull: ours.Number, Labeller: d.next.Tracking.By})
		d.block(pull.Blocker{
			Code: pull.PullRequestOpen, Who: pull.Person, URL: ours.URL,
			Reason: fmt.Sprintf("#%d is open for it", ours.Number), Next: "Review and merge it",
		})
	case found && ours.Lifecycle == pull.WasMerged:
		// GitHub closes an issue only for a merge into the default branch.
		if !d.once(fmt.Sprint("close-", ours.Number), CloseIssue{}) {
			d.stop(passedOver(fmt.Sprintf("#%d was merged for it", ours.Number), "Close the issue, or label it again for more work"))
		}
	case found:
		d.stop(passedOver(fmt.Sprintf("#%d was closed without being merged", ours.Number), "Label the issue again for a new attempt"))
	case issue.Draft.Branch == "" || last == nil || last.Ending != state.Pushed:
		return false
	case issue.Opening.Refusal != "":
		d.stop(pull.Blocker{
			Code: pull.CannotRun, Who: pull.Person,
			URL:    fmt.Sprintf("%s/compare/%s...%s?expand=1", d.Repository.URL, issue.Draft.Base, issue.Draft.Branch),
			Reason: "The work is on `" + issue.Draft.Branch + "`, but GitHub would not open a pull request: " + issue.Opening.Refusal,
			Next:   "Open it with this link, or give `push-token` that right and comment `/autopilot resume`",
		})
	default:
		d.do(OpenPull{Draft: issue.Draft, Title: cmp.Or(last.Summary, d.Title), QA: last.QA})
	}
	return true
}

// ownPull finds the pull request from one of the issue's branches that is open, or came after the labelling.
func (d *decider) ownPull() (pull.Mention, bool) {
	known := d.next.Issue.Pull
	for _, p := range slices.Backward(d.Issue.Pulls) {
		if pull.IssueOf(p.Branch) == d.Number && (p.Lifecycle == pull.StillOpen || !p.Created.Before(d.next.Issue.Labelled)) {
			return p, true
		}
		if p.Number == known {
			known = 0
		}
	}
	// GitHub takes a moment to note a mention.
	for _, b := range d.Issue.Branches {
		if b.Pull != 0 {
			known = b.Pull
		}
	}
	return pull.Mention{Number: known, Lifecycle: pull.StillOpen, URL: fmt.Sprintf("%s/pull/%d", d.Repository.URL, known)}, known != 0
}
