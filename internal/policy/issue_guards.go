package policy

import (
	"fmt"
	"slices"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
)

// guardsOnTaking also stop a round that is under way.
func (d *decider) guardsOnTaking() []guard {
	return []guard{d.taken, d.edited}
}

func (d *decider) guardsOnAttempts() []guard {
	return []guard{d.questionOpen, d.outOfRetries, d.paused, d.lastingFault, d.backingOff, d.overBudget, d.overDailyBudget, d.noPlace}
}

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

func (d *decider) questionOpen() (pull.Blocker, bool) {
	if d.next.Issue.Question == "" {
		return pull.Blocker{}, false
	}
	note, _ := d.note(d.questionKey())
	return pull.Blocker{
		Code: pull.NeedsDecision, Who: pull.Person, URL: note.URL,
		Reason: "A question waits for an answer", Next: "Answer it in a comment; it takes a person with write access",
	}, true
}

func (d *decider) outOfRetries() (pull.Blocker, bool) {
	used, limits := d.next.Ledger.Used, d.cfg.Issues
	return pull.Blocker{
		Code: pull.MaxRetries, Who: pull.Person, URL: d.next.Guard.URL,
		Reason: fmt.Sprintf("%d of %d attempts failed, as the table of rounds shows", used, limits.MaxRetries),
		Next:   "Fix it by hand, or add a hint in a comment and take the label `" + limits.FailureLabel + "` off",
	}, used >= limits.MaxRetries && d.next.Guard.Code != pull.AwaitingHuman
}

// lastingFault stops at the faults that another attempt would only meet again.
func (d *decider) lastingFault() (pull.Blocker, bool) {
	lasting := []pull.Code{pull.SetupFailed, pull.PushRefused, pull.AwaitingHuman}
	g := d.next.Guard
	return d.tripped(g), slices.Contains(lasting, g.Code) && g.Config == d.configDigest()
}

// noPlace does not hold back what a person started by hand.
func (d *decider) noPlace() (pull.Blocker, bool) {
	if d.Run.Dispatcher.Login != "" || d.next.Ledger.Used > 0 {
		return pull.Blocker{}, false
	}
	d.Knows(pull.Need{Kind: pull.NeedWaitlist})
	return pull.Blocker{
		Code: pull.MaxOpen, Who: pull.Person,
		Reason: fmt.Sprintf("Other issues fill the %d places of `issues.maxOpen`", d.cfg.Issues.MaxOpen),
		Next:   "Merge or close one of their pull requests",
	}, d.Facts.Ahead >= d.cfg.Issues.MaxOpen
}
