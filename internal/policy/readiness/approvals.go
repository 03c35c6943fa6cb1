package readiness

import (
	"fmt"
	"slices"

	"github.com/org/pr-autopilot/internal/policy/finding"
	"github.com/org/pr-autopilot/internal/pull"
)

// Opinions lists each writer's latest approval or request for changes.
func Opinions(q *pull.Inquiry) []pull.Review {
	var latest []pull.Review
	for _, r := range q.Reviews {
		if r.Opinion == pull.Commented || !q.Writer(r.Author) {
			continue
		}
		latest = slices.DeleteFunc(latest, func(old pull.Review) bool { return old.Author.Is(r.Author) })
		if r.Opinion != pull.Dismissed {
			latest = append(latest, r)
		}
	}
	return latest
}

func (j *judge) approvals() {
	var approved, stale []string
	objection := false
	for _, r := range Opinions(j.Inquiry) {
		switch {
		case r.Opinion == pull.RequestedChanges:
			objection = true
			j.changesRequested(r)
		case j.Config.Readiness.ApprovalOnHead && r.Commit != j.Head.Commit:
			stale = append(stale, r.Author.Login)
		default:
			approved = append(approved, r.Author.Login)
		}
	}
	if j.Decision == pull.DecidedChanges && !objection && len(j.Open) == 0 {
		j.block(pull.Blocker{
			Code: pull.AwaitingHuman, Who: pull.Person,
			Reason: "A review that requests changes still stands", Next: "Dismiss that review, or ask for a new one",
		})
	}

	needed := j.Config.Readiness.MinApprovals
	if j.Decision != pull.DecidedApproved {
		needed = max(needed, j.Rules.Approvals)
	}
	switch {
	case len(approved) < needed && len(approved)+len(stale) >= needed:
		j.block(pull.Blocker{
			Code: pull.ApprovalStale, Who: pull.Person, People: stale,
			Reason: fmt.Sprintf("%s approved an earlier commit than %s", list(stale), j.Head.Commit.Short()),
			Next:   "Review what changed and approve again",
		})
	case len(approved) < needed:
		j.approvalMissing(fmt.Sprintf("It has %d of %s", len(approved), count(needed, "required approval", "required approvals")))
	case j.Decision == pull.DecidedRequired:
		j.approvalMissing("The branch's rules require another approval, such as a code owner's")
	}
}

func (j *judge) approvalMissing(reason string) {
	b := pull.Blocker{Code: pull.ApprovalMissing, Who: pull.Person, Reason: reason, Next: "Review and approve it"}
	for _, a := range j.Requested {
		if !a.Bot {
			b.People = append(b.People, a.Login)
		}
	}
	j.block(b)
}

func (j *judge) changesRequested(r pull.Review) {
	b := pull.Blocker{
		Code: pull.ChangesRequested, Who: pull.Autopilot, URL: r.URL,
		Reason: r.Author.Login + " requested changes", Next: "The autopilot fixes or answers each one",
	}
	if !slices.ContainsFunc(j.Open, func(item finding.Item) bool { return item.Author.Is(r.Author) }) {
		b.Code, b.Who, b.People = pull.AwaitingHuman, pull.Person, []string{r.Author.Login}
		b.Reason, b.Next = r.Author.Login+"'s request for changes still stands", "Review again, or dismiss the review"
	}
	j.block(b)
}
