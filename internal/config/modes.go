package config

import (
	"errors"
	"slices"
)

// Fixer is who changes the code.
type Fixer string

// The fixers.
const (
	FixerAuto    Fixer = "auto"
	FixerClaude  Fixer = "claude"
	FixerCopilot Fixer = "copilot"
)

// Deliver is what becomes of a patch.
type Deliver string

// The ways to deliver.
const (
	DeliverPush    Deliver = "push"
	DeliverSuggest Deliver = "suggest"
)

// ReviewerMode is when a reviewer's verdict is wanted.
type ReviewerMode string

// The reviewer modes.
const (
	EachHead  ReviewerMode = "each"
	FinalOnly ReviewerMode = "final"
)

// Graphify says whether the agent is pointed to graphify-out/graph.json.
type Graphify string

// The choices for Graphify.
const (
	GraphifyAuto   Graphify = "auto"
	GraphifyAlways Graphify = "always"
	GraphifyOff    Graphify = "off"
)

// MergeMethod is one of GitHub's ways to merge.
type MergeMethod string

// The merge methods.
const (
	Squash      MergeMethod = "squash"
	MergeCommit MergeMethod = "merge"
	Rebase      MergeMethod = "rebase"
)

// SelfParser is the reviewer that is Claude itself, read-only.
const SelfParser = "self"

// selfMinScore is what self must give unless the config says otherwise.
const selfMinScore = 4

// IsCopilotFixer reports whether the entry is the Copilot agent, listed for each round but not to score.
func (r Reviewer) IsCopilotFixer() bool {
	return (r.Parser == "copilot-agent" || r.Parser == "copilot-swe-agent") && r.Mode == EachHead && r.MinScore == 0
}

// CopilotFixes reports whether the Copilot agent fixes, and Claude reviews.
func (c Config) CopilotFixes() bool {
	return c.Fixer == FixerCopilot || c.Fixer == FixerAuto && slices.ContainsFunc(c.Reviewers, Reviewer.IsCopilotFixer)
}

func (c *Config) checkModes() error {
	others := slices.ContainsFunc(c.Reviewers, func(r Reviewer) bool { return r.Mode == EachHead && !r.IsCopilotFixer() })
	switch {
	case c.Fixer == FixerAuto && c.CopilotFixes() && others:
		return errors.New("it is unclear who fixes, as the Copilot agent is one of several reviewers and has no minScore; " +
			"set fixer: copilot to have it fix, or fixer: claude to have it only review")
	case c.CopilotFixes() && c.Deliver == DeliverSuggest:
		return errors.New("the Copilot agent pushes its own fixes, so deliver: suggest needs fixer: claude")
	default:
		return nil
	}
}
