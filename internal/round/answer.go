package round

import (
	"slices"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/round/gate"
	"github.com/org/pr-autopilot/internal/task"
)

// answer is the agent's structured output.
type answer struct {
	Summary string       `json:"summary"`
	Claims  []gate.Claim `json:"verdicts"`

	// For an issue.
	Description string `json:"description"`

	// For a review.
	Score    int       `json:"score"`
	Problems []problem `json:"problems"`
	Question string    `json:"question"`
}

// places points at every place that the answer cites.
func (a answer) places() []*pull.Location {
	var places []*pull.Location
	for _, claim := range a.Claims {
		for i := range claim.Evidence {
			places = append(places, &claim.Evidence[i])
		}
	}
	for i := range a.Problems {
		places = append(places, &a.Problems[i].Location)
	}
	return places
}

// judgeClaims keeps the verdicts that hold, and says what is wrong with the rest.
func (j *job) judgeClaims(facts gate.Facts, claims []gate.Claim) (problems []string) {
	given, claims := map[string]task.Outcome{}, slices.Clone(claims)
	for i, claim := range claims {
		given[claim.ID], claims[i].Outcome = claim.Outcome, j.provedLike(claim.Outcome)
	}
	j.verdicts, problems = facts.Judge(j.items, claims)
	for id, v := range j.verdicts {
		v.Outcome = given[id]
		j.verdicts[id] = v
	}
	return problems
}

// provedLike is the outcome whose evidence another one needs.
func (j *job) provedLike(outcome task.Outcome) task.Outcome {
	switch {
	case outcome == task.Unfixed && j.task.Review != nil: // a request needs only its words
		return task.Ask
	case outcome == task.AlreadyFixed && j.task.Issue != nil: // there are no commits of its own to name
		return task.Declined
	default:
		return outcome
	}
}
