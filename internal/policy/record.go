package policy

import (
	"slices"
	"time"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/task"
)

// Outcome is what came of a step.
type Outcome struct {
	At time.Time
	// Refusal is why it could not be done, where trying again would not help.
	Refusal string

	// Pull is the number of a pull request that was opened.
	Pull int

	// The rest is for a round.
	Result   task.Result
	On       pull.Commit // the head that the result builds on
	Delivery Delivery
}

func (o Outcome) request() state.Request { return state.Request{At: o.At, Refusal: o.Refusal} }

// Record returns the state after a step.
func Record(st state.State, step Step, o Outcome) state.State {
	st = st.Clone()
	posted := func(a *state.Answer) { a.Posted = o.At }
	switch step := step.(type) {
	case Reply:
		amend(st.Answers, step.Answer.Finding, posted)
	case ReplyAll:
		for _, a := range step.Answers {
			amend(st.Answers, a.Finding, posted)
		}
	case Resolve:
		// Once is enough: a thread that stays open, or is reopened, is a person's.
		amend(st.Answers, step.Finding, func(a *state.Answer) { a.Resolve = false })
	case Summon:
		st.Head.Summons = withRequest(st.Head.Summons, step.Bot.Name, o.request())
	case Rerun:
		st.Head.Reruns = withRequest(st.Head.Reruns, step.Run, state.Request{At: o.At, Refusal: o.Refusal, Newest: step.Newest})
	case Tell:
		st.Told = appendKey(st.Told, step.Key)
	case Once:
		st = Record(st, step.Step, o)
		st.Told = appendKey(st.Told, step.Key)
	case Delegate:
		st.Delegation.Asked = o.request()
	case PostReview:
		st.Review.Posted = o.At
	case Merge:
		st.Head.Merge, st.Head.Enqueued = o.request(), step.Enqueue && o.Refusal == ""
	case Dequeue:
		st.Head.Merge, st.Head.Enqueued = state.Request{}, false
	case Label:
		if step.MarksFailure {
			st.Issue.Flagged = step.Add && o.Refusal == ""
		}
	case OpenPull:
		st.Issue.Opening, st.Issue.Pull = o.request(), o.Pull
	case RunRound:
		recordRound(&st, step, o)
	}
	return st
}

func amend(answers []state.Answer, id pull.FindingID, change func(*state.Answer)) {
	if i := slices.IndexFunc(answers, func(a state.Answer) bool { return a.Finding == id }); i >= 0 {
		change(&answers[i])
	}
}

func withRequest[K comparable](requests map[K]state.Request, key K, r state.Request) map[K]state.Request {
	if requests == nil {
		requests = map[K]state.Request{}
	}
	requests[key] = r
	return requests
}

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
	// Cancelled is a round that a signal or a rate limit cut short. The next run does it again.
	Cancelled
	// Uncertain is a push that may or may not have gone through.
	Uncertain
)
