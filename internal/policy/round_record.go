package policy

import (
	"maps"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/task"
	"github.com/org/pr-autopilot/internal/text"
)

// maxOutput is how much of the end of a failed command's output the state keeps.
const maxOutput = 2000

// recordRound notes how far a round got. It may be called again as the round gets further.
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
			noteRan(st, result)
		}
	case Withdrawn:
		discard(st, state.Abandoned)
		noteRan(st, result)
	case Prepared:
		prepare(st, step, o)
	case Delivered:
		deliver(st, step, result)
	case Refused:
		trip(st, step, pull.PushRefused, o.Refusal, "")
	case Suggested:
		noteRan(st, result)
		discard(st, state.Suggested)
		st.Ledger.Last().Summary = text.Cut(result.Summary, maxSummary)
		st.Guard = guardOf(st, step, pull.AwaitingHuman, "A suggestion was posted, and nothing was pushed", "")
		st.Guard.Covers = step.Covers
	case Cancelled:
		discard(st, state.Interrupted)
		st.Ledger.Refund()
	case Uncertain:
		// The next reading of the branch settles it.
	}
}

// noteRan notes that a round really ran. One that needed no model counts for nothing.
func noteRan(st *state.State, result task.Result) {
	st.Backoff, st.Allowed = state.Backoff{}, nil
	if !result.UsedModel {
		st.Ledger.Refund()
	}
}

// deliver ends a round whose result was taken, and stops the loop if that changed nothing.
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

// trip ends the round on a guard.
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

// land notes that the latest round's commit is on the branch.
func land(st *state.State) {
	st.Ledger.Last().Ending = state.Pushed
	for i := range st.Answers {
		st.Answers[i].Unpushed = false
	}
	st.Ledger.CountRepairs()
}

// discard notes that nothing of the latest round reached the branch, so nothing of it may be said.
func discard(st *state.State, ending state.Ending) {
	last := st.Ledger.Last()
	last.Ending, last.Commit, last.Tree, last.Tally = ending, "", "", nil
	st.Answers = slices.DeleteFunc(st.Answers, func(a state.Answer) bool { return a.Unpushed })
}
