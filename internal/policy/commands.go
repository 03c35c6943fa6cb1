package policy

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/org/pr-autopilot/internal/policy/command"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/text"
)

const (
	maxHoldReason = 200
	// commandKey starts the key of a note that answers a command.
	commandKey = "command-"
)

// obeyCommands applies each new command. Its effect and the mark that it is
// done are one write, so none runs twice.
func (d *decider) obeyCommands() {
	// A lost state has no mark, so old commands come round again.
	replay := d.next.Guard.Code == pull.StateLost && d.next.Serial == 0
	for _, c := range d.newComments() {
		if !command.Stands(c) || !d.Writer(c.Author) {
			continue
		}
		d.next.LastCommand = state.Mark{Comment: c.ID, At: c.Created}
		cmd, err := command.Parse(c.Body)
		if replay {
			if err == nil && cmd.Verb != command.Resume && cmd.Verb != command.Allow {
				_ = d.obey(cmd, c) // it was answered the first time
			}
			continue
		}
		if err == nil {
			err = d.obey(cmd, c)
		}
		d.do(React{Comment: c.ID, Understood: err == nil})
		if err != nil {
			d.tellOnce(Tell{Key: commandKey + string(c.ID), Occasion: OnBadCommand, People: []string{c.Author.Login}, Problem: err.Error()})
		}
	}
}

// newComments are those after the last command that had its effect, which may have been deleted since.
func (d *decider) newComments() []pull.Comment {
	mark := d.next.LastCommand
	if i := slices.IndexFunc(d.Comments, func(c pull.Comment) bool { return c.ID == mark.Comment }); i >= 0 {
		return d.Comments[i+1:]
	}
	return slices.DeleteFunc(slices.Clone(d.Comments), func(c pull.Comment) bool { return !c.Created.After(mark.At) })
}

// obey gives a command its effect. Its error is for whoever wrote it.
func (d *decider) obey(cmd command.Command, c pull.Comment) error {
	if d.Issue != nil && (cmd.Verb == command.Merge || cmd.Verb == command.Accept) {
		return errors.New("`" + string(cmd.Verb) + "` is for pull requests")
	}
	switch cmd.Verb {
	case command.Track:
		d.track(c)
	case command.Stop:
		d.setTracking(false, c.Author, c.Created)
		d.setConsent(false, c.Author, c.Created, "")
	case command.Hold:
		length := min(cmp.Or(cmd.For, d.cfg.Limits.Hold.Duration), d.cfg.Limits.MaxHold.Duration)
		d.next.Hold = state.Hold{By: c.Author.Login, Until: c.Created.Add(length), Reason: text.Cut(cmd.Text, maxHoldReason)}
	case command.Unhold:
		d.next.Hold = state.Hold{}
	case command.Resume:
		d.excuseDroppedFix(c.Created)
		d.resume()
	case command.Fix:
		// The instruction itself is a finding.
		d.track(c)
		d.liftGuard()
		d.excuseDroppedFix(c.Created)
		d.next.Head.Summons = nil // a final reviewer's findings may be worked on too
	case command.Allow:
		d.next.Allowed = slices.Compact(slices.Sorted(slices.Values(append(d.next.Allowed, cmd.Rules...))))
		if d.next.Guard.Code == pull.GateRefused {
			d.liftGuard()
		}
	case command.Merge:
		d.setTracking(true, c.Author, c.Created)
		d.setConsent(true, c.Author, c.Created, "")
	case command.Accept:
		if d.othersPushedSince(c.Created) {
			return errors.New("the head has moved, so it is unclear what you accepted; look at " + d.Head.Commit.Short() + " and accept again")
		}
		d.next.Head.Accepted = c.Created
		d.excuseDroppedFix(c.Created)
	case command.Status:
		d.next.Backoff.Until = time.Time{}
	}
	return nil
}

// track starts a tracked issue afresh, but does not vouch for what others wrote since it was labelled.
func (d *decider) track(c pull.Comment) {
	if d.Issue != nil && d.next.Tracking.On {
		d.resume()
		return
	}
	d.setTracking(true, c.Author, c.Created)
}

// resume is a fresh start: every counter and every deadline begins again.
func (d *decider) resume() {
	d.next.Guard, d.next.Backoff = state.Guard{}, state.Backoff{}
	d.next.Head.Seen, d.next.Head.Summons, d.next.Head.Reruns = d.now, nil, nil
	d.next.Issue.Opening = state.Request{}
	ledger := &d.next.Ledger
	ledger.Renew()
	ledger.Resumed++
	ledger.ForgivenUSD = ledger.SpentUSD
	for i := range ledger.Rounds {
		ledger.Rounds[i].Tree = ""
	}
}

// held reports whether a hold is in force, and forgets one that has run out.
func (d *decider) held() bool {
	if !d.now.Before(d.next.Hold.Until) {
		d.next.Hold = state.Hold{}
		return false
	}
	d.wake(d.next.Hold.Until)
	return true
}
