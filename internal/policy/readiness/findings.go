package readiness

import (
	"slices"
	"time"

	"github.com/org/pr-autopilot/internal/policy/command"
	"github.com/org/pr-autopilot/internal/policy/finding"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/task"
)

func (j *judge) findings() {
	var asked, disputed, answered []finding.Item
	for _, item := range j.Findings.Items {
		switch {
		case item.Closed(), j.moot(item):
		case item.Answer == nil:
			j.Open = append(j.Open, item)
		case item.Thread == nil && j.decidedSince(item.Answer.At):
		case item.Answer.Outcome == task.Ask:
			asked = append(asked, item)
		case item.Answer.Escalate:
			disputed = append(disputed, item)
		case item.Thread != nil && j.Config.Readiness.NoUnresolvedThreads:
			answered = append(answered, item)
		}
	}
	if len(j.Open) > 0 {
		j.block(pull.Blocker{
			Code: pull.ThreadsOpen, Who: pull.Autopilot, URL: j.Open[0].URL,
			Reason: count(len(j.Open), "finding is", "findings are") + " not answered yet",
			Next:   "The autopilot fixes or answers each one",
		})
	}
	j.awaitPeople(pull.NeedsDecision, asked, "question waits for a decision", "questions wait for a decision",
		"Reply in the thread", "Answer with `/autopilot fix <your decision>`, or comment `/autopilot accept`")
	j.awaitPeople(pull.AwaitingHuman, disputed, "serious finding was declined", "serious findings were declined",
		"Resolve the thread if you agree, or reply in it", "Comment `/autopilot accept` if you agree, or `/autopilot fix <instruction>`")
	j.awaitPeople(pull.AwaitingHuman, answered, "answered thread is still open", "answered threads are still open",
		"Resolve the thread if the answer will do, or reply in it", "")
}

// moot reports whether a finding was waived, or is about code that has moved on.
func (j *judge) moot(item finding.Item) bool {
	if waived := j.Memory.Accepted; !waived.IsZero() && (item.BotOnly || !item.Raised.After(waived)) {
		return true
	}
	if item.Thread != nil {
		return item.Thread.Outdated && !j.Config.Readiness.CountOutdatedThreads
	}
	// We answer nothing on a fork, and nobody can resolve a review's body.
	return j.Fork && !j.isOnHead(item.Commit, item.Raised)
}

// decidedSince reports whether a writer has had their say after our answer to
// a finding that has no thread to resolve.
func (j *judge) decidedSince(answered time.Time) bool {
	approved := slices.ContainsFunc(j.Reviews, func(r pull.Review) bool {
		return r.Opinion == pull.Approved && r.Created.After(answered) && j.Writer(r.Author)
	})
	return approved || slices.ContainsFunc(j.Comments, func(c pull.Comment) bool {
		verb := command.In(c).Verb
		return (verb == command.Fix || verb == command.Accept) && c.Created.After(answered) && j.Writer(c.Author)
	})
}

func (j *judge) awaitPeople(code pull.Code, items []finding.Item, one, many, inThread, elsewhere string) {
	if len(items) == 0 {
		return
	}
	b := pull.Blocker{Code: code, Who: pull.Person, Reason: count(len(items), one, many), Next: inThread, URL: items[0].Answer.URL}
	if items[0].Thread == nil {
		b.Next = elsewhere
	}
	for _, item := range items {
		if !item.Author.Bot && !slices.Contains(b.People, item.Author.Login) {
			b.People = append(b.People, item.Author.Login)
		}
	}
	j.block(b)
}

// unresolvedThreads blocks on what no finding accounts for, such as a
// stranger's thread, where the branch's rules would refuse the merge over it.
func (j *judge) unresolvedThreads() {
	accounted := slices.ContainsFunc(j.Blockers, func(b pull.Blocker) bool {
		return b.Code == pull.ThreadsOpen || b.Code == pull.AwaitingHuman || b.Code == pull.NeedsDecision
	})
	if !j.Rules.ResolvedThreads || accounted {
		return
	}
	open := slices.DeleteFunc(slices.Clone(j.Threads), func(t pull.Thread) bool { return t.Resolved })
	if len(open) > 0 {
		j.block(pull.Blocker{
			Code: pull.AwaitingHuman, Who: pull.Person,
			Reason: count(len(open), "thread is", "threads are") + " unresolved, which " + quoted(j.Base.Branch) + " does not allow",
			Next:   "Read each one and resolve it",
		})
	}
}
