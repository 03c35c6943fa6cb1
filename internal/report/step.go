package report

import (
	"fmt"
	"strings"

	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/task"
)

// Describe says what a step does, in the imperative.
func Describe(step policy.Step) string {
	switch s := step.(type) {
	case policy.Reply:
		if s.Answer.Verdict.Outcome == task.Ask {
			return "reply that a finding is a question"
		}
		return "reply that a finding is " + string(s.Answer.Verdict.Outcome)
	case policy.ReplyAll:
		return fmt.Sprintf("answer findings that have no thread (%d)", len(s.Answers))
	case policy.Resolve:
		return "resolve a thread"
	case policy.React:
		return "acknowledge a command"
	case policy.Summon:
		return "ask " + s.Bot.Title + " for a review"
	case policy.Rerun:
		return fmt.Sprintf("rerun the failed jobs of run %d", s.Run)
	case policy.Tell:
		return "post a note (" + string(s.Occasion) + ")"
	case policy.RequestReview:
		return "request a review from " + strings.Join(s.People, ", ")
	case policy.Notify:
		return "post to the webhook"
	case policy.Delegate:
		return "ask the Copilot agent to fix"
	case policy.PostReview:
		return "post Claude's review"
	case policy.Merge:
		if s.Enqueue {
			return "put it in the merge queue"
		}
		return "merge it (" + string(s.Method) + ")"
	case policy.Dequeue:
		return "take it out of the merge queue"
	case policy.DeleteBranch:
		return "delete the branch " + s.Ref.Branch
	case policy.VisitIssue:
		return fmt.Sprintf("look at issue #%d", s.Number)
	case policy.Label:
		if s.Add {
			return "add the label " + s.Name
		}
		return "take off the label " + s.Name
	case policy.OpenPull:
		return "open a pull request from " + s.Draft.Branch
	case policy.HandOver:
		return fmt.Sprintf("start driving #%d", s.Pull)
	case policy.CloseIssue:
		return "close the issue"
	case policy.Once:
		return Describe(s.Step)
	case policy.RunRound:
		return describeRound(s)
	default:
		return fmt.Sprintf("%T", step)
	}
}

func describeRound(s policy.RunRound) string {
	switch t := s.Task; {
	case t.Issue != nil:
		return "work on the issue, on " + t.Head.Branch + " from " + t.Base.Branch
	case t.Review != nil:
		return "review " + t.Head.Commit.Short() + ", read-only"
	case t.MergeBase:
		return fmt.Sprintf("run a round (findings: %d, failed checks: %d, and a merge of the base)", len(t.Findings), len(s.Failed))
	default:
		return fmt.Sprintf("run a round (findings: %d, failed checks: %d)", len(t.Findings), len(s.Failed))
	}
}
