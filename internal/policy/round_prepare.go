package policy

import (
	"cmp"
	"slices"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/task"
	"github.com/org/pr-autopilot/internal/text"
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
)

// prepare keeps all of a result that another run would need to finish the job.
func prepare(st *state.State, step RunRound, o Outcome) {
	result := o.Result
	result.QA.Command = text.Cut(result.QA.Command, maxCommand)
	noteRan(st, result)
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
		verdict.Evidence = atMost(verdict.Evidence, maxEvidence)
		answer := step.Treatments[f.ID].answer(f.ID, verdict, cmp.Or(result.Commit, step.Task.Head.Commit))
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
	found.Problems = slices.Clone(atMost(found.Problems, maxProblems))
	for i := range found.Problems {
		found.Problems[i].Text = text.Cut(found.Problems[i].Text, maxProblem)
	}
	if step.Reviewer == "" {
		found.Score = 0 // a look at some commits is no verdict on the whole
		if st.Delegation = (state.Delegation{}); len(rework) > 0 {
			st.Delegation.Rework = rework
		}
	} else if st.Head.Commit == o.On {
		st.Head.Summons = withRequest(st.Head.Summons, step.Reviewer, o.request())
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
