package policy

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
)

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
		issue.Pull = ours.Number // a person may have opened it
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
			URL:    d.Repository.URL + (&url.URL{Path: "/compare/" + issue.Draft.Base + "..." + issue.Draft.Branch, RawQuery: "expand=1"}).String(),
			Reason: "The work is on `" + issue.Draft.Branch + "`, but GitHub would not open a pull request: " + issue.Opening.Refusal,
			Next:   "Open it with this link, or give `push-token` that right and comment `/autopilot resume`",
		})
	default:
		d.do(OpenPull{Draft: issue.Draft, Title: cmp.Or(last.Summary, d.Title), QA: last.QA, Labeller: d.next.Tracking.By})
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
