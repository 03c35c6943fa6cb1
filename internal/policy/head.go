package policy

import (
	"slices"
	"time"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
)

// maxRemembered bounds the check names in the state.
const maxRemembered = 50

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
		head.OthersPushed = d.othersPushed(before, head.Pushed)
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
	first, forkPushed := d.now, time.Time{}
	if d.Fork {
		forkPushed = d.LastPush
	}
	consider := func(t time.Time) {
		// A fork's author can have the same commit checked in another pull request first.
		if t.After(after) && t.Before(first) && !t.Before(forkPushed) {
			first = t
		}
	}
	consider(forkPushed)
	consider(d.StatusAt)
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
	if d.next.Ledger.Made(d.Head.Commit) || d.Rewrite.By.Bot && d.Rewrite.To == d.Head.Commit {
		return false
	}
	return d.Tip().Bot.Login == ""
}

// othersPushed is when the last commit that is not ours reached the branch, rounded up.
func (d *decider) othersPushed(before state.Head, pushed time.Time) time.Time {
	if slices.ContainsFunc(d.next.Ledger.Rounds, func(r state.Round) bool { return r.From == before.Commit && r.Commit == d.Head.Commit }) {
		return before.OthersPushed
	}
	if d.LastPush.After(before.Seen) && d.LastPush.Before(pushed) {
		pushed = d.LastPush // no branch has moved since
	}
	// The head may have been checked elsewhere first. But it came no sooner than the
	// last force-push, nor than a consent that was saved with the old head.
	earliest := []time.Time{pushed, d.Rewrite.At}
	if before.Commit != "" {
		earliest = append(earliest, d.next.Consent.At)
	}
	// GitHub's times are whole seconds, and a tie goes against the push.
	return slices.MaxFunc(earliest, time.Time.Compare).Add(time.Second)
}

// othersPushedSince reports whether a commit that is not ours may have reached the head since a writer spoke.
func (d *decider) othersPushedSince(spoke time.Time) bool {
	switch head := d.next.Head; {
	case spoke.Before(head.OthersPushed):
		return true
	case d.Fork, d.Issue != nil, d.LastPush.Before(spoke), head.Seen.Before(spoke):
		return false
	}
	// The head may have been checked on another branch first, which only this branch's own record shows.
	return d.Knows(pull.Need{Kind: pull.NeedPushes}) && slices.ContainsFunc(d.Facts.Pushes, func(p pull.Push) bool {
		return !p.At.Before(spoke) && !d.next.Ledger.Made(p.To)
	})
}

// rememberJudgement keeps what later judgements of this head, and of the next, depend on.
func (d *decider) rememberJudgement() {
	head, j := &d.next.Head, d.judged
	reported := slices.Compact(slices.Sorted(slices.Values(j.Reported)))
	head.Checks = atMost(reported, maxRemembered)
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
