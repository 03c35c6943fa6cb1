package policy

import (
	"slices"
	"time"

	"github.com/org/pr-autopilot/internal/policy/readiness"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
)

const (
	// GitHub's reads can trail its writes. We give them this long, looking again at this pace.
	lagLimit = time.Minute
	lagPoll  = 3 * time.Second
	// maxRemembered bounds the check names in the state.
	maxRemembered = 50
)

// followHead starts afresh on a new head.
func (d *decider) followHead() {
	if d.Issue != nil {
		return
	}
	before := d.next.Head
	wasDraft := slices.ContainsFunc(d.next.Blockers, func(b pull.Blocker) bool { return b.Code == pull.Draft })
	switch {
	case before.Commit != d.Head.Commit:
		head := state.Head{Commit: d.Head.Commit, Seen: d.now, Pushed: d.firstSign(before.Seen), Expected: before.Checks}
		if len(before.Checks) == 0 {
			head.Expected = before.Expected
		}
		head.Rooted = d.rooted(before, head.Pushed)
		d.noteUnaskedPush(before)
		if before.Commit != "" && d.pushedByPerson() {
			head.ByPerson = true
			d.next.Ledger.Renew()
			d.liftGuard()
		}
		d.next.Head = head
	case wasDraft && !d.Draft:
		// Many checks and reviewers start only now.
		d.next.Head.Seen = d.now
	}

	switch {
	case d.Mergeable == pull.MergesCleanly || d.Mergeable == pull.Conflicting:
		d.next.Head.UnknownSince = time.Time{}
	case d.next.Head.UnknownSince.IsZero():
		d.next.Head.UnknownSince = d.now
	}
}

// firstSign is the earliest time, not before the given one, at which the head
// is known to have been on GitHub. A commit's own date is whatever its author says.
func (d *decider) firstSign(after time.Time) time.Time {
	first := d.now
	consider := func(t time.Time) {
		// A fork's author can have the same commit checked in another pull request first.
		if t.After(after) && t.Before(first) && !t.Before(d.ForkPushed) {
			first = t
		}
	}
	consider(d.ForkPushed)
	for _, c := range d.Checks {
		consider(c.Started)
	}
	for _, r := range d.Reviews {
		if r.Commit == d.Head.Commit {
			consider(r.Created)
		}
	}
	return first
}

func (d *decider) pushedByPerson() bool {
	if d.next.Ledger.Made(d.Head.Commit) || d.Rewriter.Bot {
		return false
	}
	return d.Tip().Bot.Login == ""
}

// rooted is since when a writer who looked at the pull request saw all that others have put in this head.
func (d *decider) rooted(before state.Head, pushed time.Time) time.Time {
	ours := slices.ContainsFunc(d.next.Ledger.Rounds, func(r state.Round) bool { return r.From == before.Commit && r.Commit == d.Head.Commit })
	// At first sight there is only the commit's own word, which on a fork is a stranger's.
	claimed := d.Tip().Date
	if d.Rewritten.After(claimed) {
		claimed = d.Rewritten
	}
	switch {
	case ours:
		return before.Rooted
	case before.Commit == "" && !d.Fork && !claimed.IsZero() && claimed.Before(pushed):
		return claimed
	case before.Commit != "" && !pushed.After(d.next.Consent.At):
		// That consent was saved with the old head, whatever checks this one had elsewhere.
		return d.next.Consent.At.Add(time.Second)
	case d.Fork:
		return pushed.Add(time.Second) // GitHub's times are whole seconds, and a tie goes against a stranger
	default:
		return pushed
	}
}

// githubLags waits while the pull request does not show our own push, since
// the old head's checks and reviews say nothing about the new one.
func (d *decider) githubLags() bool {
	last := d.next.Ledger.Last()
	if last == nil || last.Ending != state.Pushed || last.From != d.Head.Commit || !d.now.Before(last.At.Add(lagLimit)) {
		return false
	}
	d.awaitGitHub("GitHub does not show " + last.Commit.Short() + " yet")
	return true
}

func (d *decider) awaitGitHub(reason string) {
	d.block(pull.Blocker{
		Code: pull.ReadIncomplete, Who: pull.Machine, Until: d.now.Add(lagPoll),
		Reason: reason, Next: "The autopilot reads again",
	})
}

// remember keeps what later judgements of this head, and of the next, depend on.
func (d *decider) remember(j readiness.Judgement) {
	head := &d.next.Head
	reported := slices.Compact(slices.Sorted(slices.Values(j.Reported)))
	head.Checks = reported[:min(len(reported), maxRemembered)]
	for _, name := range j.RedOnBase {
		if !slices.Contains(head.RedOnBase, name) {
			head.RedOnBase = append(head.RedOnBase, name)
		}
	}
	if len(j.RedOnBase) > 0 && head.RedBase.Commit != d.Base.Commit {
		head.RedBase = state.Sighting{Commit: d.Base.Commit, Seen: d.now}
	}
	for _, name := range j.Passed {
		delete(d.next.Ledger.Repairs, name)
	}
	switch {
	case !j.Due():
		head.DueSince = time.Time{}
	case head.DueSince.IsZero():
		head.DueSince = d.now
	}
}
