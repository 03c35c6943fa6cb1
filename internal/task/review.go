package task

import "github.com/org/pr-autopilot/internal/pull"

// Review makes a task read-only: the agent judges, and nothing is set up, run as QA or committed.
type Review struct {
	// Since limits it to another fixer's commits after this one, which were meant
	// to settle the task's findings. Empty, it takes in the whole pull request.
	Since pull.Commit
	// Rubric is a file on the default branch, in place of the built-in rubric.
	Rubric string
}

// Assessment is what a review found, beyond its verdicts on the task's findings.
type Assessment struct {
	Score    int       `json:"score,omitempty"` // from 1 to 5, for a whole pull request
	Summary  string    `json:"summary,omitempty"`
	Problems []Problem `json:"problems,omitempty"`
	// Question is about changed behaviour, which only a person can judge.
	Question string `json:"question,omitempty"`
}

// Problem is a finding of our own, at a line that exists.
type Problem struct {
	At       pull.Location `json:"at"`
	Severity pull.Severity `json:"severity"`
	Text     string        `json:"text"`
}
