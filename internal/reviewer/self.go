package reviewer

import (
	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
)

// Self stands as the author of our own reviews. No real login has a space.
func Self() pull.Actor { return pull.Actor{Login: "pr-autopilot review", Bot: true} }

// self is Claude in a read-only round. Nothing summons it: policy runs that round.
var self = Bot{
	Name:     config.SelfParser,
	Title:    "Claude",
	accounts: []pull.Actor{Self()},
	read: func(msg Message, _ markup) Reading {
		review, ok := state.ParseReview(msg.Body)
		if !ok {
			return Reading{}
		}
		r := Reading{State: Clean, Commit: review.Commit}
		if review.Score > 0 {
			r.Score = &review.Score
		}
		for _, p := range review.Problems {
			r.Findings = append(r.Findings, Finding{Path: p.At.Path, Line: p.At.Line, Severity: p.Severity, Text: p.Text})
		}
		return r
	},
}
