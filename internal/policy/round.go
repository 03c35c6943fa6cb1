package policy

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/task"
	"github.com/org/pr-autopilot/internal/text"
)

// Delivery is how far a round's result got.
type Delivery int

// The stages of delivery.
const (
	// Unable is a round that could not run, through a fault of ours or of the set-up.
	Unable Delivery = iota
	// Stopped is a result that says itself why it ends here.
	Stopped
	// Withdrawn is a result that the pull request has no more use for.
	Withdrawn
	// Prepared is a result about to be delivered. Saving it first lets another run finish the job.
	Prepared
	// Delivered is a result whose commit, if it has one, is on the branch.
	Delivered
	// Refused is a commit that GitHub would not take.
	Refused
	// Suggested is a patch that was posted, and not pushed.
	Suggested
	// Cancelled is a round that a signal cut short. The next run does it again.
	Cancelled
	// Uncertain is a push that may or may not have gone through.
	Uncertain
)

// The state comment must hold every answer of a round, so each has its share of these.
const (
	explanationBytes = 20_000
	maxExplanation   = 1500
	maxCommand       = 200
	maxEvidence      = 3
	maxSummary       = 120
	maxProblems      = 15
	maxProblem       = 700
	maxDescription   = 12_000
	maxOutput        = 2000
)

func recordRound(st *state.State, step RunRound, o Outcome) {
	result := o.Result
	st.Ledger.Settle(result.CostUSD, o.At)
	if o.Delivery != Prepared {
		st.Lease = state.Lease{}
	}
	switch o.Delivery {
	case Unable:
		backOff(st, pull.CannotRun, o.Refusal, o.At, 0)
	case Stopped:
		if stop := result.Stop; stop.Cause == task.ModelUnavailable {
			backOff(st, pull.ModelUnavailable, stop.Reason, o.At, stop.RetryAfter)
		} else {
			trip(st, step, pull.Code(stop.Cause), stop.Reason, stop.Output)
			st.Guard.Rules = stop.Rules
			spend(st, result)
		}
	case Withdrawn:
		discard(st, state.Abandoned)
		spend(st, result)
	case Prepared:
		prepare(st, step, o)
	case Delivered:
		deliver(st, step, result)
	case Refused:
		trip(st, step, pull.PushRefused, o.Refusal, "")
	case Suggested:
		spend(st, result)
		discard(st, state.Suggested)
		st.Ledger.Last().Summary = text.Cut(result.Summary, maxSummary)
		st.Guard = guardOf(st, step, pull.AwaitingHuman, "A suggestion was posted, and nothing was pushed", "")
		st.Guard.Covers = step.Suggest
	case Cancelled:
		discard(st, state.Interrupted)
		st.Ledger.Refund()
	case Uncertain:
		// The next reading of the branch settles it.
	}
}

// spend notes that a round really ran. One that needed no model counts for nothing.
func spend(st *state.State, result task.Result) {
	st.Backoff, st.Allowed = state.Backoff{}, nil
	if !result.UsedModel {
		st.Ledger.Refund()
	}
}

func prepare(st *state.State, step RunRound, o Outcome) {
	result := o.Result
	result.QA.Command = text.Cut(result.QA.Command, maxCommand)
	spend(st, result)
	last := st.Ledger.Last()
	last.Ending, last.From, last.Commit, last.Tree = state.Prepared, o.On, result.Commit, result.Tree
	last.Summary, last.Merged, last.QA = text.Cut(result.Summary, maxSummary), result.Merged, result.QA
	last.Tally = map[task.Outcome]int{}
	st.Answers = nil
	rework := map[pull.FindingID]string{}
	for _, f := range step.Task.Findings {
		verdict, ok := result.Verdicts[f.ID]
		if !ok {
			continue
		}
		verdict.Explanation = text.Cut(verdict.Explanation, min(maxExplanation, explanationBytes/len(step.Task.Findings)))
		if verdict.Outcome == task.Unfixed {
			rework[f.ID] = verdict.Explanation
			continue
		}
		last.Tally[verdict.Outcome]++
		verdict.Test = text.Cut(verdict.Test, maxCommand)
		verdict.Evidence = verdict.Evidence[:min(len(verdict.Evidence), maxEvidence)]
		answer := step.Manners[f.ID].answer(f.ID, verdict, cmp.Or(result.Commit, step.Task.Head.Commit))
		answer.QA, answer.Unpushed = result.QA, result.Commit != ""
		st.Answers = append(st.Answers, answer)
	}
	switch {
	case step.Task.Review != nil:
		prepareReview(st, step, o, rework)
	case step.Task.Issue != nil:
		prepareProposal(st, step, o)
	}
}

func prepareReview(st *state.State, step RunRound, o Outcome, rework map[pull.FindingID]string) {
	found := o.Result.Assessment
	found.Summary, found.Question = text.Cut(found.Summary, maxExplanation), text.Cut(found.Question, maxExplanation)
	found.Problems = slices.Clone(found.Problems[:min(len(found.Problems), maxProblems)])
	for i := range found.Problems {
		found.Problems[i].Text = text.Cut(found.Problems[i].Text, maxProblem)
	}
	if step.Reviewer == "" {
		found.Score = 0 // a look at some commits is no verdict on the whole
		if st.Delegation = (state.Delegation{}); len(rework) > 0 {
			st.Delegation.Rework = rework
		}
	} else if st.Head.Commit == o.On {
		st.Head.Summons = with(st.Head.Summons, step.Reviewer, o.request())
	}
	st.Review = state.Review{Commit: o.On, Assessment: found}
	st.Ledger.Last().Ending = state.Reviewed
}

func prepareProposal(st *state.State, step RunRound, o Outcome) {
	proposal := o.Result.Proposal
	if o.Result.Commit == "" {
		// A question is no failed attempt.
		st.Ledger.Last().Tally[proposal.Verdict.Outcome]++
		st.Issue.Question, st.Issue.Asked = text.Cut(proposal.Verdict.Explanation, maxDescription), o.At
		st.Ledger.Used = max(0, st.Ledger.Used-1)
		return
	}
	st.Issue.Opening, st.Issue.Pull = state.Request{}, 0
	st.Issue.Draft = state.Draft{
		Branch: step.Task.Head.Branch, Base: step.Task.Base.Branch, Test: text.Cut(proposal.Verdict.Test, maxCommand),
		Description: text.Cut(cmp.Or(proposal.Description, proposal.Verdict.Explanation), maxDescription),
	}
}

func deliver(st *state.State, step RunRound, result task.Result) {
	switch {
	case result.Commit != "":
		land(st)
	case step.Task.Review != nil:
	case len(step.Failed) > 0:
		// Without a push the check stays red, and another round would only say the same.
		var why []string
		for _, name := range slices.Sorted(maps.Keys(result.Repairs)) {
			why = append(why, "`"+name+"` was not repaired: "+result.Repairs[name].Explanation)
		}
		st.Ledger.Last().Ending = state.Answered
		st.Guard = guardOf(st, step, pull.NeedsDecision, strings.Join(why, " "), "")
	case len(st.Answers) > 0, st.Issue.Question != "":
		st.Ledger.Last().Ending = state.Answered
	default:
		trip(st, step, pull.Stalled, "The round changed nothing that was due", "")
	}
}

func trip(st *state.State, step RunRound, code pull.Code, reason, output string) {
	discard(st, state.Ending(code))
	st.Ledger.Last().Problem = text.Cut(reason, maxReason/2)
	st.Guard = guardOf(st, step, code, reason, output)
}

func guardOf(st *state.State, step RunRound, code pull.Code, reason, output string) state.Guard {
	return state.Guard{
		Code: code, Reason: text.Cut(reason, maxReason), URL: st.Ledger.Last().URL, Config: step.Config,
		Output: strings.ToValidUTF8(output[max(0, len(output)-maxOutput):], ""),
	}
}

// backOff takes the round back, and waits longer with each fault in a row.
func backOff(st *state.State, code pull.Code, reason string, now time.Time, atLeast time.Duration) {
	st.Ledger.Drop()
	attempts := st.Backoff.Attempts + 1
	st.Backoff = state.Backoff{
		Code: code, Reason: text.Cut(reason, maxReason), Attempts: attempts,
		Until: now.Add(max(atLeast, RetryDelay(firstRetry<<min(attempts-1, 16)))),
	}
}

const (
	firstRetry = 5 * time.Minute
	lastRetry  = 6 * time.Hour
)

// RetryDelay keeps the wait after a fault within its bounds.
func RetryDelay(wanted time.Duration) time.Duration {
	return min(max(wanted, firstRetry), lastRetry)
}
