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

// IsCopilotFixer reports whether the entry is the Copilot agent, listed for each round but not to score.
func (r Reviewer) IsCopilotFixer() bool {
	return (r.Parser == "copilot-agent" || r.Parser == "copilot-swe-agent") && r.Mode == EachHead && r.MinScore == 0
}

// CopilotFixes reports whether the Copilot agent fixes, and Claude reviews.
func (c Config) CopilotFixes() bool {
	return c.Fixer == FixerCopilot || c.Fixer == FixerAuto && slices.ContainsFunc(c.Reviewers, Reviewer.IsCopilotFixer)
}

func (c *Config) checkFixer() error {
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
