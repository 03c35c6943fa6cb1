package policy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
)

func passedOver(reason, next string) pull.Blocker {
	return pull.Blocker{Code: pull.PassedOver, Who: pull.Person, Reason: reason, Next: next}
}

// unvouched says why a labelled issue is not tracked, where no writer has had a say.
func (d *decider) unvouched() (pull.Blocker, bool) {
	return passedOver(
		"The label `"+d.cfg.Label+"` was not added by a person with write access",
		"If the issue is fit for the autopilot, take the label off and add it again",
	), d.Issue != nil && d.HasLabel(d.cfg.Label) && d.next.Tracking.At.IsZero()
}

// taken leaves an issue to whoever is on it already.
func (d *decider) taken() (pull.Blocker, bool) {
	if i := slices.IndexFunc(d.Issue.Assignees, func(a pull.Actor) bool { return !a.Bot }); i >= 0 {
		return passedOver("It is assigned to "+d.Issue.Assignees[i].Login, "Unassign it to have the autopilot take it"), true
	}
	for _, p := range d.Issue.Pulls {
		if p.Closes && p.Lifecycle == pull.StillOpen {
			return passedOver(fmt.Sprintf("#%d is open, and would close it", p.Number), "Label that pull request instead, or close it"), true
		}
	}
	failure := d.cfg.Issues.FailureLabel
	return passedOver("It has the label `"+failure+"`", "Take that label off to have the autopilot try"),
		d.HasLabel(failure) && !d.next.Issue.Flagged && d.next.Ledger.Used < d.cfg.Issues.MaxRetries
}

// edited stops where the text is no longer what a writer vouched for.
func (d *decider) edited() (pull.Blocker, bool) {
	labelled := d.next.Issue.Labelled
	edits := []pull.Comment{d.Description, {Editor: d.Issue.Retitler, Edited: d.Issue.Retitled}}
	for _, c := range d.Comments {
		if !c.Created.After(labelled) && !state.HasMarker(c.Body) {
			edits = append(edits, c)
		}
	}
	for _, e := range edits {
		if e.Edited.After(labelled) && !d.Writer(e.Editor) {
			return passedOver(e.Editor.String()+" edited it after it was labelled", "Read it, then take the label off and add it again"), true
		}
	}
	return pull.Blocker{}, false
}

// fewestWords is the shortest title that can say what to do by itself.
const fewestWords = 3

// question waits for a writer's answer, and asks for one where there is nothing to go on.
func (d *decider) question() (pull.Blocker, bool) {
	issue := &d.next.Issue
	answered := slices.ContainsFunc(d.Comments, func(c pull.Comment) bool {
		return issue.Question != "" && c.Created.After(issue.Asked) && !state.HasMarker(c.Body) && d.Writer(c.Author)
	})
	if answered || issue.Question != "" && d.Description.Edited.After(issue.Asked) {
		issue.Question = ""
	}
	if issue.Question == "" && strings.TrimSpace(d.Description.Body) == "" && len(strings.Fields(d.Title)) < fewestWords && len(d.vouchedComments()) == 0 {
		issue.Question, issue.Asked = "This issue has no description. What happens, and what should happen instead?", d.now
	}
	if issue.Question == "" {
		return pull.Blocker{}, false
	}
	key := fmt.Sprintf("%s-%d", OnQuestion, issue.Asked.Unix())
	d.tellOnce(Tell{Key: key, Occasion: OnQuestion, People: d.awaited(), Problem: issue.Question})
	note, _ := d.note(key)
	d.announced = true
	return pull.Blocker{
		Code: pull.NeedsDecision, Who: pull.Person, URL: note.URL,
		Reason: "A question waits for an answer", Next: "Answer it in a comment; it takes a person with write access",
	}, true
}

func (d *decider) outOfRetries() (pull.Blocker, bool) {
	ledger, failure := d.next.Ledger, d.cfg.Issues.FailureLabel
	if ledger.Used < d.cfg.Issues.MaxRetries || d.next.Guard.Code == pull.AwaitingHuman {
		return pull.Blocker{}, false
	}
	if !d.next.Issue.Flagged {
		d.once("flag-"+d.news(), Label{Name: failure, Add: true, Flag: true})
	}
	return pull.Blocker{
		Code: pull.MaxRetries, Who: pull.Person, URL: d.next.Guard.URL,
		Reason: fmt.Sprintf("%d of %d attempts failed, as the table of rounds shows", ledger.Used, d.cfg.Issues.MaxRetries),
		Next:   "Fix it by hand, or add a hint in a comment and take the label `" + failure + "` off",
	}, true
}

// lastingFault stops at the faults that another attempt would only meet again.
func (d *decider) lastingFault() (pull.Blocker, bool) {
	lasting := []pull.Code{pull.SetupFailed, pull.PushRefused, pull.AwaitingHuman}
	g := d.next.Guard
	return d.tripped(g), slices.Contains(lasting, g.Code) && g.Config == digest(d.Repository.Config)
}

// queueFull does not hold back what a person started by hand.
func (d *decider) queueFull() (pull.Blocker, bool) {
	if d.Run.Dispatcher.Login != "" || d.next.Ledger.Used > 0 {
		return pull.Blocker{}, false
	}
	d.Knows(pull.Need{Kind: pull.NeedQueue})
	return pull.Blocker{
		Code: pull.MaxOpen, Who: pull.Person,
		Reason: fmt.Sprintf("Other issues fill the %d places of `issues.maxOpen`", d.cfg.Issues.MaxOpen),
		Next:   "Merge or close one of their pull requests",
	}, d.Facts.Ahead >= d.cfg.Issues.MaxOpen
}
